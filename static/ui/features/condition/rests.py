"""The controls for the 2e rests."""

from engine.commands.rests import (
    REST_RECOVERY,
    RestLength,
    TakeRest,
    can_recover_stress,
    list_stressed_crew,
)
from engine.queries.available_actions import AvailableActions

from ...app.actions import action
from ...app.session import Session
from ...components.controls import render_option, render_section
from ...components.markup import Html, Node, h
from ...i18n import N_, _

# The label for one character, the label for the crew, and the duration.
_LABELS: dict[RestLength, tuple[str, str, str]] = {
    "breather": (N_("Breather"), N_("Crew breather"), N_("a few minutes")),
    "break": (N_("Break"), N_("Crew break"), N_("half an hour")),
    "sleep": (N_("Sleep"), N_("Crew sleep"), N_("several hours")),
}


@action("condition.rests.take_rest")
def take_rest(session: Session, member_id: str | None, length: RestLength) -> None:
    session.dispatch(TakeRest(length, member_id), session.close_all_dialogs)


def _describe_recovery(stress: int | None, duration: str) -> str:
    if not stress:
        return _("All Stress, in {duration}", duration=duration)
    return _("{amount} Stress, in {duration}", amount=stress, duration=duration)


def _render_offers(available: AvailableActions, member_id: str | None) -> Html:
    return h(
        "div.offers.thirds",
        [
            render_option(
                _(crew_label if member_id is None else label),
                take_rest(member_id, length),
                note=_describe_recovery(REST_RECOVERY[length], _(duration)),
                refusal=rest.refusal,
            )
            for length, (label, crew_label, duration) in _LABELS.items()
            if (rest := available.get(TakeRest(length, member_id)))
        ],
    )


def render_rests(available: AvailableActions, member_id: str) -> Node:
    """Offer each rest to `member_id`, and to the whole crew if others in it have Stress too."""
    game = available.game
    if (
        not game.rule_set.personal.has_rests
        or game.fight is not None
        or not can_recover_stress(game, member_id)
    ):
        return None
    crew_ids = list_stressed_crew(game)
    includes_crew = member_id in crew_ids and len(crew_ids) > 1
    return render_section(
        _("Rest to recover"),
        _render_offers(available, member_id),
        includes_crew and _render_offers(available, None),
    )


def render_crew_rests(available: AvailableActions) -> Node:
    """Offer each rest to the whole crew, if any of them has Stress to recover."""
    game = available.game
    if game.rule_set.personal.has_rests and game.fight is None and list_stressed_crew(game):
        return render_section(_("Rest to recover"), _render_offers(available, None))
    return None
