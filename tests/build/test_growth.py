"""Work is counted here, since a clock fails on a busy machine. `make bench` times it too.

Calls do not show backtracking inside a regular expression: see test_regex_growth.py.
"""

import pytest

from engine.catalogue import talents
from tests.support.work import count_calls
from tools.bench.outlines import FRAGMENTS, parse_repeated_fragment


@pytest.mark.parametrize("fragment", FRAGMENTS)
def test_reading_an_outline_grows_with_its_size(fragment):
    parse_repeated_fragment(fragment, 400)  # patterns are compiled on first use
    small, large = (count_calls(parse_repeated_fragment, fragment, size) for size in (400, 4_000))
    assert large < 12 * small


@pytest.mark.parametrize("fragment", ["a,", "a:", "a(", "a - ", "a "])
def test_find_talent_normalises_a_linear_number_of_characters(fragment, monkeypatch):
    talents.find_talent("No such talent")  # builds the indexes
    lengths, normalise = [], talents._normalize_text

    def record_length(text):
        lengths.append(len(text))
        return normalise(text)

    monkeypatch.setattr(talents, "_normalize_text", record_length)
    name = fragment * 1000
    assert talents.find_talent(name) is None
    assert len(name) <= sum(lengths) < 4 * len(name)
