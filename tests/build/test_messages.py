"""Message extraction, and the rules that keep every message translatable."""

import subprocess
import sys

import pytest
from babel.messages.pofile import read_po

from tests.support.message_checks import find_message_problems
from tools.build import ROOT, messages


def test_message_ids_are_literals_whose_placeholders_match_their_parameters():
    problems = [
        f"{path.relative_to(ROOT)}:{line_number}: {problem}"
        for path in messages.list_python_sources()
        for line_number, problem in sorted(find_message_problems(path.read_bytes()))
    ]
    if problems:
        pytest.fail("\n".join([f"{len(problems)} faulty messages:", *problems]), pytrace=False)


@pytest.mark.parametrize(
    ("source", "expected"),
    [
        ('_(f"Delete {name}")', "built at run time"),
        ('Message("Delete " + name)', "built at run time"),
        ('N_("Delete %s" % name)', "built at run time"),
        ('Refusal("code", "No." if flag else f"No {name}.")', "built at run time"),
        ('pgettext("verb", "Delete {}".format(name))', "built at run time"),
        ('ngettext("A die", f"{count} dice", count)', "built at run time"),
        ('_("Delete {name}")', "{name} has no parameter"),
        ('Refusal("code", "Needs {needed}.", need=2)', "{needed} has no parameter"),
        ('make_plural("A die", "{total} dice", 2)', "{total} has no parameter"),
        ('interpolate(_("Tap {button}."))', "{button} has no parameter"),
        ('_("Delete", name=name)', "name has no placeholder"),
    ],
)
def test_a_faulty_message_is_reported(source, expected):
    ((_, problem),) = find_message_problems(source)
    assert expected in problem


@pytest.mark.parametrize(
    "source",
    [
        '_("Delete {name}", name=f"{first} {last}")',
        "_(NAMES[rules], name=name)",
        'N_("Delete {name}")',
        'ngettext("A die for {name}", "{count} dice for {name}", count, name=name)',
        'interpolate(_("Tap {button}."), button=button)',
        'Refusal("range", "At least {least}.", least=1, most=5)',
    ],
)
def test_a_correct_message_is_accepted(source):
    assert list(find_message_problems(source)) == []


def test_every_keyword_is_extracted(tmp_path, monkeypatch):
    (tmp_path / "engine").mkdir()
    (tmp_path / "index.html").touch()
    (tmp_path / "engine/example.py").write_text("""
_("Outer {inner}", inner=str(_("Nested")))
N_("Yes" if flag else "No")
Refusal("code", "Refused {what}", what=Message("Label"))
Refusal("code", make_plural("A die", "{count} dice", count))
ngettext("A scene", "{count} scenes", count)
pgettext("verb", "Lead")
_(NAMES["key"])
""")
    monkeypatch.setattr(messages, "ROOT", tmp_path)
    catalogue = messages.extract_messages()
    assert {message.id for message in catalogue if message.id} == {
        *("Outer {inner}", "Nested", "Yes", "No", "Refused {what}", "Label", "Lead"),
        ("A die", "{count} dice"),
        ("A scene", "{count} scenes"),
    }
    assert catalogue.get("Lead", context="verb")


def test_the_template_has_the_messages_of_python_javascript_and_html(tmp_path):
    messages.write_template(tmp_path / "messages.pot")
    with (tmp_path / "messages.pot").open("rb") as file:
        template = read_po(file)
    assert "{label} cannot be empty." in template
    assert "Downloading…" in template
    html_ids = [message.id for message in template if "index.html" in dict(message.locations)]
    assert {"Ready Room", "Start-up", "Download", "Try again"} <= set(html_ids)
    for beginning in ("Ready Room could not start: <noscript>", "Dice, pools and odds"):
        assert any(message_id.startswith(beginning) for message_id in html_ids), beginning


def test_english_does_not_import_gettext():
    script = "import sys, ui.page; ui.page.render_first_screen(); print('gettext' in sys.modules)"
    command = [sys.executable, "-c", f"import sys; sys.path.append('static'); {script}"]
    assert subprocess.check_output(command, cwd=ROOT, text=True) == "False\n"
