"""Creating, converting and copying sheets."""

import re
from collections.abc import Iterable, Sequence
from itertools import count
from typing import Literal

from ..rules.limits import MAX_NAME_LENGTH
from ..types import CrewQuality
from .roster import Member, MemberKind
from .traits import Trait

MAX_COPY_COUNT = 20
_NUMBERED_NAME = re.compile(r"(.*\S) #?([0-9]{1,4})")
_COPY_SUFFIX = re.compile(r" \(copy(?: [0-9]+)?\)$")


def make_blank_member(kind: MemberKind) -> Member:
    """Return an unnamed sheet with average scores."""
    member = Member("", (9,) * 6 + (2,) * 6, scale=4 if kind == "ship" else 0)
    return change_member_kind(member, kind, "")


def change_member_kind(
    member: Member, kind: MemberKind, crew: Literal["", "unknown", CrewQuality]
) -> Member:
    """Return `member` with a new `kind` and `crew`.

    A member who becomes an NPC leaves the players' side, and one who stops being an NPC joins it.
    """
    updated = member._replace(kind=kind, crew=crew, tier=member.tier if kind == "npc" else "")
    if updated.is_npc == member.is_npc:
        return updated
    if updated.is_npc:
        return updated._replace(side="hostile" if member.side == "player" else member.side)
    return updated._replace(side="player")


def merge_edited_traits(
    old_traits: Sequence[Trait], entries: Sequence[tuple[str, int]]
) -> tuple[Trait, ...]:
    """Return the traits for `entries`, which are (name, potency) pairs.

    A trait that was reordered, or renamed at the same index, keeps its other fields.
    """
    by_name = {trait.name.casefold(): trait for trait in old_traits}
    names = {name.casefold() for name, _ in entries}
    removed = {
        index: trait for index, trait in enumerate(old_traits) if trait.name.casefold() not in names
    }
    traits = []
    for index, (name, potency) in enumerate(entries):
        trait = by_name.get(name.casefold()) or removed.get(index) or Trait(name)
        traits.append(trait._replace(name=name, potency=potency))
    return tuple(traits)


def _append_suffix(name: str, suffix: str) -> str:
    return name[: MAX_NAME_LENGTH - len(suffix)].rstrip() + suffix


def strip_name_number(name: str) -> str:
    """Return `name` without a trailing number, such as that of "Guard 2"."""
    match = _NUMBERED_NAME.fullmatch(name)
    return match[1] if match else name


def copy_member(member: Member, existing_members: Iterable[Member]) -> Member:
    """Return a copy with no Stress, and with a "(copy N)" suffix that makes its name unique."""
    used_names = {other.name.casefold() for other in existing_members}
    base_name = _COPY_SUFFIX.sub("", member.name)
    names = (
        _append_suffix(base_name, " (copy)" if number == 1 else f" (copy {number})")
        for number in count(1)
    )
    name = next(name for name in names if name.casefold() not in used_names)
    return member._replace(name=name, short_name="", stress=0)


def make_numbered_copies(
    member: Member, copy_count: int, existing_members: Iterable[Member]
) -> list[Member]:
    """Return copies with no Stress, named with the lowest unused numbers.

    A single copy is not numbered if its name is unused.
    """
    used_names = {other.name.casefold() for other in existing_members}
    if copy_count == 1 and member.name.casefold() not in used_names:
        return [member._replace(stress=0)]
    base_name, base_short_name = (
        strip_name_number(member.name),
        strip_name_number(member.short_name),
    )
    # A second "Guard" is "Guard 2", but a squad of them starts at 1.
    numbers = count(2 if copy_count == 1 else 1)
    copies: list[Member] = []
    while len(copies) < copy_count:
        suffix = f" {next(numbers)}"
        name = _append_suffix(base_name, suffix)
        if name.casefold() not in used_names:
            short_name = base_short_name and _append_suffix(base_short_name, suffix)
            copies.append(member._replace(name=name, short_name=short_name, stress=0))
    return copies
