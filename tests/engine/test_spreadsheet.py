import csv
import io

import pytest

from engine.spreadsheet import format_csv, unescape_formulas


def parse_csv(text):
    return list(csv.reader(io.StringIO(text, newline="")))


@pytest.mark.parametrize(
    "text", ["=1+1", "+2 Threat", "-2", "@SUM(A1)", "\tx", "\rx", "  =1", "'=1", "''-", "\uff1d1"]
)
def test_text_that_could_run_is_guarded_and_comes_back(text):
    [[cell]] = parse_csv(format_csv([[text]]))
    assert cell == "'" + text
    assert unescape_formulas(cell) == text


@pytest.mark.parametrize("text", ["T'Pel", "'Ace' Rell", "'", "a=b", 'a, "b"; c\nd'])
def test_other_text_is_left_alone(text):
    assert parse_csv(format_csv([[text]])) == [[text]]
    assert unescape_formulas(text) == text


@pytest.mark.parametrize("separator", [";", "\t", "\n", "\r"])
def test_a_formula_is_guarded_wherever_a_spreadsheet_may_split(separator):
    text = f"Pell{separator}=1+1{separator}"
    [[cell]] = parse_csv(format_csv([[text]]))
    assert cell == f"Pell{separator}'=1+1{separator}"
    assert unescape_formulas(cell) == text


def test_numbers_stay_numbers_and_none_is_empty():
    assert format_csv([[-2, 0, None, "-2"], iter([-0.5])]) == "-2,0,,'-2\r\n-0.5\r\n"
