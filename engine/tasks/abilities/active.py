"""Finding the talent abilities that apply to a draft."""

from collections.abc import Iterable
from functools import lru_cache
from typing import NamedTuple

from ...crew.talents import NO_EFFECTS, Effects, Talent
from ...dice.task import BASE_DICE
from ...draft import Draft, Roller
from ...talents.model import REMOTE_PARTICIPATIONS, Ability
from ...types import Payment, RulesId, are_opponents
from ..context import AbilityUse, TaskContext

PaymentPools = tuple[Payment, ...]  # The pools that paid for bought dice.


class OwnedAbility(NamedTuple):
    """One ability of one talent on one sheet."""

    member_id: str
    talent: Talent
    ability_index: int
    ability: Ability

    @property
    def key(self) -> str:
        base_key = f"{self.member_id} {self.talent.name}"
        return f"{base_key} #{self.ability_index}" if self.ability_index else base_key

    @property
    def use_key(self) -> str:
        """The key in `Game.uses`. For a catalogue talent, it survives a change of spelling."""
        return f"{self.member_id} {self.talent.id or self.talent.name} {self.ability_index}"

    def get_usage(self, context: TaskContext) -> AbilityUse:
        return next(
            (use for use in context.uses if use.key == self.use_key), AbilityUse(self.use_key)
        )

    def count_uses_left(self, context: TaskContext) -> int | None:
        """Return the uses that remain in the ability's period, or None if there is no limit."""
        ability = self.ability
        if not ability.per:
            return None
        maximum = ability.times
        if ability.times_from:
            maximum = context.get_member(self.member_id).score(ability.times_from)
        usage = self.get_usage(context)
        return max(0, maximum - (usage.scene if ability.per == "scene" else usage.mission))

    def is_unlocked(self, context: TaskContext) -> bool:
        return (
            not self.ability.after_use
            or self._replace(ability_index=0).get_usage(context).mission > 0
        )

    def is_counted(self, context: TaskContext) -> bool:
        """Whether any rule depends on the number of times that the ability was used."""
        if self.ability.per or self.ability.price.each == "use":
            return True
        return not self.ability_index and any(
            ability.after_use for ability in self.talent.abilities_in(context.rules)
        )


class ActiveAbility(NamedTuple):
    """An ability whose conditions hold."""

    owned: OwnedAbility
    steps: int  # The number of times that it is applied, which is 0 while it is off.
    is_on_by_default: bool

    @property
    def key(self) -> str:
        return self.owned.key

    @property
    def talent(self) -> Talent:
        return self.owned.talent

    @property
    def ability(self) -> Ability:
        return self.owned.ability

    @property
    def is_on(self) -> bool:
        return self.steps > 0

    @property
    def effects(self) -> Effects:
        effects = self.owned.ability.effects
        return effects if self.steps < 2 else Effects(*(effect * self.steps for effect in effects))


@lru_cache(maxsize=256)
def _build_owned_abilities(
    member_id: str, talents: tuple[Talent, ...], rules: RulesId
) -> tuple[OwnedAbility, ...]:
    return tuple(
        OwnedAbility(member_id, talent, number, ability)
        for talent in talents
        for number, ability in enumerate(talent.abilities_in(rules))
    )


def list_owned_abilities(context: TaskContext, member_id: str) -> tuple[OwnedAbility, ...]:
    member = context.roster.get(member_id)
    if member is None or not context.rule_set.has_talents:
        return ()
    return _build_owned_abilities(member_id, member.talents, context.rules)


def get_holder_id(key: str) -> str:
    """Return the member id in an ability's `key`."""
    return key.partition(" ")[0]


def _find_roller(context: TaskContext, draft: Draft, owned: OwnedAbility) -> Roller | None:
    """Return the roller whose scores apply, or None if the holder has the wrong role."""
    member_id, part, leader = owned.member_id, owned.ability.part, draft.leader
    member = context.roster[member_id]
    if part in REMOTE_PARTICIPATIONS:
        side = context.get_leader(draft).side
        if part == "opponent":
            return leader if are_opponents(member.side, side) else None
        return (
            leader
            if member.side == side and (part == "anyone" or member_id != leader.member_id)
            else None
        )
    if member.is_ship or part != "leading":
        for helper in draft.helpers:
            if helper.member_id == member_id:
                return helper
    return (
        leader
        if member_id == leader.member_id and (member.is_ship or part != "assisting")
        else None
    )


def _match_scores(context: TaskContext, ability: Ability, roller: Roller) -> bool | None:
    """Whether `roller` uses the required scores, or None if that is unknown.

    It is unknown for a crew, which rolls its quality, and for a score that has no name.
    """
    if not (ability.disciplines or ability.attributes):
        return True
    if roller.member_id and not roller.ship and context.roster[roller.member_id].is_ship:
        return None
    pairs = (
        (ability.disciplines, roller.discipline_name),
        (ability.attributes, roller.attribute_name),
    )
    if any(allowed and name and name not in allowed for allowed, name in pairs):
        return False
    return None if any(allowed and not name for allowed, name in pairs) else True


def _match_focus(context: TaskContext, owned: OwnedAbility, roller: Roller) -> bool | None:
    if not owned.ability.focus:
        return True
    member, required_focus = context.roster[owned.member_id], owned.ability.focus_name.casefold()
    if not (roller.focus or member.always_has_focus):
        return False
    if roller.focus_name and required_focus in map(str.casefold, member.focuses):
        return roller.focus_name.casefold() == required_focus
    return None if required_focus else True


def _matches_payment(ability: Ability, paid: PaymentPools) -> bool:
    if ability.bought_with in ("either", "neither"):
        return bool(paid) == (ability.bought_with == "either")
    return not ability.bought_with or ability.bought_with in paid


def _is_ruled_out(context: TaskContext, draft: Draft, ability: Ability) -> bool:
    if ability.unless == "in-battle":
        return context.in_battle or draft.action is not None
    ships = (context.get_ship_state(helper.member_id) for helper in draft.helpers if helper.ship)
    return any(state.get_breaches(system).breaches for state in ships for system in ability.systems)


def _matches_task(context: TaskContext, draft: Draft, ability: Ability) -> bool:
    helpers = draft.helpers
    if ability.systems and not any(
        helper.ship and helper.attribute_name in ability.systems for helper in helpers
    ):
        return False
    if ability.unless and _is_ruled_out(context, draft, ability):
        return False
    if ability.helpers and sum(not helper.ship for helper in helpers) < ability.helpers:
        return False
    if ability.second_task and "second-task" not in context.count_hindrances(draft):
        return False
    # An opposed task's Difficulty is unknown until the reacting side has rolled.
    if (
        ability.least_difficulty or ability.price.each == "difficulty" or ability.effects.passes
    ) and (draft.role or context.compute_plain_difficulty(draft) < ability.least_difficulty):
        return False
    return not (
        (ability.leader_uses and ability.leader_uses != draft.leader.discipline_name)
        or (ability.determination and not draft.determination)
        or (ability.assisted and not helpers)
        or (ability.extended and not draft.track)
    )


def evaluate_conditions(
    context: TaskContext, draft: Draft, owned: OwnedAbility, paid: PaymentPools
) -> bool | None:
    """Whether the ability's conditions hold, or None if the player must decide."""
    ability = owned.ability
    roller = _find_roller(context, draft, owned) if _matches_payment(ability, paid) else None
    if roller is None or (scores := _match_scores(context, ability, roller)) is False:
        return False
    if not (_matches_task(context, draft, ability) and owned.is_unlocked(context)):
        return False
    focus = _match_focus(context, owned, roller)
    return False if focus is False else scores and focus


def _activate_ability(
    context: TaskContext, draft: Draft, owned: OwnedAbility, paid: PaymentPools
) -> ActiveAbility | None:
    is_certain = evaluate_conditions(context, draft, owned, paid)
    if is_certain is False or owned.count_uses_left(context) == 0:
        return None
    ability = owned.ability
    toggle_count = draft.switched.count(owned.key) if draft.switched else 0
    action, effective_ability = draft.action, ability
    if action is not None and any(key in ability.during for key in (action.key, *action.tags)):
        # A ship's crew-wide talent applies automatically to whoever acts aboard it.
        part = "leading" if owned.member_id == action.ship else ability.part
        effective_ability = ability._replace(situational=False, part=part)
    elif action is not None and action.ship and ability.during:
        return None  # The ability is for a different action.
    if is_certain and not effective_ability.is_optional:
        return ActiveAbility(owned, int(not toggle_count), is_on_by_default=True)
    return ActiveAbility(owned, min(toggle_count, ability.steps), is_on_by_default=False)


def apply_score_substitutions(draft: Draft, talents: Iterable[ActiveAbility]) -> Draft:
    """Return `draft` with the scores that enabled `talents` substitute for the leader's."""
    for active in talents:
        ability, leader = active.ability, draft.leader
        if active.steps and (ability.use_attribute or ability.use_discipline):
            draft = draft._replace(
                leader=leader._replace(
                    attribute_name=ability.use_attribute or leader.attribute_name,
                    discipline_name=ability.use_discipline or leader.discipline_name,
                )
            )
    return draft


def _find_substitutions(
    context: TaskContext, draft: Draft, owned_abilities: list[OwnedAbility], paid: PaymentPools
) -> dict[str, ActiveAbility]:
    """Return the score substitutions, matched against the original scores, at most one each."""
    active_by_key: dict[str, ActiveAbility] = {}
    for owned in owned_abilities:
        ability = owned.ability
        if (
            not (ability.use_attribute or ability.use_discipline)
            or owned.member_id != draft.leader.member_id
        ):
            continue
        enabled_abilities = (other.ability for other in active_by_key.values() if other.is_on)
        is_replaced = any(
            bool(enabled.use_discipline) == bool(ability.use_discipline)
            for enabled in enabled_abilities
        )
        if not is_replaced and (active := _activate_ability(context, draft, owned, paid)):
            active_by_key[owned.key] = active
    return active_by_key


def list_participant_ids(draft: Draft) -> list[str]:
    return [roller.member_id for roller in (draft.leader, *draft.helpers) if roller.member_id]


def list_active_abilities(
    context: TaskContext, draft: Draft, paid: PaymentPools, present_ids: Iterable[str] = ()
) -> list[ActiveAbility]:
    """Return the applicable abilities, whether on or off.

    They come from the task's participants, the holders of toggled abilities, and `present_ids`.
    """
    participant_ids, ship_id = (
        list_participant_ids(draft),
        draft.action.ship if draft.action else "",
    )
    owned_abilities = [
        owned
        for member_id in dict.fromkeys(
            (*participant_ids, ship_id, *map(get_holder_id, draft.switched), *present_ids)
        )
        for owned in list_owned_abilities(context, member_id)
        if owned.ability.moment == "roll"
        and (member_id in participant_ids or owned.ability.part in REMOTE_PARTICIPATIONS)
    ]
    if not owned_abilities:
        return []
    substitutions = _find_substitutions(context, draft, owned_abilities, paid)
    draft = apply_score_substitutions(draft, substitutions.values())
    sets_pool_die = draft.determination and not context.rule_set.determination_adds_die
    dice_left = BASE_DICE + len(draft.bought) - sets_pool_die
    active_by_key: dict[str, ActiveAbility] = {}
    for owned in owned_abilities:
        ability = owned.ability
        if ability.use_attribute or ability.use_discipline:
            active = substitutions.get(owned.key)
        else:
            active = _activate_ability(context, draft, owned, paid)
        if active is None or owned.key in active_by_key:
            continue
        primary = (
            active_by_key.get(owned._replace(ability_index=0).key) if ability.fallback else None
        )
        dice_used = active.effects.fewer_dice + active.effects.set_dice
        # The leader always keeps one die to roll.
        if not (primary and primary.is_on) and dice_used < dice_left:
            active_by_key[owned.key] = active
            dice_left -= dice_used if active.is_on else 0
    return list(active_by_key.values())


def sum_effects(draft: Draft, talents: list[ActiveAbility]) -> Effects:
    """Return the sum of the enabled `talents` and the draft's manual effects."""
    enabled_effects = [talent.effects for talent in talents if talent.steps]
    if len(enabled_effects) == 1 and draft.by_hand == NO_EFFECTS:
        return enabled_effects[0]
    return (
        Effects(*map(sum, zip(draft.by_hand, *enabled_effects, strict=True)))
        if enabled_effects
        else draft.by_hand
    )
