"""The Roll button, the field for dice rolled by hand, and its keypad."""

from typing import Literal, NamedTuple

from engine import Refusal
from engine.awaiting import find_pending_hit
from engine.dice.challenge import CHALLENGE_FACES
from engine.dice.scoring import D20_SIDES
from engine.draft import Draft
from engine.probability.task_preview import TaskPreview
from engine.queries.next_roll import (
    count_pending_challenge_dice,
    get_dice_request,
    get_simultaneous_reaction,
    make_command_from_faces,
    make_rolled_command,
)
from engine.queries.roll_status import RollStatus, get_roll_status
from engine.tasks.computation import ComputedTask
from engine.tasks.cost import FREE
from engine.turn import Command
from engine.types import ATTACKS, SHIP_ATTACKS

from ...app.actions import action
from ...app.session import Session
from ...components.controls import ActionCall, format_aria_boolean, render_button, render_icon
from ...components.dice import render_challenge_face
from ...components.forms import Form, render_text_input
from ...components.markup import EMPTY_HTML, Html, Node, cache_last_call, h, join
from ...components.number_parsing import parse_integers, split_words
from ...i18n import N_, _, ngettext, pgettext, translate
from ...i18n.numbers import format_percent, join_with_dots
from ...i18n.terms import format_cost
from ..common import is_section_expanded, show_pane, toggle_section
from .draft_actions import show_side

OWN_DICE_FORM_KEY = "own-dice"  # the key of the form that holds typed faces
_MAX_SHORT_NOTE_LENGTH = 16  # the characters that fit beside "to pass" on a small phone
_MAX_SHOWN_FACES_LENGTH = 30

TaskGoal = Literal["hit", "win", "pass"]
_GOAL_LABELS: dict[TaskGoal, str] = {
    "hit": N_("to hit"),
    "win": N_("to win"),
    "pass": N_("to pass"),
}


def _dispatch_roll(session: Session, command: Command) -> None:
    def on_success() -> None:
        session.forms.finish(OWN_DICE_FORM_KEY)
        session.pane, session.scroll_target_id = "result", "verdict"

    session.dispatch(command, on_success)


@action("task.rolling.roll")
def roll_dice(session: Session) -> None:
    """Roll the dice that are owed, unless faces are typed in, even ones refused before."""
    if split_words(session.forms[OWN_DICE_FORM_KEY].get_text("faces")):
        use_own_dice.run(session)
    else:
        command = make_rolled_command(
            session.game, session.campaign.task_form, session.platform.roll
        )
        _dispatch_roll(session, command)


@action("task.rolling.pass_unrolled")
def pass_unrolled(session: Session) -> None:
    _dispatch_roll(session, make_command_from_faces(session.game, session.campaign.task_form, ()))


@action("task.rolling.use_own_dice")
def use_own_dice(session: Session) -> None:
    faces = parse_integers(N_("A face"), session.forms[OWN_DICE_FORM_KEY].get_text("faces"))
    if not faces:
        raise Refusal("count", "Type the faces that you rolled, such as 7 12.")
    command = make_command_from_faces(
        session.game, session.campaign.task_form, faces, session.platform.roll
    )
    _dispatch_roll(session, command)


@action("task.rolling.flip_keypad")
def toggle_keypad(session: Session) -> None:
    """Open or close the keypad. If it is open but a result covers it, only show it again."""
    if session.pane == "task" or not is_section_expanded(session, "keypad"):
        toggle_section.run(session, "keypad")
    session.pane = "task"


@action("task.rolling.press_key")
def press_key(session: Session, form_key: str, face: int | None) -> None:
    """Append `face`, or delete the last face if it is None. A task's last die submits the roll."""
    form = session.forms[form_key]
    faces = split_words(form.get_text("faces"))
    faces = faces[:-1] if face is None else [*faces, str(face)]
    session.forms.set_field(form.get_field_id("faces"), " ".join(faces))
    if form_key != OWN_DICE_FORM_KEY or face is None:
        return
    if len(faces) >= get_dice_request(session.game, session.campaign.task_form).die_count:
        use_own_dice.run(session)


def render_keypad_keys(form_key: str, sides: int, *, is_last: bool) -> Html:
    """Return a keypad for a die. It accepts rapid taps, unless the next one submits the roll."""

    def render_key(face: int) -> Html:
        meaning = sides == len(CHALLENGE_FACES) and (" ", h("small", render_challenge_face(face)))
        return render_button(
            (str(face), meaning), press_key(form_key, face), data_quick=not is_last
        )

    erase_button = render_button(
        render_icon("erase"),
        press_key(form_key, None),
        "line",
        aria_label=_("Take back"),
        data_quick=True,
    )
    keys = map(render_key, range(1, sides + 1))
    return h("div.keypad", keys, erase_button, role="group", aria_label=_("Keypad"))


def _list_die_owners(computed: ComputedTask) -> list[str]:
    leader_name = computed.actor.name or _("the leader")
    assistant_names = [
        assist.name or (_("the ship") if assist.ship else _("an assistant"))
        for assist in computed.task.assists
    ]
    return [leader_name] * computed.task.rolled_dice + assistant_names


def render_keypad(session: Session) -> Html:
    if not (is_section_expanded(session, "keypad") and session.can_type_dice):
        return EMPTY_HTML
    if not session.available.can_roll_next(session.draft):
        return EMPTY_HTML
    preview, computed = session.preview, session.preview.computed_task
    if challenge_dice := count_pending_challenge_dice(session.game):
        owners, sides = [_("a challenge die")] * challenge_dice, len(CHALLENGE_FACES)
    elif computed is None or computed.passes_outright or find_pending_hit(session.game):
        return EMPTY_HTML
    else:
        owners, sides = _list_die_owners(computed), D20_SIDES
        if preview.other_side is not None and get_simultaneous_reaction(preview):
            owners += _list_die_owners(preview.other_side)
    last_index = len(owners) - 1
    index = min(len(split_words(session.forms[OWN_DICE_FORM_KEY].get_text("faces"))), last_index)
    prompt = _(
        "Die {number} of {total}: {owner}", number=index + 1, total=len(owners), owner=owners[index]
    )
    return join(
        h("p.hint.name", prompt, role="status"),
        render_keypad_keys(OWN_DICE_FORM_KEY, sides, is_last=index == last_index),
    )


class _RollButton(NamedTuple):
    label: str
    note: str = ""
    call: ActionCall = roll_dice()
    is_blocked: bool = False
    shows_odds: bool = False
    can_pass_unrolled: bool = False


def _describe_extra_dice(computed: ComputedTask) -> str:
    task, phrases = computed.task, []
    if set_count := task.set_ones + len(task.set_help):
        phrases.append(ngettext("and a set 1", "and {count} set 1s", set_count))
    if task.assists:
        phrases.append(_("{count} helping", count=len(task.assists)))
    return join_with_dots(*phrases)


def _make_task_button(computed: ComputedTask, status: RollStatus) -> _RollButton:
    if status.rolls_both_sides:
        label = _("Roll both")
    elif computed.passes_outright:
        label = pgettext("button", "Pass")
    else:
        label = _("Roll {count}d20", count=computed.task.rolled_dice)
    if refusal := status.payment_refusal:
        return _RollButton(label, translate(refusal.message), is_blocked=True, shows_odds=True)
    # The note has room for the cost or for the extra dice, and the chips show the dice too.
    shows_cost = computed.passes_outright or computed.cost != FREE
    note = format_cost(computed.cost) if shows_cost else _describe_extra_dice(computed)
    return _RollButton(label, note, shows_odds=True)


def _make_stage_button(session: Session, status: RollStatus) -> _RollButton:
    computed = session.preview.computed_task
    if status.challenge_dice:
        label = ngettext("Roll {count} die", "Roll {count} dice", status.challenge_dice)
        if status.stage == "damage":
            return _RollButton(label, _("challenge dice for the hit"))
        return _RollButton(label, _("challenge dice for the Work"))
    if status.stage == "reaction":
        # For a guest, the host rolls the reacting side.
        call = roll_dice() if session.is_guest else show_side("reacting")
        return _RollButton(_("Next"), _("the other side rolls first"), call, shows_odds=True)
    if computed is None:
        return _RollButton(_("Roll"), is_blocked=True)
    if status.stage == "no-target":
        return _RollButton(_("Roll"), _("pick a target"), is_blocked=True, shows_odds=True)
    return _make_task_button(computed, status)


def _make_roll_button(session: Session) -> _RollButton:
    status = get_roll_status(session.game, session.preview)
    roll_button = _make_stage_button(session, status)
    can_pass_unrolled = status.can_pass_unrolled and roll_button.call == roll_dice()
    return roll_button._replace(can_pass_unrolled=can_pass_unrolled)


def describe_draft(session: Session) -> str:
    """Return a description of the draft for a screen reader."""
    preview = session.preview
    if preview.computed_task is None:
        return translate(preview.refusal_message)
    task, roll_button = preview.computed_task.task, _make_roll_button(session)
    description = _(
        "{label} {note}. Target {target}, Difficulty {difficulty}.",
        label=roll_button.label,
        note=roll_button.note,
        target=task.target_number,
        difficulty=task.difficulty,
    )
    chance = None if session.game.options.hide_odds else preview.chance
    if chance is None:
        return description
    return " ".join((description, _("Chance {chance}.", chance=format_percent(chance))))


def get_task_goal(draft: Draft) -> TaskGoal:
    """Return the id of what the chance shown for `draft` is the chance of."""
    if draft.action is not None and draft.action.key in ATTACKS + SHIP_ATTACKS:
        return "hit"
    return "win" if draft.role else "pass"


def _render_chance(preview: TaskPreview) -> Node:
    chance = None if preview.context.options.hide_odds else preview.chance
    return chance is not None and h(
        "b.chance",
        format_percent(chance),
        h("small", " ", _(_GOAL_LABELS[get_task_goal(preview.draft)])),
        data_testid="odds",
        data_success=f"{float(chance):.15f}",
    )


def _render_own_dice(form: Form, *, is_keypad_open: bool) -> Html:
    field = render_text_input(
        form,
        "faces",
        use_own_dice(),
        placeholder=_("Own dice"),
        aria_label=_("Own dice: the leader's, then the assistants'. Enter resolves."),
        aria_keyshortcuts="D",
        enterkeyhint="go",
        data_testid="own-dice",
    )
    keypad_button = render_button(
        render_icon("keypad"),
        toggle_keypad(),
        "step",
        aria_expanded=format_aria_boolean(is_keypad_open),
        aria_label=_("Keypad"),
    )
    return h("div.own", field, keypad_button, id="own")


@cache_last_call
def _render_roll_bar(
    roll_button: _RollButton,
    preview: TaskPreview,
    form: Form,
    *,
    is_keypad_open: bool,
    can_type_dice: bool,
) -> Html:
    label, note = roll_button.label, roll_button.note
    typed_faces = " ".join(split_words(form.get_text("faces")))
    if typed_faces and roll_button.call == roll_dice():
        label = _("Use {faces}", faces=typed_faces[:_MAX_SHOWN_FACES_LENGTH])
    note_selector = "small.name.long" if len(note) > _MAX_SHORT_NOTE_LENGTH else "small.name"
    text = h("span.words", h("b.name", label), note and (" ", h(note_selector, note)))
    return h(
        "div.launch",
        roll_button.can_pass_unrolled
        and render_button(_("Pass without rolling"), pass_unrolled(), "line.alternative-action"),
        render_button(
            (text, " ", roll_button.shows_odds and _render_chance(preview)),
            roll_button.call,
            "roll.blocked" if roll_button.is_blocked else "roll",
            id="roll",
            data_testid="roll",
            aria_keyshortcuts="R",
        ),
        render_button(h("b", _("Next task")), show_pane("task"), "roll.next", id="next-task"),
        can_type_dice and _render_own_dice(form, is_keypad_open=is_keypad_open),
    )


def render_roll_bar(session: Session) -> Html:
    """Return the bar with the Roll button, or nothing if the next roll is another seat's."""
    if not session.available.can_roll_next(session.draft):
        return EMPTY_HTML
    return _render_roll_bar(
        _make_roll_button(session),
        session.preview,
        session.forms[OWN_DICE_FORM_KEY],
        is_keypad_open=is_section_expanded(session, "keypad"),
        can_type_dice=session.can_type_dice,
    )
