"""The effect of a roll on an extended task."""

from engine.commands.challenges import RollWork, SkipWork
from engine.commands.spends import SpendMomentum, find_minimum_useful_purchases
from engine.queries.available_actions import AvailableActions
from engine.rules.spends import MomentumSpend
from engine.tasks.extended import ExtendedAttempt, Track

from ...app.actions import action
from ...app.session import Session
from ...components.controls import render_bar, render_button, render_hint, render_options
from ...components.dice import render_challenge_dice, render_challenge_legend
from ...components.gauges import render_track_bar
from ...components.markup import EMPTY_HTML, Html, h
from ...i18n import N_, _, ngettext
from ..spends.buttons import render_spend_button
from .selection import make_selector

_PROGRESS_SPENDS: tuple[MomentumSpend, ...] = ("progress", "pierce")


@action("result.work.skip_work")
def skip_work(session: Session) -> None:
    session.dispatch(SkipWork())


def render_work_prompt(available: AvailableActions, attempt: ExtendedAttempt) -> Html:
    """Return the card that asks for the challenge dice of a successful attempt."""
    prompt = _(
        "The task passed. Roll {count} challenge dice to mark the track.",
        count=attempt.challenge_dice,
    )
    can_skip = available.is_permitted(SkipWork())
    return h(
        "section.card.decision",
        h("h2", _("Now the Work")),
        render_track_bar(attempt.before),
        h("p", prompt),
        render_challenge_legend(),
        can_skip and render_bar(render_button(_("Skip the Work"), skip_work(), "line")),
        aria_label=_("Work to roll"),
    )


def _render_progress_spends(available: AvailableActions, attempt: ExtendedAttempt) -> Html:
    game, actor = available.game, attempt.actor
    member_id = actor.member_id if actor.member_id in game.roster else ""
    spends = available.select(
        SpendMomentum(key, actor.side, member_id=member_id, times=times)
        for key in _PROGRESS_SPENDS
        if key in game.rule_set.spends and (times := find_minimum_useful_purchases(attempt, key))
    )
    return render_options(map(render_spend_button, spends))


def _describe_progress(attempt: ExtendedAttempt, track: Track) -> str:
    template = N_("Marks {amount} Work") if track.uses_work else N_("Marks {amount} Impact")
    progress = _(template, amount=attempt.marked)
    breakthroughs = track.breakthroughs_reached - attempt.before.breakthroughs_reached
    if breakthroughs <= 0:
        return progress
    return ngettext(
        "{progress}: {count} Breakthrough",
        "{progress}: {count} Breakthroughs",
        breakthroughs,
        progress=progress,
    )


def render_attempt(available: AvailableActions, selected_indexes: tuple[int, ...]) -> Html:
    """Return the progress that the last attempt made, or nothing if it has not been scored."""
    game, attempt = available.game, available.game.attempt
    track = attempt and game.tracks.get(attempt.track)
    if attempt is None or track is None or track.rules != game.rules or not attempt.is_scored:
        return EMPTY_HTML
    selector = make_selector(can_reroll=available.is_permitted(RollWork(())), dice="work")
    dice = track.uses_work and (
        render_challenge_dice(attempt.challenge, selector, selected_indexes),
        render_hint(_("Tap challenge dice to reroll them.")),
    )
    return h(
        "div.part.attempt",
        h("p.total", _describe_progress(attempt, track)),
        render_track_bar(track),
        dice,
        not track.is_finished and _render_progress_spends(available, attempt),
    )
