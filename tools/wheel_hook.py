"""Builds the site while the wheel is built, so that whoever installs the wheel needs no Node."""

import shutil
import subprocess
import sys
import tempfile
from pathlib import Path
from typing import Any

from hatchling.builders.hooks.plugin.interface import BuildHookInterface


class SiteHook(BuildHookInterface):  # type: ignore[type-arg]
    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        npm = shutil.which("npm")
        if not npm:
            sys.exit("Building Ready Room from source needs Node 26 or later. A wheel does not.")
        if not Path(self.root, "node_modules").exists():
            subprocess.run([npm, "ci"], cwd=self.root, check=True)
        self.site = tempfile.TemporaryDirectory()
        command = [sys.executable, "-m", "tools.build", "--out", self.site.name]
        subprocess.run(command, cwd=self.root, check=True)
        build_data["force_include"][self.site.name] = "readyroom/site"

    def finalize(self, version: str, build_data: dict[str, Any], artifact_path: str) -> None:
        self.site.cleanup()
