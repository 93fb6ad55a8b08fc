"""Many tasks, on every core or on a Dask cluster, with the results in order and few held at a time."""

from __future__ import annotations

import os
import signal
import time
from collections import deque
from collections.abc import Callable, Generator, Iterable, Iterator
from contextlib import contextmanager, suppress
from itertools import chain
from typing import TYPE_CHECKING, Any, TypeVar

from mazekit.errors import MazeError

if TYPE_CHECKING:
    from concurrent.futures import Future

Task = TypeVar("Task")
Result = TypeVar("Result")
Submit = Callable[..., "Future[Any]"]

START_UP = 0.3  # seconds; about what starting the workers costs, so a job shorter than this goes without


def results(
    work: Callable[[Task], Result],
    tasks: Iterable[Task],
    workers: int | None = None,
    cluster: str | None = None,
) -> Generator[Result, None, None]:
    """`map(work, tasks)`, spread out. Close it to stop the workers."""
    tasks, began = iter(tasks), time.monotonic()
    count = workers or os.cpu_count() or 1
    for task in tasks:
        if cluster or (count > 1 and (workers or time.monotonic() - began > START_UP)):
            with _dask(cluster) if cluster else _processes(count) as (submit, width):
                pending: deque[Future[Result]] = deque()
                for each in chain([task], tasks):
                    pending.append(submit(work, each))
                    if len(pending) > 2 * width:
                        yield pending.popleft().result()
                while pending:
                    yield pending.popleft().result()
            return
        yield work(task)


@contextmanager
def _processes(count: int) -> Iterator[tuple[Submit, int]]:
    """Workers with a pipe each. The standard pools share one, and can hang if stopped in mid-write."""
    import multiprocessing
    from concurrent.futures import ThreadPoolExecutor
    from queue import SimpleQueue

    context, workers, idle = multiprocessing.get_context("spawn"), [], SimpleQueue[Any]()

    def delegate(work: Callable[[Any], Any], task: Any) -> Any:
        pipe = idle.get()
        try:
            pipe.send((work, task))
            result, error = pipe.recv()
        except (EOFError, OSError):
            raise MazeError("a worker died, perhaps for want of memory: try --workers 1") from None
        finally:
            idle.put(pipe)
        if error:
            raise error
        return result

    with ThreadPoolExecutor(count) as threads:
        try:
            handler = signal.signal(signal.SIGINT, signal.SIG_IGN)  # the workers inherit this as they start
            for _ in range(count):
                ours, theirs = context.Pipe()
                workers.append(context.Process(target=_serve, args=(theirs,), daemon=True))
                workers[-1].start()
                theirs.close()
                idle.put(ours)
            signal.signal(signal.SIGINT, handler)
            yield lambda work, task: threads.submit(delegate, work, task), count
        finally:
            for worker in workers:
                worker.kill()


def _serve(pipe: Any) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is the main process's to answer
    with suppress(EOFError, OSError):
        while True:
            work, task = pipe.recv()
            try:
                outcome: tuple[Any, Exception | None] = work(task), None
            except Exception as error:
                outcome = None, error
            pipe.send(outcome)


@contextmanager
def _dask(address: str) -> Iterator[tuple[Submit, int]]:
    try:
        from distributed import Client, KilledWorker
    except ImportError:
        raise MazeError("--cluster needs Dask, the extra `cluster`: pip install distributed") from None
    try:
        client = Client(address, timeout=10)
    except (OSError, ValueError) as error:
        raise MazeError(
            f"no Dask scheduler answers at {address} ({error}): start one with `dask scheduler`"
        ) from error
    with client:
        try:
            client.wait_for_workers(1, timeout=30)
            yield client.get_executor(pure=False).submit, sum(client.nthreads().values())
        except (TimeoutError, KilledWorker) as error:
            raise MazeError(
                f"the cluster has no working worker ({error}): start one with `dask worker`"
            ) from error
