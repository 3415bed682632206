"""An edit to a mission stores the scenes that it changed, and no others."""

import json
import random

import pytest

from engine import Refusal
from engine.game import Game
from engine.missions.model import Mission, Scene
from engine.storage.patch import apply_patch, diff_games


def make_game(*names):
    return Game(
        missions={"m": Mission("M", scenes=tuple(Scene(name, name * 500) for name in names))}
    )


def test_patch_contains_only_the_edited_scene():
    patch = diff_games(make_game(*"abcdefgh"), make_game(*"abcXefgh"))
    assert 1000 < len(json.dumps(patch)) < 1200


@pytest.mark.parametrize("seed", range(40))
def test_any_edit_applies_and_reverts(seed):
    rng = random.Random(seed)
    before, after = (make_game(*rng.choices("ab", k=rng.randint(0, 5))) for _ in range(2))
    patch = json.loads(json.dumps(diff_games(before, after)))
    assert apply_patch(before, patch) == after
    assert apply_patch(after, patch, "revert") == before


def test_two_tabs_may_edit_different_scenes_but_not_the_same():
    patch = diff_games(make_game(*"abc"), make_game(*"abZ"))
    assert apply_patch(make_game(*"Xbc"), patch) == make_game(*"XbZ")
    with pytest.raises(Refusal, match="got there first"):
        apply_patch(make_game(*"abY"), patch)
