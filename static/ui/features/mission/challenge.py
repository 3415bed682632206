"""The Challenge dialog: its intervals, the group rule, and the chance of finishing in time."""

from engine import Refusal
from engine.commands.missions import PassTime
from engine.commands.pools import SetOptions
from engine.game import Game
from engine.probability.timed_challenge import build_key_task_forecasts, compute_chance_in_time
from engine.steps import Steps

from ...app.actions import action
from ...app.session import Dialog, Session
from ...app.view_job import ViewJob
from ...components.controls import (
    render_checkbox,
    render_hint,
    render_section,
    render_stepper,
    render_table,
)
from ...components.gauges import render_challenge_bar
from ...components.markup import Html, Node, h, join
from ...i18n import N_, _
from ...i18n.numbers import format_percent
from ...i18n.terms import OPTION_NAMES


@action("mission.challenge.pass_time")
def pass_time(session: Session, intervals: int) -> None:
    session.dispatch(PassTime(intervals))


@action("mission.challenge.use_group_rule")
def use_group_rule(session: Session, is_enabled: bool) -> None:
    session.dispatch(SetOptions(session.game.options._replace(group_challenges=is_enabled)))


def _build_forecast(
    game: Game, active_trait_ids: tuple[str, ...], intervals_left: int
) -> Steps[Node]:
    context, agenda = game.setting, game.agenda
    try:
        legs = yield from build_key_task_forecasts(
            context, agenda, game.present_ids, active_trait_ids
        )
        delayed_legs = yield from build_key_task_forecasts(
            context, agenda, game.present_ids, active_trait_ids, delays=True
        )
    except Refusal as refusal:
        return render_hint(_("There is no forecast. {cause}", cause=refusal.message))
    chance = yield from compute_chance_in_time(legs, intervals_left)
    delayed_chance = yield from compute_chance_in_time(delayed_legs, intervals_left)
    rows = [[leg.name, game.roster[leg.member_id].name, format_percent(leg.chance)] for leg in legs]
    time_saving_note = " ", _("Time is saved whenever a pass's spare successes pay for it.")
    return render_section(
        _("The chance"),
        render_table([_("Key task"), _("Best placed"), _("Each try")], rows),
        intervals_left > 0
        and (
            h("p.total", _("{chance} to finish in time", chance=format_percent(chance))),
            render_hint(
                _(
                    "With the traits that are switched on, and no focus, bought dice or help from "
                    "the crew."
                ),
                "time" in game.rule_set.spends and time_saving_note,
            ),
            game.rule_set.has_traits
            and render_hint(
                _(
                    "{chance} if every complication costs an interval and nothing is rerolled.",
                    chance=format_percent(delayed_chance),
                )
            ),
        ),
    )


class ChallengeDialog(Dialog):
    title = N_("Challenge")
    offers_undo = True

    def __init__(self) -> None:
        self._forecast = ViewJob(self, _build_forecast)

    def _render_forecast(self, session: Session, intervals_left: int) -> Node:
        forecast = self._forecast.get_result(
            session, session.game, session.draft.traits, intervals_left
        )
        return forecast or h("p.hint", _("Calculating the chance…"), role="status")

    def render(self, session: Session) -> Html:
        game = session.game
        status, uses_group_rule = game.agenda.challenge, game.options.group_challenges
        if status is None:
            return render_hint(_("This scene has no challenge."))
        figure = h("span.figure", h("small", _("Intervals left"), " "), h("b", str(status.left)))
        return join(
            render_challenge_bar(status),
            status.intervals > 0
            and render_stepper(_("the intervals left"), figure, pass_time(1), pass_time(-1)),
            status.outcome == "open"
            and not game.options.hide_odds
            and self._render_forecast(session, status.left),
            h(
                "div",
                render_checkbox(
                    _(OPTION_NAMES["group_challenges"]),
                    uses_group_rule,
                    data_do=use_group_rule(not uses_group_rule),
                ),
                render_hint(
                    _(
                        "Whoever has had a hand in one key task assists no other, and leads "
                        "others at +1 Difficulty for each."
                    )
                ),
            ),
        )
