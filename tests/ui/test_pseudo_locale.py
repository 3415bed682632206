"""Everything that the page shows is a translated message or users' own text."""

import json
import os
import subprocess
import sys

import pytest

from tests.support.pseudo_locale import find_unmarked_texts, pseudo_translate
from tools.build import ROOT

MINIMUM_ACTION_COUNT = 200


@pytest.mark.slow
def test_the_page_shows_no_untranslated_text():
    command = [sys.executable, "-m", "tests.support.pseudo_locale_tour"]
    environment = os.environ | {"PYTHONPATH": "static"}
    tour = subprocess.run(command, cwd=ROOT, env=environment, capture_output=True, text=True)
    assert tour.returncode == 0, tour.stderr
    report = json.loads(tour.stdout)
    assert report["action_count"] >= MINIMUM_ACTION_COUNT, "The tour no longer covers the page."
    if unmarked := report["unmarked"]:
        lines = [f"{text}    <- {location}" for text, location in sorted(unmarked.items())]
        heading = f"{len(lines)} unmarked texts (… is translated or users' text, N is a number):"
        pytest.fail("\n".join([heading, *lines]), pytrace=False)


@pytest.mark.parametrize(
    ("html", "expected"),
    [
        ("<p>Delete</p>", ["Delete"]),
        ('<button aria-label="Close">×</button>', ["Close"]),
        (pseudo_translate("Needs {pool}.").format(pool="Momentum"), ["…Momentum…"]),
        (pseudo_translate("Delete {name}?").format(name="Chief Brok"), []),
        ("<b>Chief Brok</b> · 2d20 · 45%", []),
        ("Chief Broker", ["Chief Broker"]),
    ],
)
def test_unmarked_text_is_told_from_translations_and_user_text(html, expected):
    assert list(find_unmarked_texts([html], {"Chief Brok"})) == expected
