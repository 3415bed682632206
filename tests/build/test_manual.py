import doctest
import re

import pytest

from tools.build import ROOT

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


def make_anchor(heading):
    """Return the anchor that GitHub generates for `heading`."""
    return re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-")


def test_the_python_examples_run():
    outcome = doctest.testfile(
        str(ROOT / "docs" / "python.md"), module_relative=False, encoding="utf-8"
    )
    assert outcome.failed == 0
    assert outcome.attempted > 20


@pytest.mark.parametrize("document", PAGES, ids=lambda document: document.name)
def test_links_between_pages_lead_somewhere(document):
    for path, anchor in re.findall(
        r"\]\((?!http)([^)#]+)#?([^)]*)\)", document.read_text(encoding="utf-8")
    ):
        target = document.parent / path
        assert target.exists(), path
        if anchor:
            headings = re.findall(r"^#+ (.*)", target.read_text(encoding="utf-8"), re.MULTILINE)
            assert anchor in list(map(make_anchor, headings)), f"{path} has no #{anchor}"
