"""Editing a draft keeps its owner's choices, and passes none of them to an opponent."""

from itertools import product

import pytest

from engine import Refusal
from engine.catalogue.talents import make_talent
from engine.crew.roster import Member
from engine.crew.talents import Effects, Talent
from engine.draft import Draft, Roller
from engine.talents.model import Ability
from engine.tasks import draft_editing
from engine.tasks.computation import compute_task
from engine.tasks.cost import Cost
from engine.tasks.form_state import reconcile_draft

MOMENTUM, THREAT = "momentum", "threat"
BROK = Roller("brok", 0, 0, "daring", "engineering")
ADEYO = Roller("adeyo", 0, 0, "presence", "command")
SCORES = (9,) * 6 + (2,) * 6
FILLED_DRAFT = Draft(
    BROK, 3, bought=(MOMENTUM,), helpers=(ADEYO, Roller()), by_hand=Effects(bonus=1), track="t"
)


@pytest.fixture
def context(table):
    return table().game.setting


def test_an_opponent_takes_over_no_help_purchase_or_track(context):
    raider = draft_editing.with_leader(context, FILLED_DRAFT, "raider")
    assert raider == Draft(BROK._replace(member_id="raider"), 3, side="hostile")
    crew = draft_editing.with_crew_leader(FILLED_DRAFT, "talented")
    assert crew == Draft(Roller("", 10, 3, focus=True), 3, side="hostile")
    back = draft_editing.with_leader(
        context, raider._replace(bought=(THREAT,), helpers=(Roller(),)), "brok"
    )
    assert back == Draft(BROK, 3)


def test_a_friend_takes_over_all_but_what_was_the_last_leaders(context):
    draft = FILLED_DRAFT._replace(leader=BROK._replace(focus=True), determination=True, value="Hum")
    assert draft_editing.with_leader(context, draft, "adeyo") == FILLED_DRAFT._replace(
        leader=BROK._replace(member_id="adeyo"), helpers=(Roller(),)
    )


@pytest.mark.parametrize(("role", "side"), [("", "player"), ("reacting", "hostile")])
def test_no_sheet_keeps_its_side_in_an_opposed_task(context, role, side):
    draft = draft_editing.with_leader(context, Draft(role=role), "raider")
    assert draft_editing.with_leader(context, draft, "") == Draft(side=side, role=role)


def test_giving_a_die_back_raises_neither_pools_share(context):
    for dice, shifted in product((1, 2, 3), range(7)):
        for bought in product((MOMENTUM, THREAT), repeat=dice):
            draft = Draft(bought=bought, shifted=shifted)
            before = compute_task(context, draft)
            after = compute_task(context, draft_editing.without_die(context, draft))
            assert after.task.extra_dice == dice - 1
            assert min(before.cost.minus(after.cost)) >= 0, draft


def test_removing_an_assistant_leaves_the_others_paid_as_they_were(table):
    context = table(rules="2e").game.setting
    draft = Draft(helpers=(Roller(), Roller(), Roller(fee_paid_with=THREAT)))
    costs = [
        compute_task(context, draft_editing.without_helper(draft, index)).cost for index in range(3)
    ]
    assert costs == [Cost(threat_added=1), Cost(threat_added=1), Cost(momentum=1)]


def test_a_free_die_switched_on_and_off_drops_no_bought_one(context):
    draft = Draft(BROK, bought=(MOMENTUM, MOMENTUM, THREAT))
    on = reconcile_draft(context, draft._replace(switched=("brok I Know My Ship",)))
    assert compute_task(context, on).task.extra_dice == 3
    assert compute_task(context, on).cost == Cost(momentum=5)
    assert on._replace(switched=()) == draft
    assert compute_task(context, draft_editing.without_die(context, on)).task.extra_dice == 2


def test_a_die_that_would_add_nothing_is_not_sold(table):
    reckless = Talent("Reckless", own_1e=(Ability(Effects(free_dice=1), bought_with=THREAT),))
    context = table(roster={"a": Member("A", SCORES, talents=(reckless,))}).game.setting
    draft = Draft(Roller("a"), bought=(THREAT, THREAT))
    with pytest.raises(Refusal, match="at most 5 dice"):
        draft_editing.with_die(context, draft, THREAT)
    computed_task = compute_task(context, draft._replace(bought=(THREAT, THREAT, THREAT)))
    assert computed_task.task.extra_dice == 3
    assert computed_task.cost == Cost(threat_added=3)


@pytest.mark.parametrize("discipline", ["security", "conn"])
def test_a_crewed_ships_talents_do_not_follow_the_last_leaders_discipline(table, discipline):
    talents = (make_talent("Bold: Security"),)
    ship = Member("Cinder", SCORES, "ship", "hostile", talents=talents, crew="basic")
    context = table(roster={"c": ship}).game.setting
    draft = draft_editing.with_leader(context, Draft(Roller(discipline_name=discipline)), "c")
    draft = draft._replace(bought=(THREAT,))
    assert compute_task(context, draft).rerolls.dice == 0
    assert compute_task(context, draft._replace(switched=("c Bold: Security",))).rerolls.dice == 1


@pytest.mark.parametrize(
    ("helper", "reason"),
    [
        (Roller("raider"), "side"),
        (Roller("brok"), "again"),
        (Roller("adeyo"), "again"),
        (Roller("ship"), "missing"),
        (Roller(ship=True), "many"),
    ],
)
def test_who_may_not_assist(context, helper, reason):
    draft = Draft(BROK, helpers=(ADEYO, Roller("ship", ship=True)))
    with pytest.raises(Refusal) as refused:
        draft_editing.with_helper(context, draft, helper)
    assert refused.value.reason == reason


def test_a_ship_helps_only_once_its_system_is_picked(context):
    ship = draft_editing.make_helper(Draft(BROK), "ship", ship=True)
    with pytest.raises(Refusal, match="pick its system"):
        compute_task(context, Draft(BROK, helpers=(ship,)))
    computed_task = compute_task(
        context, Draft(BROK, helpers=(ship._replace(attribute_name="sensors"),))
    )
    assert [(assist.attribute, assist.discipline) for assist in computed_task.task.assists] == [
        (11, 3)
    ]
