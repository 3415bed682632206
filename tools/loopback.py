"""Runs a shared table with no network but loopback, for the tests and the benchmark.

WebRTC tries every address that the machine has, so they run where `lo` is the only one.
"""

import os
import shutil
import socket
import subprocess
import tempfile
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path

from playwright.sync_api import Browser, BrowserContext, Playwright

from tools.browsers import find_system_chromium

_CHROMIUM_FLAGS = [
    "--allow-loopback-in-peer-connection",
    "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1, EXCLUDE localhost",
]
_RELAY_CONFIG = """\
storage:
  sqlalchemy.url: sqlite+aiosqlite:///relay.sqlite3
  validators: [nostr_relay.validators.is_signed]
verification:
  nip05_verification: disabled
gunicorn:
  bind: 127.0.0.1:{port}
  workers: 1
  loglevel: warning
"""


def is_isolated() -> bool:
    return [name for _, name in socket.if_nameindex()] == ["lo"]


def build_isolated_command(command: Sequence[str]) -> list[str]:
    """Return `command`, wrapped to run in a new network namespace that has only `lo`."""
    flags = "-n" if os.geteuid() == 0 else "-rn"
    script = 'PATH="$PATH:/usr/sbin:/sbin" ip link set lo up && exec "$@"'
    return ["unshare", flags, "sh", "-c", script, "sh", *command]


def find_missing_requirement() -> str:
    """Return why this machine cannot run an isolated table, or "" if it can."""
    if not shutil.which("nostr-relay"):
        return "A shared table needs nostr-relay on the PATH. See docs/table.md."
    try:
        result = subprocess.run(build_isolated_command(["true"]), capture_output=True, text=True)
    except OSError as error:
        return f"A loopback-only network namespace needs Linux's unshare: {error}"
    failure = f"A loopback-only network namespace could not be made: {result.stderr.strip()}"
    return failure if result.returncode else ""


def _check_isolated() -> None:
    if not is_isolated():
        raise RuntimeError("A shared table may run only where lo is the only network interface.")


@contextmanager
def run_relay() -> Iterator[str]:
    """Start a Nostr relay, and yield its address."""
    _check_isolated()
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    with tempfile.TemporaryDirectory() as directory:
        Path(directory, "relay.yaml").write_text(_RELAY_CONFIG.format(port=port), encoding="utf-8")
        command = ["nostr-relay", "-c", "relay.yaml", "serve", "--use-uvicorn"]
        with subprocess.Popen(
            command, cwd=directory, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL
        ) as process:
            try:
                while process.poll() is None:
                    with suppress(OSError), socket.create_connection(("127.0.0.1", port)):
                        break
                    time.sleep(0.1)
                else:
                    raise RuntimeError("The relay did not start.")
                yield f"ws://127.0.0.1:{port}"
            finally:
                process.kill()


def launch_chromium(playwright: Playwright, *flags: str) -> Browser:
    _check_isolated()
    args = [*_CHROMIUM_FLAGS, *flags]
    return playwright.chromium.launch(executable_path=find_system_chromium(), args=args)


def create_device_context(browser: Browser, width: int, height: int) -> BrowserContext:
    # Without the microphone, Chromium offers no loopback address.
    return browser.new_context(
        viewport={"width": width, "height": height},
        permissions=["microphone"],
        service_workers="block",
        reduced_motion="reduce",
    )
