"""With any talent, the odds on show are those of playing every fall of the dice."""

import random
from collections import Counter
from fractions import Fraction
from functools import cache
from itertools import combinations, product
from math import prod

import pytest

from engine import Assist, Task, odds, resolve
from engine.catalogue.talents import get_talent_category, make_talent
from engine.commands.rolls import RollTask
from engine.crew.roster import Member
from engine.crew.traits import Trait
from engine.draft import Draft, Roller, TaskFormState
from engine.game import Game
from engine.probability.forecast import compute_completion_chances
from engine.probability.task_preview import TaskPreview, compute_odds
from engine.refusal import Refusal
from engine.talents.data.names import NAMES
from engine.talents.lookup import CHOICE_OPTIONS, TALENT_CHOICE_KINDS, get_talent_entries
from engine.tasks.abilities.active import list_owned_abilities
from engine.tasks.computation import compute_task
from engine.tasks.context import AbilityUse, Hindrance
from engine.tasks.extended import Track
from engine.tasks.opposed import has_succeeded
from engine.tasks.roll import RerollOffer
from engine.turn import apply
from engine.types import ATTRIBUTES, DISCIPLINES, SYSTEMS


def list_scorings(task):
    helping = [assist.get_scoring(task.complication_range) for assist in task.assists]
    return [task.get_scoring()] * task.rolled_dice + helping


def iterate_rolls(task, faces, indexes):
    """Yield each distinct result of rolling the dice at `indexes`, with its chance."""
    bands_by_die = []
    for index, scoring in enumerate(list_scorings(task)):
        scores = [scoring.score_face(face) for face in range(1, 21)]
        bands = [(scores.index(score) + 1, number) for score, number in Counter(scores).items()]
        bands_by_die.append(bands if index in indexes else [(faces[index], 1)])
    for roll in product(*bands_by_die):
        yield (
            tuple(face for face, _ in roll),
            Fraction(prod(number for _, number in roll), 20 ** len(indexes)),
        )


def compute_mean(weighted):
    return tuple(
        map(sum, zip(*([value * chance for value in row] for row, chance in weighted), strict=True))
    )


def compute_odds_by_brute_force(task, offer):
    """Return the means of success, Momentum, bonus and no complication, with the best rerolls."""
    all_indexes = range(len(list_scorings(task)))

    def is_allowed(indexes):
        try:
            offer.check(task, indexes)
        except Refusal:
            return False
        return True

    selections = [
        p for size in range(len(all_indexes) + 1) for p in combinations(all_indexes, size)
    ]
    selections = list(filter(is_allowed, selections))

    @cache
    def score_roll(faces):
        result = resolve(task, faces[: task.rolled_dice], faces[task.rolled_dice :])
        return result.success, result.momentum, result.bonus_momentum, not result.complications

    def compute_mean_after(step, faces, indexes):
        return compute_mean(
            (step(new), chance) for new, chance in iterate_rolls(task, faces, indexes)
        )

    @cache
    def score_best_reroll(faces):
        return max(compute_mean_after(score_roll, faces, indexes) for indexes in selections)

    def score_second_tries(faces):
        helping = enumerate(task.assists, task.rolled_dice)
        missed = [
            number
            for number, assist in helping
            if assist.second_try and not list_scorings(task)[number].score_face(faces[number])[0]
        ]
        return compute_mean_after(score_best_reroll, faces, missed)

    return compute_mean_after(score_second_tries, (), all_indexes)


def get_reported_odds(chances):
    return (
        chances.success,
        chances.mean_momentum,
        chances.mean_bonus_momentum,
        1 - chances.complication,
    )


@pytest.mark.parametrize("seed", range(25))
def test_the_odds_of_any_mix_of_effects_are_exact(seed):
    rng = random.Random(seed)

    def flip_coin():
        return rng.random() < 0.5

    helper = Assist(
        rng.randint(7, 17),
        3,
        flip_coin(),
        flip_coin(),
        "",
        flip_coin(),
        rng.randint(0, 2),
        flip_coin(),
    )
    fewer = flip_coin()
    task = Task(
        *(rng.randint(7, 15), rng.randint(1, 5), rng.randint(1, 6), "2e", flip_coin()),
        complication_range=rng.randint(1, 5),
        assists=(helper,),
        bonus_per_critical=rng.randint(0, 1),
        bonus_per_difficulty=rng.randint(0, 1),
        extra_dice=int(fewer),
        fewer_dice=int(fewer),
        set_dice=rng.randint(0, 1),
        set_help=(Assist(9, 2),) * flip_coin(),
        ignored_complications=rng.randint(0, 2),
    )
    dice = rng.choice((0, 1, 2, 5))
    ship = min(dice, 1) * flip_coin()
    assert get_reported_odds(odds(task, dice, ship_rerolls=ship)) == compute_odds_by_brute_force(
        task, RerollOffer("talents", dice, ship)
    )


def make_game_with_ability(rng, rules, key, number):
    """Return a game and a draft in which the ability is on."""
    for _ in range(200):
        options = (
            CHOICE_OPTIONS[TALENT_CHOICE_KINDS[key]] or ("Warp",)
            if key in TALENT_CHOICE_KINDS
            else ("",)
        )
        talent = make_talent(f"{NAMES[key]}: {rng.choice(options)}")
        ability = talent.abilities_in(rules)[number]
        member_id = {"assisting": "b", "ally": "b", "opponent": "x"}.get(ability.part, "a")
        if ability.effects.ship_range or (ability.effects.second_try and ability.systems):
            member_id = "s"
        roster = {
            name: Member(name, (*rng.choices(range(7, 13), k=6), *rng.choices(range(1, 6), k=6)))
            for name in "absx"
        }
        roster["s"], roster["x"] = (
            roster["s"]._replace(kind="ship"),
            roster["x"]._replace(side="hostile"),
        )
        roster[member_id] = roster[member_id]._replace(talents=(talent,), focuses=("Warp",))
        game = Game(rules=rules, roster=roster, momentum=6, traits={"t": Trait("Fog")})
        owned = list(list_owned_abilities(game.setting, member_id))[number]
        game = game._replace(
            tracks={"t": Track("T", rules, 9, 2, 1)},
            hindrances=(Hindrance("second-task", "player"),) * ability.second_task,
            uses=(AbilityUse(owned._replace(ability_index=0).use_key, 1, 1),) * ability.after_use,
        )
        scores = (
            rng.choice(ability.attributes or ATTRIBUTES),
            rng.choice(ability.disciplines or DISCIPLINES),
        )
        ship = Roller("s", 0, 0, rng.choice(ability.systems or SYSTEMS), scores[1], ship=True)
        helpers = [Roller("b", 0, 0, *scores), Roller()][
            : ability.helpers or ability.part == "assisting"
        ]
        wants_ship = (
            ability.systems
            or ability.assisted
            or member_id == "s"
            or ability.effects.ship_double_focus
        )
        draft = Draft(
            Roller("a", 0, 0, *scores, ability.focus, "Warp" * ability.focus),
            rng.randint(1, 4),
            bought=(ability.bought_with,) * (ability.bought_with in ("momentum", "threat")),
            determination=ability.determination,
            helpers=(*helpers, *[ship] * bool(wants_ship)),
            switched=(owned.key,) * ability.is_optional * rng.randint(1, ability.steps),
            traits=("t",) * ability.effects.ignored_traits,
            track="t" * ability.extended,
        )
        if any(
            one.is_on and one.key == owned.key
            for one in compute_task(game.setting, draft).dice.talents
        ):
            return game, draft
    raise AssertionError(f"{key} never applies")


@pytest.mark.slow
@pytest.mark.parametrize("rules", ["1e", "2e"])
def test_every_ability_can_apply_and_rolls_as_previewed(rules):
    rng, exact = random.Random(5), cache(compute_odds_by_brute_force)
    for key in get_talent_entries(rules):
        talent = make_talent(NAMES[key])
        for number, ability in enumerate(talent.abilities_in(rules)):
            if ability.moment != "roll":
                continue
            assert get_talent_category(talent, rules) == "task"
            game, draft = make_game_with_ability(rng, rules, key, number)
            computed_task = compute_task(game.setting, draft)
            after = apply(game, RollTask(draft, (19,) * len(list_scorings(computed_task.task))))[0]
            roll, cost = after.last, computed_task.cost
            offer = next(
                (o for o in roll.offers if o.source == "talents"), RerollOffer("talents", 0)
            )
            assert get_reported_odds(compute_odds(computed_task, complications=True)) == exact(
                roll.task, offer
            ), key
            assert (after.threat, after.roster["a"].stress) == (cost.threat_added, cost.stress), key


def test_a_floor_counts_against_each_reaction_that_may_be_rolled():
    pilot = Member("A", (9,) * 6 + (3,) * 6, talents=(make_talent("Pathfinder"),))
    game = Game(rules="2e", roster={"a": pilot})
    active = Draft(
        Roller("a", 0, 0, "control", "conn"), role="active", switched=("a Pathfinder",) * 2
    )
    reacting = Draft(Roller("", 11, 4, focus=True), side="hostile", role="reacting")

    def list_rolled_games(game, draft):
        task = compute_task(game.setting, draft).task
        return [
            (apply(game, RollTask(draft, face))[0], p)
            for face, p in iterate_rolls(task, (), range(2))
        ]

    wins = sum(
        first * second * has_succeeded(end.last, end.reaction)
        for middle, first in list_rolled_games(game, reacting)
        for end, second in list_rolled_games(middle, active)
    )
    assert TaskPreview.from_form_state(game.setting, TaskFormState(active, reacting)).chance == wins


def test_the_forecast_counts_what_talents_add_to_a_track():
    talents = (make_talent("In the Nick of Time"), make_talent("Intense Scrutiny"))
    roster = {"a": Member("A", (9,) * 6 + (3,) * 6, talents=talents)}
    context = Game(rules="2e", roster=roster, tracks={"t": Track("T", "2e", 4, 1, 2)}).setting
    draft = Draft(Roller("a", 0, 0, "reason", "science"), track="t")
    assert compute_completion_chances(context, draft, 1) == [
        compute_odds(compute_task(context, draft)).success
    ]
