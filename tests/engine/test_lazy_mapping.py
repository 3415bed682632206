import random

import pytest

from engine.lazy_mapping import LazyMapping, Segment, find_changed_keys, update_items


def make_mapping(loaded_names):
    def make_segment(name, values):
        return Segment(name, tuple(values), lambda: loaded_names.append(name) or values)

    segments = [make_segment("first", {"a": 1, "b": 2}), make_segment("second", {"c": 3})]
    return LazyMapping({"d": 4}, {key: segment for segment in segments for key in segment.keys})


def test_updating_and_comparing_load_no_segment():
    loaded_names = []
    mapping = make_mapping(loaded_names)
    updated = update_items(mapping, {"d": 5, "e": 6, "c": None})
    assert sorted(find_changed_keys(mapping, updated)) == ["c", "d", "e"]
    assert update_items(mapping, {"d": 4}) == mapping
    assert loaded_names == []
    assert [updated["a"], updated["b"]] == [1, 2]
    assert loaded_names == ["first"]


@pytest.mark.parametrize("seed", range(20))
def test_it_behaves_like_a_dict(seed):
    rng, mapping, expected = random.Random(seed), make_mapping([]), {"a": 1, "b": 2, "c": 3, "d": 4}
    for _ in range(10):
        previous, previous_expected = mapping, expected
        updates = {key: rng.choice((None, 1, 2, 3)) for key in rng.sample("abcdef", 2)}
        mapping = update_items(mapping, updates)
        expected = {key: value for key, value in (expected | updates).items() if value}
        assert dict(mapping) == expected
        assert mapping == expected
        assert (mapping == previous) == (expected == previous_expected)
        changed_keys = {key for key, _ in expected.items() ^ previous_expected.items()}
        assert changed_keys <= set(find_changed_keys(previous, mapping))
