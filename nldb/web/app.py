"""The ASGI application: the API, the page, and the limits around both."""

from __future__ import annotations

import mimetypes
from collections.abc import Iterable
from importlib.metadata import version
from pathlib import Path

from fastapi import Depends, FastAPI, Request
from fastapi.exceptions import RequestValidationError
from fastapi.responses import FileResponse, JSONResponse
from fastapi.security import HTTPBearer
from fastapi.staticfiles import StaticFiles
from starlette.middleware.body_limit import RequestBodyLimitMiddleware

from nldb.database import Database
from nldb.errors import Error, QueryTimeoutError
from nldb.web.api import api_router
from nldb.web.conversations import Conversations
from nldb.web.guard import Guard
from nldb.web.permalinks import Permalinks, StaleLinkError, stored_key

LARGEST_BODY = 16_384  # bytes: the longest question, with every character escaped, is under half
_STATUSES: dict[type[Error], int] = {QueryTimeoutError: 504, StaleLinkError: 409}
_STATIC = Path(__file__).with_name("static")
_MEDIA_TYPES = {
    ".css": "text/css",
    ".html": "text/html",
    ".js": "text/javascript",
    ".svg": "image/svg+xml",
}


def create_app(
    database: Database,
    *,
    token: str | None = None,
    host_names: Iterable[str] = (),
    conversations: Conversations | None = None,
) -> FastAPI:
    """It answers to loopback names, to `host_names` and, given a token, to any IP address."""
    # FastAPI's own documentation pages load their scripts from the internet.
    app = FastAPI(title="nldb", version=version("nldb"), docs_url=None, redoc_url=None)
    # This only puts the token in the OpenAPI description. The guard is what checks it.
    described = [Depends(HTTPBearer(auto_error=False))] if token else []
    permalinks = Permalinks(database, stored_key())
    router = api_router(database, conversations or Conversations(database), permalinks)
    app.include_router(router, dependencies=described)
    # Windows may have other types on record, and browsers refuse a module sent as plain text.
    for suffix, media_type in _MEDIA_TYPES.items():
        mimetypes.add_type(media_type, suffix)
    app.mount("/static", StaticFiles(directory=_STATIC))

    @app.get("/", include_in_schema=False)
    def page() -> FileResponse:
        return FileResponse(_STATIC / "index.html")

    @app.exception_handler(Error)
    def failed(_: Request, error: Error) -> JSONResponse:
        return JSONResponse({"detail": str(error)}, _STATUSES.get(type(error), 500))

    @app.exception_handler(RequestValidationError)
    def malformed(_: Request, error: RequestValidationError) -> JSONResponse:
        faults = (f"{'.'.join(map(str, f['loc']))}: {f['msg']}" for f in error.errors())
        return JSONResponse({"detail": "; ".join(faults)}, 422)

    app.add_middleware(RequestBodyLimitMiddleware, max_body_size=LARGEST_BODY)
    app.add_middleware(Guard, token=token, host_names=host_names)
    return app
