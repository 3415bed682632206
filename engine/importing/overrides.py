"""Decides which imported figures become overrides. The others are derived from the scores."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from ..catalogue.figures import DerivedStats, compute_default_stats, figures
from ..catalogue.talents import is_in_catalogue
from ..crew.roster import Member
from ..message import N_, Message
from ..rules.editions import RULE_SETS
from ..steps import Steps, collect_items
from ..types import RulesId
from .cells import truncate_text
from .notices import Notice, format_list
from .results import EDITIONS, ImportedEntry, ImportResult


class _OverridableFigure(NamedTuple):
    label: str
    get_value: Callable[[DerivedStats], int]
    edition: RulesId | None = None  # set if only one edition has the figure


# By the field of `Member` that overrides the figure.
OVERRIDABLE_FIGURES = {
    "max_stress": _OverridableFigure(N_("Maximum Stress"), lambda derived: derived.stress),
    "protection": _OverridableFigure(N_("Protection"), lambda derived: derived.protection),
    "personal_threat": _OverridableFigure(
        N_("Personal Threat"), lambda derived: derived.personal_threat, "2e"
    ),
    "max_shields": _OverridableFigure(N_("Shields"), lambda derived: derived.shields),
    "resistance": _OverridableFigure(N_("Resistance"), lambda derived: derived.resistance),
    "max_power": _OverridableFigure(N_("Power"), lambda derived: derived.power, "1e"),
}


def _compute_derived_figures(member: Member, edition: RulesId) -> dict[str, int]:
    """Return the derived value of each figure that `member` overrides."""
    return {
        field: figure.get_value(compute_default_stats(member, figure.edition or edition))
        for field, figure in OVERRIDABLE_FIGURES.items()
        if getattr(member, field) is not None
    }


def _compute_closest_figures(member: Member, editions: Sequence[RulesId]) -> dict[str, int]:
    """Return the derived figures of the edition that differs least from the overrides."""

    def count_differences(derived: dict[str, int]) -> int:
        return sum(getattr(member, field) != figure for field, figure in derived.items())

    return min(
        (_compute_derived_figures(member, edition) for edition in editions), key=count_differences
    )


def _remove_redundant_overrides(
    entry: ImportedEntry, campaign_editions: Sequence[RulesId]
) -> ImportedEntry:
    """Remove the overrides that equal the derived value, and add a note for each other one."""
    member, notes = entry.member, []
    editions = sorted(
        entry.editions or campaign_editions, key=lambda edition: edition not in campaign_editions
    )
    for field, derived in _compute_closest_figures(member, editions).items():
        if (stated := getattr(member, field)) == derived:
            member = member._replace(**{field: None})  # type: ignore[arg-type]
        # If no armour is listed, Protection represents the armour and needs no note.
        elif field != "protection" or derived:
            message = Message(
                "{label} {stated} is kept, though the rules give {derived}.",
                label=Message(OVERRIDABLE_FIGURES[field].label),
                stated=stated,
                derived=derived,
            )
            notes.append(Notice(message))
    return entry._replace(member=member, notes=(*entry.notes, *notes))


def clamp_stress(entry: ImportedEntry, editions: Sequence[RulesId]) -> ImportedEntry:
    """Limit Stress to its greatest maximum in `editions`, with a note if it was higher."""
    member = entry.member
    if not member.stress:
        return entry
    maximum = max(figures(member, edition).stress for edition in editions)
    if member.stress <= maximum:
        return entry
    note = Message(
        "Stress taken {stress} is over the maximum, so it is read as {maximum}.",
        stress=member.stress,
        maximum=maximum,
    )
    return entry._replace(
        member=member._replace(stress=maximum), notes=(*entry.notes, Notice(note))
    )


def _note_inactive_talents(entry: ImportedEntry, rules: RulesId) -> ImportedEntry:
    inactive_names = [
        truncate_text(talent.name)
        for talent in entry.member.talents
        if talent.id and not is_in_catalogue(talent, rules) and talent.own_in(rules) is None
    ]
    if not (inactive_names and RULE_SETS[rules].has_talents):
        return entry
    note = Notice(
        Message(
            "Talents that have effects only in the other edition: {names}.",
            names=format_list(inactive_names),
        )
    )
    return entry._replace(notes=(*entry.notes, note))


def adapt_to_rules(entry: ImportedEntry, rules: RulesId | None) -> ImportedEntry:
    """Resolve the overrides of `entry` for a campaign with `rules`, or either edition if None."""
    campaign_editions: Sequence[RulesId] = (
        EDITIONS if rules is None else [RULE_SETS[rules].equipment_edition]
    )
    if not entry.has_exact_figures:
        entry = clamp_stress(
            _remove_redundant_overrides(entry, campaign_editions), campaign_editions
        )
    return entry if rules is None else _note_inactive_talents(entry, rules)


def adapt_all_to_rules(result: ImportResult, rules: RulesId | None) -> Steps[ImportResult]:
    entries = yield from collect_items(adapt_to_rules(entry, rules) for entry in result.found)
    return result._replace(found=tuple(entries))


def needs_exact_figures(member: Member) -> bool:
    """Whether importing `member` would change one of its figures in some edition."""
    if member.resistance is not None and not member.is_ship:
        return True  # otherwise it would be imported as Protection
    entry = ImportedEntry(member, (), frozenset())
    return any(adapt_to_rules(entry, edition).member != member for edition in EDITIONS)
