"""The available actions agree with `apply` and with the permissions, and are computed on demand."""

import random

import pytest

from engine.commands.pools import Adjust
from engine.commands.spends import SpendMomentum
from engine.queries import available_actions
from engine.queries.available_actions import get_available_actions
from engine.table.rights import has_permission
from engine.table.seats import DISPLAY, GM, Seat
from engine.tasks.cost import Cost
from engine.turn import why_not
from engine.types import Actor

BROK = Seat("player", "brok")


def list_spends(game, seat, spender):
    available = get_available_actions(game, seat)
    spends = available.list_momentum_spends(spender, game.present_ids, "")
    payments = [each for spend in spends for each in available.list_threat_payments(spend.command)]
    return [*spends, *payments, *available.list_result_spends(), *available.list_threat_spends()]


def test_an_action_has_its_cost_and_the_refusal_of_apply(table):
    available = get_available_actions(table(momentum=1).game, GM)
    question, advantage = available.select(map(SpendMomentum, ("question", "advantage")))
    assert question.cost == Cost(momentum=1)
    assert question.refusal is None
    assert advantage.cost == Cost(momentum=2)
    assert str(advantage.refusal) == str(why_not(available.game, advantage.command))
    assert available.get_if_legal(advantage.command) is None


def test_a_command_that_the_seat_may_not_give_is_omitted(table):
    game = table().game
    own, others = Adjust("stress", 1, "brok"), Adjust("stress", 1, "ilun")
    actions = get_available_actions(game, BROK).select([others, own])
    assert [action.command for action in actions] == [own]
    assert get_available_actions(game, DISPLAY).get(own) is None


def test_a_command_is_tried_only_on_demand_and_once_for_each_state(table, monkeypatch):
    tried_commands = []
    monkeypatch.setattr(
        available_actions, "why_not", lambda _game, command: tried_commands.append(command)
    )
    game, command = table(momentum=5, threat=17).game, SpendMomentum("question")
    assert list_spends(game, GM, Actor())
    assert tried_commands == []
    for state in (game, game, game._replace(momentum=4)):
        get_available_actions(state, GM).get_if_legal(command)
    assert tried_commands == [command, command]


@pytest.mark.parametrize(("momentum", "expected_threat"), [(2, 0), (1, 1), (0, 2)])
def test_the_first_legal_payment_adds_the_least_threat(table, momentum, expected_threat):
    available = get_available_actions(table(momentum=momentum).game, GM)
    spend = SpendMomentum("hinder")
    payments = [payment.command for payment in available.list_threat_payments(spend)]
    assert available.get_first_legal(spend, *payments).command.threat == expected_threat


def test_a_players_spends_are_the_gms_that_the_player_is_permitted(evenings):
    games = [tap.game for taps in evenings for tap in taps if "brok" in tap.game.roster]
    spender, permitted_count = Actor(member_id="brok"), 0
    for game in random.Random(1).sample(games, 40):
        gm_commands = [spend.command for spend in list_spends(game, GM, spender)]
        expected = [command for command in gm_commands if has_permission(game, command, BROK)]
        assert [spend.command for spend in list_spends(game, BROK, spender)] == expected
        permitted_count += len(expected)
    assert permitted_count > 0
