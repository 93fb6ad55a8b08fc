"""Many tasks, on every core or on a Dask cluster, with the results in order and few held at a time."""

from __future__ import annotations

import os
import signal
import time
from collections import deque
from collections.abc import Callable, Generator, Iterable, Iterator
from contextlib import contextmanager
from itertools import chain
from typing import TYPE_CHECKING, TypeVar

from mazekit.errors import MazeError

if TYPE_CHECKING:
    from concurrent.futures import Executor, Future

Task = TypeVar("Task")
Result = TypeVar("Result")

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
            with _dask(cluster) if cluster else _processes(count) as (executor, width):
                pending: deque[Future[Result]] = deque()
                for each in chain([task], tasks):
                    pending.append(executor.submit(work, each))
                    if len(pending) > 2 * width:
                        yield pending.popleft().result()
                while pending:
                    yield pending.popleft().result()
            return
        yield work(task)


@contextmanager
def _processes(count: int) -> Iterator[tuple[Executor, int]]:
    import multiprocessing
    from concurrent.futures.process import BrokenProcessPool, ProcessPoolExecutor

    others = set(multiprocessing.active_children())
    with ProcessPoolExecutor(count, multiprocessing.get_context("spawn")) as executor:
        try:
            # The workers start now, and inherit a deafness to Ctrl-C, which is this process's to answer.
            handler = signal.signal(signal.SIGINT, signal.SIG_IGN)
            for _ in range(count):
                executor.submit(signal.signal, signal.SIGINT, signal.SIG_IGN)
            signal.signal(signal.SIGINT, handler)
            yield executor, count
        except BaseException as error:
            for worker in set(multiprocessing.active_children()) - others:
                worker.kill()
            if isinstance(error, BrokenProcessPool):
                raise MazeError("a worker died, perhaps for want of memory: try --workers 1") from error
            raise


@contextmanager
def _dask(address: str) -> Iterator[tuple[Executor, int]]:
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
            yield client.get_executor(pure=False), sum(client.nthreads().values())
        except (TimeoutError, KilledWorker) as error:
            raise MazeError(
                f"the cluster has no working worker ({error}): start one with `dask worker`"
            ) from error
