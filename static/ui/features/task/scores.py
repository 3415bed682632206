"""The controls for a roller's two scores, and for the task's Difficulty."""

from collections.abc import Callable, Sequence
from functools import lru_cache, partial

from engine.crew.roster import Member
from engine.draft import Roller
from engine.probability.task_preview import TaskPreview
from engine.rules.editions import RULE_SETS
from engine.rules.limits import MAX_ATTRIBUTE, MAX_DISCIPLINE
from engine.types import ATTRIBUTES, DISCIPLINES, SYSTEMS, AttributeName, RulesId

from ...components.controls import (
    NO_ACTION,
    ActionCall,
    render_action_select,
    render_radio,
    render_radio_group,
)
from ...components.markup import EMPTY_HTML, Html, Node, h
from ...i18n import _
from ...i18n.terms import (
    describe_difficulty,
    get_difficulty_label,
    get_discipline_label,
    get_term_name,
)
from .draft_actions import (
    RollerIndex,
    select_attribute,
    select_discipline,
    set_attribute,
    set_difficulty,
    set_discipline,
)

_COMMON_ATTRIBUTES = range(7, 13)
_COMMON_DISCIPLINES = range(6)


def get_score_label(score_name: str) -> str:
    """Return the name of a score, abbreviated to fit on a key."""
    return _("Comms") if score_name == "communications" else get_term_name(score_name)


def _assign_shortcuts(
    letter: str | None, option_count: int, selected_index: int
) -> list[str | None]:
    """Assign `letter` to the option after `selected_index`, and with Shift to the one before."""
    shortcuts: list[str | None] = [None] * option_count
    if letter:
        shortcuts[(selected_index + 1) % option_count] = letter
        shortcuts[max(0, selected_index) - 1] = f"Shift+{letter}"
    return shortcuts


def _render_other_numbers(
    name: str, get_call: Callable[[int], ActionCall], numbers: Sequence[int], selected: int | None
) -> Html:
    options = [("…", NO_ACTION, selected not in numbers)]
    options += [(str(number), get_call(number), number == selected) for number in numbers]
    style = "other.on" if selected in numbers else "other"
    return render_action_select(options, style, aria_label=_("Other {name}", name=name))


def _render_number_keys(
    name: str,
    get_call: Callable[[int], ActionCall],
    common: range,
    maximum: int,
    selected: int | None,
    letter: str | None,
) -> Node:
    """Return a key for each of the `common` numbers, and a list of the others up to `maximum`."""
    selected_index = common.index(selected) if selected is not None and selected in common else -1
    shortcuts = _assign_shortcuts(letter, len(common), selected_index)
    common_keys = [
        render_radio(name, str(number), get_call(number), number == selected, shortcut)
        for number, shortcut in zip(common, shortcuts, strict=True)
    ]
    other_numbers = [number for number in range(maximum + 1) if number not in common]
    return common_keys, _render_other_numbers(name, get_call, other_numbers, selected)


def _render_sheet_keys[Score: str](
    name: str,
    get_call: Callable[[Score], ActionCall],
    member: Member,
    scores: Sequence[Score],
    selected: str,
    letter: str | None,
) -> Node:
    """Return a key with the name and the value of each of `scores` on the sheet of `member`."""
    selected_index = next((index for index, score in enumerate(scores) if score == selected), -1)
    shortcuts = _assign_shortcuts(letter, len(scores), selected_index)
    return [
        render_radio(
            name,
            (h("small", get_score_label(score)), " ", h("b", str(member.score(score)))),
            get_call(score),
            score == selected,
            shortcut,
        )
        for score, shortcut in zip(scores, shortcuts, strict=True)
    ]


def _render_row(caption: Node, group: Html) -> Html:
    if not caption:
        return group
    return h("div.row", h("span.caps.label", caption, aria_hidden="true"), group)


def _render_caption(kind: str, score_name: str, score: int | None, member: Member | None) -> Node:
    """Return the caption of a row of scores. A score chosen from a sheet needs none."""
    if member is None:
        prompt = score is None and h("small.ask", " ", _("Your score?"))
        return get_score_label(score_name) or kind, prompt
    if score_name:
        return None
    if score is None:
        return kind, h("small.ask", " ", _("Which one?"))
    return _("{kind} {score}, from the link", kind=kind, score=score)


def _get_group_name(kind: str, index: RollerIndex) -> str:
    return kind if index is None else _("Assistant's {kind}", kind=kind)


@lru_cache(maxsize=32)
def render_attributes(index: RollerIndex, roller: Roller, member: Member | None) -> Html:
    """Return the attribute keys, or a ship's system keys, for the roller at `index`."""
    kind = _("System") if roller.ship else _("Attribute")
    name, is_leader = _get_group_name(kind, index), index is None
    letter = "A" if is_leader else None
    if member is None:
        set_score = partial(set_attribute, index)
        options = _render_number_keys(
            name, set_score, _COMMON_ATTRIBUTES, MAX_ATTRIBUTE, roller.attribute, letter
        )
    elif member.is_ship and not roller.ship and member.crew_scores:
        attribute, discipline = member.crew_scores
        text = _(
            "{quality} crew: {attribute} + {discipline}, with a focus.",
            quality=get_term_name(member.crew),
            attribute=attribute,
            discipline=discipline,
        )
        return h("p.fixed", text)
    else:
        scores: Sequence[AttributeName] = SYSTEMS if member.is_ship else ATTRIBUTES
        options = _render_sheet_keys(
            name, partial(select_attribute, index), member, scores, roller.attribute_name, letter
        )
    group = render_radio_group(
        name, options, style="named" if member else "", testid="attributes" if is_leader else None
    )
    return _render_row(
        _render_caption(kind, roller.attribute_name, roller.attribute, member), group
    )


@lru_cache(maxsize=32)
def render_disciplines(
    index: RollerIndex, roller: Roller, member: Member | None, rules: RulesId
) -> Html:
    """Return the discipline or department keys for the roller at `index`."""
    kind = _("Department") if roller.ship else get_discipline_label(rules)
    name, is_leader = _get_group_name(kind, index), index is None
    letter = "S" if is_leader else None
    if member is None:
        set_score = partial(set_discipline, index)
        options = _render_number_keys(
            name, set_score, _COMMON_DISCIPLINES, MAX_DISCIPLINE, roller.discipline, letter
        )
    elif member.is_ship and not roller.ship:
        return EMPTY_HTML
    else:
        options = _render_sheet_keys(
            name,
            partial(select_discipline, index),
            member,
            DISCIPLINES,
            roller.discipline_name,
            letter,
        )
    group = render_radio_group(
        name, options, style="named" if member else "", testid="disciplines" if is_leader else None
    )
    caption = _render_caption(kind, roller.discipline_name, roller.discipline, member)
    return _render_row(caption, group)


@lru_cache(maxsize=32)
def _render_difficulty_keys(rules: RulesId, selected: int, effective: int) -> Html:
    """`effective` is the `selected` Difficulty after traits and talents have changed it."""
    rule_set, name = RULE_SETS[rules], get_difficulty_label(rules)

    def render_key(number: int) -> Html:
        is_changed = number == selected != effective
        label = str(number), is_changed and h("b.counts", f"→{effective}", aria_hidden="true")
        return render_radio(
            "Difficulty", label, set_difficulty(number), number == selected, str(number)
        )

    common = rule_set.usual_difficulties
    other_numbers = rule_set.difficulties[len(common) :]
    other_list = _render_other_numbers(name, set_difficulty, other_numbers, selected)
    caption = _("Difficulty"), h("small", " ", describe_difficulty(rules, effective))
    return _render_row(
        caption, render_radio_group(name, map(render_key, common), other_list, testid="difficulty")
    )


def render_difficulty(preview: TaskPreview) -> Html:
    """Return the Difficulty keys, or a line that says what sets the Difficulty instead."""
    context, draft = preview.context, preview.draft
    effective = (
        draft.difficulty if preview.computed_task is None else preview.computed_task.task.difficulty
    )
    if draft.role and context.rule_set.reaction_sets_difficulty:
        if draft.role == "reacting":
            text = _("None: these successes set the active side's.")
        elif context.reaction is None:
            text = _("Set by the reacting side's successes.")
        else:
            text = _("{difficulty}, from the reacting side's roll.", difficulty=effective)
    elif draft.track:
        text = _("{difficulty}, from the extended task.", difficulty=effective)
    else:
        return _render_difficulty_keys(context.rules, draft.difficulty, effective)
    label = _("Difficulty")
    return _render_row(label, render_radio_group(label, h("p.fixed", text), testid="difficulty"))
