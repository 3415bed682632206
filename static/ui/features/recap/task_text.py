"""The recap's paragraphs about tasks, with their values and complications."""

from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import groupby
from typing import Literal

from engine.reports.recap_items import (
    ExtendedTaskItem,
    RecapComplication,
    RollOutcome,
    RollSummary,
    TaskItem,
)
from engine.types import Actor

from ...i18n import N_, _, ngettext
from ...i18n.terms import format_score_names
from .prose import (
    NameFormatter,
    Paragraph,
    capitalize_first,
    end_sentence,
    format_list,
    spell_number,
)

_Manner = Literal["plain", "rerolled", "easy"]
_MIN_MOMENTUM_FOR_EASE = 3

_TASK_RESULTS: dict[tuple[RollOutcome, _Manner], str] = {
    ("passed", "plain"): N_("{team} succeeded"),
    ("passed", "rerolled"): N_("{team} succeeded on a second try"),
    ("passed", "easy"): N_("{team} succeeded with ease"),
    ("at-cost", "plain"): N_("{team} succeeded at a cost"),
    ("at-cost", "easy"): N_("{team} succeeded at a cost with ease"),
    ("failed", "plain"): N_("{team} failed"),
    ("failed", "rerolled"): N_("{team} failed despite a second try"),
}
# "beaten" is a failure in which the reacting side won.
_CONTEST_RESULTS: dict[tuple[Literal[RollOutcome, "beaten"], _Manner], str] = {
    ("passed", "plain"): N_("{team} won against {opponent}"),
    ("passed", "rerolled"): N_("{team} won against {opponent} on a second try"),
    ("passed", "easy"): N_("{team} won against {opponent} with ease"),
    ("at-cost", "plain"): N_("{team} won against {opponent} at a cost"),
    ("at-cost", "easy"): N_("{team} won against {opponent} at a cost with ease"),
    ("failed", "plain"): N_("{team} failed against {opponent}"),
    ("failed", "rerolled"): N_("{team} failed against {opponent} despite a second try"),
    ("beaten", "plain"): N_("{team} lost to {opponent}"),
    ("beaten", "rerolled"): N_("{team} lost to {opponent} despite a second try"),
}
# A run is one character's consecutive attempts with the same outcome. The key has its length,
# where 3 stands for any length above 2.
_FIRST_RUNS: dict[tuple[RollOutcome, int], str] = {
    ("passed", 1): N_("{name} succeeded"),
    ("passed", 2): N_("{name} succeeded twice"),
    ("passed", 3): N_("{name} succeeded {number} times"),
    ("at-cost", 1): N_("{name} succeeded at a cost"),
    ("at-cost", 2): N_("{name} succeeded at a cost twice"),
    ("at-cost", 3): N_("{name} succeeded at a cost {number} times"),
    ("failed", 1): N_("{name} failed"),
    ("failed", 2): N_("{name} failed twice"),
    ("failed", 3): N_("{name} failed {number} times"),
}
_LATER_RUNS: dict[tuple[RollOutcome, int], str] = {
    ("passed", 1): N_("{earlier}, then succeeded"),
    ("passed", 2): N_("{earlier}, then succeeded twice"),
    ("passed", 3): N_("{earlier}, then succeeded {number} times"),
    ("at-cost", 1): N_("{earlier}, then succeeded at a cost"),
    ("at-cost", 2): N_("{earlier}, then succeeded at a cost twice"),
    ("at-cost", 3): N_("{earlier}, then succeeded at a cost {number} times"),
    ("failed", 1): N_("{earlier}, then failed"),
    ("failed", 2): N_("{earlier}, then failed twice"),
    ("failed", 3): N_("{earlier}, then failed {number} times"),
}


def _format_team(names: NameFormatter, roll: RollSummary) -> str:
    """Return the leader and the assistants of `roll`, as the subject of a sentence."""
    leader = names.mention_subject(roll.actor)
    # A ship may add two dice, and may assist its own crew.
    assistant_names = dict.fromkeys(die.name for die in roll.roll.helpers)
    assistants = [
        names.mention(Actor(name)) for name in assistant_names if name not in ("", roll.actor.name)
    ]
    if assistants:
        return _(
            "{leader}, helped by {assistants},", leader=leader, assistants=format_list(assistants)
        )
    return _("{leader}, with help,", leader=leader) if "" in assistant_names else leader


def _get_manner(roll: RollSummary) -> _Manner:
    if roll.rerolled and roll.outcome != "at-cost":
        return "rerolled"
    is_easy = roll.outcome != "failed" and roll.roll.momentum >= _MIN_MOMENTUM_FOR_EASE
    return "easy" if is_easy else "plain"


def _format_complication(complication: RecapComplication, count: int) -> str:
    number = capitalize_first(spell_number(count))
    if complication.trait:
        return ngettext(
            "A complication followed: {trait}",
            "{number} complications followed: {trait}",
            count,
            number=number,
            trait=complication.trait,
        )
    match complication.settled_as:
        case "threat":
            return ngettext(
                "A complication was swapped for Threat",
                "{number} complications were swapped for Threat",
                count,
                number=number,
            )
        case "time":
            return ngettext(
                "A complication cost time", "{number} complications cost time", count, number=number
            )
        case "impact":
            return ngettext(
                "A complication blunted the effort",
                "{number} complications blunted the effort",
                count,
                number=number,
            )
        case "trait":
            return ngettext(
                "A complication changed the scene",
                "{number} complications changed the scene",
                count,
                number=number,
            )
    return ngettext("A complication arose", "{number} complications arose", count, number=number)


def _format_complication_for(name: str, complication: RecapComplication, count: int) -> str:
    values = {"name": name, "number": capitalize_first(spell_number(count))}
    if complication.trait:
        return ngettext(
            "A complication for {name} followed: {trait}",
            "{number} complications for {name} followed: {trait}",
            count,
            trait=complication.trait,
            **values,
        )
    match complication.settled_as:
        case "threat":
            return ngettext(
                "A complication for {name} was swapped for Threat",
                "{number} complications for {name} were swapped for Threat",
                count,
                **values,
            )
        case "time":
            return ngettext(
                "A complication for {name} cost time",
                "{number} complications for {name} cost time",
                count,
                **values,
            )
        case "impact":
            return ngettext(
                "A complication for {name} blunted the effort",
                "{number} complications for {name} blunted the effort",
                count,
                **values,
            )
        case "trait":
            return ngettext(
                "A complication for {name} changed the scene",
                "{number} complications for {name} changed the scene",
                count,
                **values,
            )
    return ngettext(
        "A complication for {name} arose",
        "{number} complications for {name} arose",
        count,
        **values,
    )


def _describe_complications(
    complications: Iterable[RecapComplication], name: str = ""
) -> Iterator[str]:
    """Yield one sentence for each way of settling. One that was played out counts as unsettled."""
    counts = Counter(
        complication._replace(settled_as=None)
        if complication.settled_as == "story"
        else complication
        for complication in complications
    )
    for complication, count in counts.items():
        if name:
            yield end_sentence(_format_complication_for(name, complication, count))
        else:
            yield end_sentence(_format_complication(complication, count))


def _describe_value(names: NameFormatter, roll: RollSummary) -> Iterator[str]:
    if roll.value:
        name = names.mention_subject(roll.actor)
        yield end_sentence(_("{name} held to “{value}”", name=name, value=roll.value))


def _describe_attack_complications(names: NameFormatter, task: TaskItem) -> Paragraph:
    """Describe only the complications, because the fight's paragraph describes the attack."""
    sentences: list[str] = []
    for roll in (task.roll_summary, task.reaction):
        if roll and roll.complications:
            sentences += _describe_complications(roll.complications, names.mention(roll.actor))
    return Paragraph("", " ".join(sentences))


def describe_task(names: NameFormatter, task: TaskItem) -> Paragraph:
    roll, reaction = task.roll_summary, task.reaction
    if roll.roll.is_attack and not task.title:
        return _describe_attack_complications(names, task)
    team, manner = _format_team(names, roll), _get_manner(roll)
    if reaction is None:
        result = _(_TASK_RESULTS[roll.outcome, manner], team=team)
        consequences = [*_describe_complications(roll.complications)]
    else:
        is_beaten = roll.outcome == "failed" and roll.roll.beaten_by is not None
        template = _CONTEST_RESULTS["beaten" if is_beaten else roll.outcome, manner]
        result = _(template, team=team, opponent=names.mention(reaction.actor))
        consequences = [*_describe_value(names, reaction)]
        for side in (roll, reaction):
            consequences += _describe_complications(side.complications, names.mention(side.actor))
    lead = task.title or format_score_names(roll.scores) or _("A task")
    sentences = [end_sentence(result), *_describe_value(names, roll), *consequences]
    return Paragraph(end_sentence(lead), " ".join(sentences))


def _format_runs(name: str, rolls: Iterable[RollSummary]) -> str:
    """Return the outcomes of one character's consecutive `rolls`."""
    text = ""
    for outcome, run in groupby(roll.outcome for roll in rolls):
        length = len(list(run))
        templates = _LATER_RUNS if text else _FIRST_RUNS
        template = templates[outcome, min(length, 3)]
        text = _(template, name=name, earlier=text, number=spell_number(length))
    return text


def _format_progress(task: ExtendedTaskItem, results: str) -> str:
    count = len(task.attempts)
    values = {"number": spell_number(count), "results": results}
    if task.finished:
        return ngettext(
            "Finished in one attempt: {results}.",
            "Finished in {number} attempts: {results}.",
            count,
            **values,
        )
    values["number"] = capitalize_first(values["number"])
    if task.breakthroughs <= 0:
        return ngettext("One attempt: {results}.", "{number} attempts: {results}.", count, **values)
    breakthroughs = ngettext(
        "one breakthrough",
        "{number} breakthroughs",
        task.breakthroughs,
        number=spell_number(task.breakthroughs),
    )
    return ngettext(
        "One attempt, with {breakthroughs}: {results}.",
        "{number} attempts, with {breakthroughs}: {results}.",
        count,
        breakthroughs=breakthroughs,
        **values,
    )


def describe_extended_task(names: NameFormatter, task: ExtendedTaskItem) -> Paragraph:
    rolls = task.attempts
    results = "; ".join(
        _format_runs(names.mention(actor), actor_rolls)
        for actor, actor_rolls in groupby(rolls, lambda roll: roll.actor)
    )
    sentences = [_format_progress(task, results)]
    sentences += dict.fromkeys(text for roll in rolls for text in _describe_value(names, roll))
    sentences += _describe_complications(
        complication for roll in rolls for complication in roll.complications
    )
    return Paragraph(end_sentence(task.name), " ".join(sentences))
