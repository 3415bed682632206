"""A static file server with the headers for caching and for sandboxed frames."""

from contextlib import suppress
from functools import partial
from http import HTTPStatus
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path


class SiteHandler(SimpleHTTPRequestHandler):
    # These are explicit because the system's own table may be missing or wrong, as on Windows.
    extensions_map = {  # noqa: RUF012
        ".css": "text/css; charset=utf-8",
        ".html": "text/html; charset=utf-8",
        ".js": "text/javascript; charset=utf-8",
        ".png": "image/png",
        ".py": "text/plain; charset=utf-8",
        ".svg": "image/svg+xml",
        ".txt": "text/plain; charset=utf-8",
        ".wasm": "application/wasm",
        ".webmanifest": "application/manifest+json",
        ".woff2": "font/woff2",
    }

    def send_response(self, code: int, message: str | None = None) -> None:
        super().send_response(code, message)
        # A sandboxed frame has no origin, so even its own files are cross-origin to it.
        self.send_header("Access-Control-Allow-Origin", "*")
        is_immutable = code < HTTPStatus.BAD_REQUEST and "/assets/" in self.path
        self.send_header(
            "Cache-Control", "max-age=31536000, immutable" if is_immutable else "no-cache"
        )

    def handle(self) -> None:
        with suppress(ConnectionError):  # a tab closed in mid-download
            super().handle()

    def log_message(self, format: str, *args: object) -> None:
        """Log no requests, so that the printed address stays visible."""


class SiteServer(ThreadingHTTPServer):
    request_queue_size = 64  # a browser opens more connections at once than the default 5

    def __init__(
        self, site: Path, host: str, port: int, handler: type[SiteHandler] = SiteHandler
    ) -> None:
        super().__init__((host, port), partial(handler, directory=str(site)))
