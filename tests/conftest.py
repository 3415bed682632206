import os
from pathlib import Path

import pytest

from tools.build import ROOT

pytest.register_assert_rewrite("tests.support")


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    """Mark every test that needs the `evenings` fixture as slow: it plays thousands of commands."""
    for item in items:
        if "evenings" in item.fixturenames:
            item.add_marker(pytest.mark.slow)


@pytest.fixture(scope="session")
def site():
    directory = Path(os.environ.get("READYROOM_SITE", ROOT / "dist")).resolve()
    assert (directory / "index.html").exists(), f"No site in {directory}: run `make site`"
    return directory
