"""The `readyroom` command."""

import argparse
import errno
import sys
from contextlib import suppress
from pathlib import Path

from .export import ExportConflictError, export
from .server import SiteServer

PACKAGED_SITE = Path(__file__).parent / "site"


def parse_port(text: str) -> int:
    if not text.isdecimal() or int(text) > 65535:
        raise argparse.ArgumentTypeError(f"a port is a number from 0 to 65535, not {text}")
    return int(text)


def create_parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(prog="readyroom", description="Serve or export Ready Room.")
    commands = parser.add_subparsers(dest="command", required=True)
    serve_parser = commands.add_parser("serve", help="serve the app and print its address")
    serve_parser.add_argument("--port", type=parse_port, default=8000, help="default: 8000")
    serve_parser.add_argument(
        "--host", default="127.0.0.1", help="0.0.0.0 lets other devices in (default: 127.0.0.1)"
    )
    export_parser = commands.add_parser(
        "export", help="copy the site into a folder, for any web host"
    )
    export_parser.add_argument("output_directory", type=Path, metavar="DIR")
    return parser


def serve(site: Path, host: str, port: int) -> None:
    try:
        server = SiteServer(site, host, port)
    except OSError as error:
        if error.errno == errno.EADDRINUSE:
            sys.exit(f"Port {port} is already in use. Choose another with --port.")
        sys.exit(f"Cannot listen on {host}, port {port}: {error.strerror}.")
    print(f"Ready Room is at http://{host}:{server.server_port}/ (Ctrl+C stops it)", flush=True)
    with server, suppress(KeyboardInterrupt):
        server.serve_forever()


def main(arguments: list[str] | None = None, site: Path = PACKAGED_SITE) -> None:
    options = create_parser().parse_args(arguments)
    if options.command == "serve":
        serve(site, options.host, options.port)
        return
    try:
        export(site, options.output_directory)
    except ExportConflictError as conflict:
        sys.exit(str(conflict))
    except OSError as error:
        sys.exit(f"Cannot write to {options.output_directory}: {error.strerror}.")
    print(f"Exported to {options.output_directory}. Put that folder on any static web host.")
