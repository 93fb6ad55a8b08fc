"""Who may ask: only this computer's browser, at the address that was printed, from the studio's own page."""

import secrets

from starlette.datastructures import MutableHeaders
from starlette.requests import HTTPConnection
from starlette.responses import PlainTextResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send

LOOPBACK = "127.0.0.1"
HEADERS = {
    "Content-Security-Policy": "default-src 'self'; img-src 'self' blob:; base-uri 'none'; "
    "form-action 'none'; frame-ancestors 'none'",
    "Cache-Control": "no-store",
    "Cross-Origin-Resource-Policy": "same-origin",
    "Referrer-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
}


class Guard:
    """Lets a request through to `app` only if its Host, its Origin and its token are right.

    The page's own address has the token in its query; all that the page loads has it first in the path.
    A cookie would be sent to every other server on this computer too.
    """

    def __init__(self, app: ASGIApp, token: str, port: int) -> None:
        self.app, self.token = app, token
        self.hosts = {f"{name}:{port}" for name in (LOOPBACK, "localhost")}

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def send_guarded(message: Message) -> None:
            if message["type"] == "http.response.start":
                MutableHeaders(scope=message).update(HEADERS)
            await send(message)

        refusal_reason = self.refusal_reason(HTTPConnection(scope))
        app = PlainTextResponse(refusal_reason, 403) if refusal_reason else self.app
        await app(scope, receive, send_guarded)

    def refusal_reason(self, request: HTTPConnection) -> str:
        host = request.headers.get("host")
        if host not in self.hosts:  # another site's name, made to point at this computer
            return "The studio answers only at the address that it printed."
        if request.headers.get("origin") not in (None, f"http://{host}"):
            return "The studio answers only its own page."
        given = request.scope["path"].lstrip("/").partition("/")[0] or request.query_params.get("token", "")
        if not secrets.compare_digest(given.encode(errors="replace"), self.token.encode()):
            return "Open the whole address that mazekit studio printed: it has a new token at each start."
        return ""
