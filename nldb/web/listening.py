"""Running the server on a socket that is opened first, so that a failure is one clear line."""

from __future__ import annotations

import socket
from contextlib import suppress

import uvicorn
from fastapi import FastAPI

from nldb.errors import UsageError

SECONDS_TO_FINISH = 5


def listen(host: str, port: int) -> socket.socket:
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        return socket.create_server((host, port), family=family)
    except OSError as error:
        cause = str(error.strerror).partition(" (while")[0]
        raise UsageError(
            f"Cannot listen on {host}, port {port}: {cause}. Try another --host or --port."
        ) from None


def url_of(listener: socket.socket) -> str:
    host, port = listener.getsockname()[:2]
    return f"http://[{host}]:{port}/" if ":" in host else f"http://{host}:{port}/"


def run(app: FastAPI, listener: socket.socket) -> None:
    """Requests are not logged: their addresses hold what people type."""
    config = uvicorn.Config(
        app, log_level="warning", ws="none", timeout_graceful_shutdown=SECONDS_TO_FINISH
    )
    with suppress(KeyboardInterrupt):
        uvicorn.Server(config).run([listener])
