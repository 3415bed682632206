"""Runs at_the_table.py where nothing but loopback can be reached."""

import os
import subprocess
import sys
from pathlib import Path

import pytest

from tools.build import ROOT
from tools.loopback import build_isolated_command, find_missing_requirement


def test_a_gm_and_six_players_over_webrtc(site):
    if reason := find_missing_requirement():
        (pytest.fail if os.environ.get("READYROOM_ALL_BROWSERS") == "1" else pytest.skip)(reason)
    test_path = str(Path(__file__).with_name("at_the_table.py"))
    command = build_isolated_command(
        [sys.executable, "-m", "pytest", "-xq", "-p", "no:cacheprovider", test_path]
    )
    result = subprocess.run(command, cwd=ROOT, capture_output=True, text=True, timeout=900)
    assert result.returncode == 0, result.stdout + result.stderr
