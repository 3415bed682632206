"""The combat abilities on a sheet that apply in a given situation."""

from collections.abc import Collection, Iterator
from functools import lru_cache
from typing import NamedTuple

from ..crew.roster import Member
from ..crew.talents import Talent
from ..talents.model import CombatEffect, CombatFact, CombatRule
from ..tasks.context import TaskContext
from ..types import RulesId


class CombatAbility(NamedTuple):
    """One combat rule of one talent on one sheet."""

    member_id: str
    talent: Talent
    rule: CombatRule

    @property
    def key(self) -> str:
        return f"{self.member_id} {self.talent.id} {self.rule.effect}"

    def is_used_up(self, context: TaskContext) -> bool:
        """Return whether the ability is limited to once a scene or mission, and has been used."""
        use = next((use for use in context.uses if use.key == self.key), None)
        counts = {"scene": use.scene, "mission": use.mission} if use else {}
        return counts.get(self.rule.per, 0) > 0


@lru_cache(maxsize=256)
def _get_combat_rules(member: Member, rules: RulesId) -> tuple[tuple[Talent, CombatRule], ...]:
    return tuple(
        (talent, rule)
        for talent in {talent.id: talent for talent in member.talents}.values()
        for rule in talent.entry_in(rules)
        if isinstance(rule, CombatRule) and not rule.by_hand
    )


def get_matching_abilities(
    context: TaskContext, member_id: str, facts: Collection[CombatFact] = ()
) -> Iterator[CombatAbility]:
    """Yield the abilities of `member_id` whose conditions are all in `facts`, enabled or not."""
    member = context.roster.get(member_id)
    for talent, rule in _get_combat_rules(member, context.rules) if member else ():
        if all(fact in facts for fact in rule.when):
            yield CombatAbility(member_id, talent, rule)


def get_active_abilities(
    context: TaskContext,
    member_id: str,
    effect: CombatEffect,
    facts: Collection[CombatFact] = (),
    enabled_keys: Collection[str] = (),
) -> list[CombatAbility]:
    """Return the abilities with `effect` that apply. An optional one must be in `enabled_keys`."""
    return [
        ability
        for ability in get_matching_abilities(context, member_id, facts)
        if ability.rule.effect == effect and (not ability.rule.asks or ability.key in enabled_keys)
    ]


def sum_ability_amounts(
    context: TaskContext,
    member_id: str,
    effect: CombatEffect,
    facts: Collection[CombatFact] = (),
    enabled_keys: Collection[str] = (),
) -> int:
    """Return the total amount of the abilities that `get_active_abilities` returns."""
    return sum(
        ability.rule.amount
        for ability in get_active_abilities(context, member_id, effect, facts, enabled_keys)
    )
