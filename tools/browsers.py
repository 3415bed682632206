"""Chromium and a loopback web server, for the tests and the benchmarks.

`python -m tools.browsers` installs a Chromium if there is none.
"""

import os
import shutil
import subprocess
import sys
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from tools.cli.server import SiteHandler, SiteServer


def find_system_chromium() -> str | None:
    """Return the path of a Chromium on PATH, or None, for which Playwright uses its own."""
    names = ("chromium", "chromium-browser", "google-chrome")
    return next(filter(None, map(shutil.which, names)), None)


@contextmanager
def serve_directory(directory: Path, handler: type[SiteHandler] = SiteHandler) -> Iterator[str]:
    """Serve `directory` on a free loopback port, and yield its address."""
    with SiteServer(directory, "127.0.0.1", 0, handler) as server:
        threading.Thread(target=server.serve_forever, args=(0.02,), daemon=True).start()
        try:
            yield f"http://127.0.0.1:{server.server_port}/"
        finally:
            server.shutdown()


def install_chromium() -> None:
    if find_system_chromium():
        return
    if subprocess.run([sys.executable, "-m", "playwright", "install", "chromium"]).returncode == 0:
        return
    if not shutil.which("apt-get"):
        sys.exit("No browser could be installed. Put Chromium or Chrome on PATH and try again.")
    apt = ["apt-get"] if os.geteuid() == 0 else ["sudo", "apt-get"]
    subprocess.run([*apt, "update"], check=True)
    subprocess.run([*apt, "install", "-y", "--no-install-recommends", "chromium"], check=True)


if __name__ == "__main__":
    install_chromium()
