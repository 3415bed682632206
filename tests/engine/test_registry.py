"""Every command is registered, played_commands, and safe to send as JSON."""

import json
import random
from contextlib import suppress
from importlib import import_module
from itertools import combinations, pairwise
from pkgutil import walk_packages

import pytest

from engine import Refusal, commands
from engine.codec import encode
from engine.commands.registry import COMMANDS, decode_command, encode_command
from engine.table.rights import apply_as
from engine.table.seats import GM, Seat
from engine.table.visible import visible
from tests.support.command_mutations import encode_with_defaults, mutate_random_value


@pytest.fixture
def played_commands(evenings):
    return [step.command for steps in evenings for step in steps]


def test_every_command_class_is_registered_under_its_own_kind():
    modules = [
        import_module(module_info.name)
        for module_info in walk_packages(commands.__path__, "engine.commands.")
    ]
    classes = {
        value for module in modules for value in vars(module).values() if type(value) is type
    }
    command_classes = {value for value in classes if hasattr(value, "run")}
    assert command_classes == set(COMMANDS.values())


def test_random_play_exercises_every_command(played_commands):
    assert {command.kind for command in played_commands} == set(COMMANDS)


@pytest.mark.slow
def test_a_command_survives_json(played_commands):
    for command in played_commands:
        decoded = decode_command(json.loads(json.dumps(encode_command(command))))
        # Tuples of different types can be equal, but their reprs name every type.
        assert decoded == command
        assert repr(decoded) == repr(command)


def test_no_two_kinds_are_equal_even_with_the_same_fields():
    dummy_commands = [
        command_class(*["a"] * (len(command_class._fields) - 1))
        for command_class in COMMANDS.values()
    ]
    assert [pair for pair in combinations(dummy_commands, 2) if pair[0] == pair[1]] == []


def test_mutated_commands_are_refused_or_leave_a_valid_game(evenings):
    rng, accepted_count, attempt_count = random.Random(4), 0, 0
    for before, step in (pair for steps in evenings for pair in pairwise(steps)):
        data = mutate_random_value(rng, encode_with_defaults(step.command))
        attempt_count += 1
        game = None
        with suppress(Refusal):
            seat = GM if rng.random() < 0.8 else Seat("player", "brok")
            game, events = apply_as(before.game, decode_command(data), seat)
        if game is not None:
            accepted_count += 1
            game.check()
            assert json.dumps([encode(events), encode(visible(game, GM))])
    assert attempt_count / 20 < accepted_count < attempt_count / 2
