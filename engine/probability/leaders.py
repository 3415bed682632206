"""Finding the crew members who have the best chance at a task."""

from collections.abc import Iterator, Mapping
from fractions import Fraction
from typing import NamedTuple

from ..crew.roster import Member, get_active_members
from ..draft import Draft
from ..refusal import Refusal
from ..talents.model import Ability
from ..tasks.abilities.active import get_holder_id
from ..tasks.computation import compute_task
from ..tasks.context import TaskContext
from ..types import ATTRIBUTES, DISCIPLINES, RulesId
from .task_preview import compute_odds


class Candidates(NamedTuple):
    """An index of the players' characters. It stays valid while the roster is unchanged."""

    abilities: list[Ability]  # The distinct abilities that apply to a leader automatically.
    # Each character's id, scores, focuses (None if they always have one) and `abilities` bit mask.
    characters: list[tuple[str, tuple[int, ...], tuple[str, ...] | None, int]]


def list_candidates(roster: Mapping[str, Member], rules: RulesId) -> Candidates:
    """Return the index of `roster` that `find_best_leader_ids` searches."""
    bits: dict[Ability, int] = {}
    characters = []
    for member_id, member in get_active_members(roster).items():
        if member.side != "player" or member.is_ship:
            continue
        ability_mask = 0
        for talent in member.talents:
            for ability in talent.abilities_in(rules):
                applies_to_leader = ability.moment == "roll" and ability.part != "assisting"
                if applies_to_leader and not ability.is_optional:
                    ability_mask |= bits.setdefault(ability, 1 << len(bits))
        focuses = None if member.always_has_focus else member.focuses
        characters.append((member_id, member.scores, focuses, ability_mask))
    return Candidates(list(bits), characters)


def _may_apply(ability: Ability, draft: Draft) -> bool:
    """Whether `ability` might apply. A false positive only causes more tasks to be computed."""
    leader = draft.leader
    return (
        (not ability.disciplines or leader.discipline_name in ability.disciplines)
        and (not ability.attributes or leader.attribute_name in ability.attributes)
        and (ability.bought_with in ("", "neither") or bool(draft.bought))
        and (not ability.systems or bool(draft.helpers))
        and (not ability.extended or bool(draft.track))
        and ability.focus_name.casefold() in ("", leader.focus_name.casefold())
    )


def _group_contenders(context: TaskContext, draft: Draft, index: Candidates) -> Iterator[list[str]]:
    """Yield groups of ids whose members have equal chances.

    A character is omitted if another has the same applicable abilities and better scores.
    """
    leader = draft.leader
    attribute_index = ATTRIBUTES.index(leader.attribute_name)
    discipline_index = len(ATTRIBUTES) + DISCIPLINES.index(leader.discipline_name)
    applicable_mask = sum(
        1 << bit for bit, ability in enumerate(index.abilities) if _may_apply(ability, draft)
    )
    helper_ids = {helper.member_id for helper in draft.helpers}
    # These characters may have modifiers of their own, so each is computed separately.
    hindered_ids = {hindrance.member_id for hindrance in context.hindrances}
    hindered_ids.update(*context.parties.values())
    hindered_ids.update(
        member_id for member_id, *_ in index.characters if context.may_be_impaired(member_id)
    )
    hindered_ids -= helper_ids

    # Ids by applicable abilities, and then by (target number, highest critical face).
    groups: dict[int, dict[tuple[int, int], list[str]]] = {}
    for member_id, scores, focuses, ability_mask in index.characters:
        if context.get_condition(member_id).is_incapacitated:
            continue
        if member_id == leader.member_id or member_id in hindered_ids:
            yield [member_id]
        elif member_id not in helper_ids:
            has_focus = focuses is None or leader.focus_name in focuses
            discipline = scores[discipline_index]
            rank = (scores[attribute_index] + discipline, discipline if has_focus else 0)
            ids_by_rank = groups.setdefault(ability_mask & applicable_mask, {})
            ids_by_rank.setdefault(rank, []).append(member_id)
    for ids_by_rank in groups.values():
        best_target_number, _ = max(ids_by_rank)
        best_critical = -1
        for target_number, critical in sorted(ids_by_rank, reverse=True):
            # Criticals may not affect the chance, so the best target number is always included.
            if critical > best_critical or target_number == best_target_number:
                best_critical = max(best_critical, critical)
                yield ids_by_rank[target_number, critical]


def find_best_leader_ids(
    context: TaskContext, draft: Draft, index: Candidates
) -> tuple[list[str], Fraction] | None:
    """Return the ids of the characters with the best chance at `draft`, and that chance.

    Returns None if the draft does not name its scores or nobody can lead it. The draft's focus
    counts for every character who has it, but optional talents count only for its current leader.
    Dead, Injured and Defeated characters cannot act, and are excluded.
    """
    leader = draft.leader
    if leader.attribute_name not in ATTRIBUTES or not leader.discipline_name:
        return None
    helper_ids = {helper.member_id for helper in draft.helpers}
    helper_toggles = tuple(key for key in draft.switched if get_holder_id(key) in helper_ids)
    best_ids: list[str] = []
    best_chance = Fraction(-1)
    for member_ids in _group_contenders(context, draft, index):
        member_id, candidate_draft = member_ids[0], draft
        if member_id != leader.member_id:
            has_focus = leader.focus_name in context.roster[member_id].focuses
            candidate_draft = draft._replace(
                leader=leader._replace(member_id=member_id, focus=has_focus),
                own_traits=(),
                switched=helper_toggles,
            )
        try:
            chance = compute_odds(compute_task(context, candidate_draft)).success
        except Refusal:
            continue
        if chance > best_chance:
            best_ids, best_chance = member_ids, chance
        elif chance == best_chance:
            best_ids.extend(member_ids)
    return (best_ids, best_chance) if best_ids else None
