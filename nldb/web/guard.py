"""Who may talk to the server: the Host, origin and token of each request."""

from __future__ import annotations

import hmac
import ipaddress
import re
from collections.abc import Iterable

from starlette.datastructures import Headers, MutableHeaders
from starlette.responses import JSONResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send

_HOST = re.compile(r"(?:\[(?P<address>[0-9a-f:.]+)\]|(?P<name>[\w.-]+))(?::\d+)?")
_RESPONSE_HEADERS = {
    "Content-Security-Policy": (
        "default-src 'self'; img-src 'self' data:; style-src-attr 'unsafe-inline';"
        " base-uri 'none'; form-action 'none'; frame-ancestors 'none'"
    ),
    "Cross-Origin-Resource-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "same-origin",
    "Cache-Control": "no-store",
}


def is_loopback(host: str) -> bool:
    address = _address(host)
    return address.is_loopback if address else host.lower() == "localhost"


def _address(host: str) -> ipaddress.IPv4Address | ipaddress.IPv6Address | None:
    try:
        return ipaddress.ip_address(host)
    except ValueError:
        return None


class Guard:
    """Middleware. The page and its files hold no data, so they need no token."""

    def __init__(self, app: ASGIApp, token: str | None, host_names: Iterable[str]) -> None:
        self.app, self.token = app, token
        self.host_names = {name.lower() for name in host_names}

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                MutableHeaders(scope=message).update(_RESPONSE_HEADERS)
            await send(message)

        refusal = self._refusal(scope) if scope["type"] == "http" else None
        await (refusal or self.app)(scope, receive, send_with_headers)

    def _refusal(self, scope: Scope) -> JSONResponse | None:
        headers = Headers(scope=scope)
        if not self._is_own_host(headers.get("host", "")):
            detail = "This server does not answer to that name. Add it with --allow-host."
            return JSONResponse({"detail": detail}, 400)
        path = scope["path"].removeprefix(scope.get("root_path", ""))
        if path in ("", "/", "/openapi.json") or path.startswith("/static/"):
            return None
        if _is_cross_origin(headers):
            return JSONResponse({"detail": "Pages from other origins may not call this API."}, 403)
        if self.token and not _bears(headers, self.token):
            detail = "The access token is missing or wrong."
            return JSONResponse({"detail": detail}, 401, {"WWW-Authenticate": "Bearer"})
        return None

    def _is_own_host(self, header: str) -> bool:
        """A stranger can point a name of their own at this machine, but not an address."""
        found = _HOST.fullmatch(header.lower())
        if not found:
            return False
        host = found["address"] or found["name"]
        return is_loopback(host) or host in self.host_names or bool(self.token and _address(host))


def _is_cross_origin(headers: Headers) -> bool:
    if site := headers.get("sec-fetch-site"):
        return site not in ("same-origin", "none")
    origin = headers.get("origin")
    return origin is not None and origin.partition("://")[2].lower() != headers["host"].lower()


def _bears(headers: Headers, token: str) -> bool:
    scheme, _, given = headers.get("authorization", "").partition(" ")
    return scheme.lower() == "bearer" and hmac.compare_digest(given.encode(), token.encode())
