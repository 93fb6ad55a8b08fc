"""The studio's server. It hands each job to a worker process, which can be stopped and may crash alone."""

from __future__ import annotations

import os
import secrets
import socket
from pathlib import Path
from string import Template

import anyio
import uvicorn
from anyio import to_process
from starlette.applications import Starlette
from starlette.requests import ClientDisconnect, Request
from starlette.responses import HTMLResponse, JSONResponse, Response
from starlette.routing import Route

from mazekit.errors import MazeError
from mazekit.studio import jobs
from mazekit.studio.guard import LOOPBACK, Guard
from mazekit.studio.limits import MAX_BYTES, MAX_SECONDS
from mazekit.viewers.wire import pack

USUAL_PORT = 8642  # a browser keeps its mazes for one port, so it is the same each time if that is free
WORKERS = 8  # jobs at once; more wait their turn
MAX_REQUEST = 2 * MAX_BYTES  # a photo may come with the maze that was read from it
PACKAGE = Path(__file__).parent.parent
KINDS = {".js": "text/javascript", ".css": "text/css", ".svg": "image/svg+xml"}
BINARY = "application/octet-stream"


class Studio:
    """A server that is listening, on loopback. `first` is what its page should begin by showing."""

    def __init__(self, port: int | None = None, first: object = None) -> None:
        self.listener, self.token = _listen(port), secrets.token_urlsafe(24)
        self.port: int = self.listener.getsockname()[1]
        self.address = f"http://{LOOPBACK}:{self.port}/?token={self.token}"
        self._first = pack(first or {})
        self._workers = anyio.CapacityLimiter(WORKERS)
        # Read now, so that a request only ever picks from this table.
        self._files = {
            path.relative_to(PACKAGE).as_posix(): (path.read_bytes(), KINDS[path.suffix])
            for path in PACKAGE.glob("*/web/*")
            if path.suffix in KINDS
        }
        index = (PACKAGE / "studio/web/index.html").read_text("utf-8")
        self._index = Template(index).substitute(token=self.token)

    def serve(self) -> None:
        """Answer requests until the process is told to stop."""
        # Workers start as `python -m`, which would otherwise import from the folder that the user is in.
        os.environ["PYTHONSAFEPATH"] = "1"
        routes = [
            Route("/", lambda _: HTMLResponse(self._index)),
            Route("/{token}/pulse", lambda _: Response()),
            Route(
                "/{token}/jobs/first", lambda _: Response(self._first, media_type=BINARY), methods=["POST"]
            ),
            Route("/{token}/jobs/{job}", self._job, methods=["POST"]),
            Route("/{token}/{name:path}", self._file),
        ]
        app = Guard(Starlette(routes=routes), self.token, self.port)
        config = uvicorn.Config(
            app, log_level="critical", lifespan="off", ws="none", timeout_graceful_shutdown=1
        )
        uvicorn.Server(config).run([self.listener])

    async def _file(self, request: Request) -> Response:
        if request.path_params["name"] not in self._files:
            return _refusal(404, "The studio has no such file.")
        content, kind = self._files[request.path_params["name"]]
        return Response(content, media_type=kind)

    async def _job(self, request: Request) -> Response:
        job, length = request.path_params["job"], request.headers.get("content-length")
        if job not in jobs.JOBS:
            return _refusal(404, "The studio has no such job.")
        if length is None or "transfer-encoding" in request.headers:
            return _refusal(411, "A request must state its length.")
        if int(length) > MAX_REQUEST:
            return _refusal(413, f"That is too large: the studio takes files of up to {MAX_BYTES:,} bytes.")
        response = _refusal(
            504, f"That took over {MAX_SECONDS} seconds, and was stopped. Try a smaller maze."
        )
        async with anyio.create_task_group() as tasks:
            tasks.cancel_scope.deadline = anyio.current_time() + MAX_SECONDS
            try:
                message = await request.body()
                tasks.start_soon(_cancel_on_leaving, request, tasks.cancel_scope)
                done, answer = await to_process.run_sync(
                    jobs.run, job, message, cancellable=True, limiter=self._workers
                )
                response = Response(
                    answer, 200 if done else 400, media_type=BINARY if done else "application/json"
                )
            except (anyio.BrokenWorkerProcess, ClientDisconnect):
                response = _refusal(500, "That job broke off. The file may be damaged, or memory short.")
            tasks.cancel_scope.cancel()
        return response


async def _cancel_on_leaving(request: Request, work: anyio.CancelScope) -> None:
    """Once the body has been read, all that can still arrive is the news that the browser has left."""
    await request.receive()
    work.cancel()


def _refusal(status: int, cause: str) -> Response:
    return JSONResponse({"cause": cause}, status)


def _listen(port: int | None) -> socket.socket:
    try:
        listener = socket.create_server((LOOPBACK, USUAL_PORT if port is None else port))
    except OSError as error:
        if port is None:
            return _listen(0)
        cause = os.strerror(error.errno or 0).lower()
        raise MazeError(f"cannot listen on port {port}: {cause}; choose another, or 0 for any") from None
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)  # or a short answer waits 40 ms
    return listener
