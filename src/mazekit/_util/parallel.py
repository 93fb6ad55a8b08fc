"""Many tasks, on every core or on a Dask cluster, with the results in order and few held at a time."""

from __future__ import annotations

import os
import pickle
import signal
import sys
import time
from collections import deque
from collections.abc import Callable, Generator, Iterable, Iterator
from contextlib import ExitStack, closing, contextmanager, suppress
from functools import partial
from itertools import chain
from typing import IO, TYPE_CHECKING, Any, NamedTuple, TypeVar

from mazekit.errors import MazeError

if TYPE_CHECKING:
    from concurrent.futures import Future

Task = TypeVar("Task")
Result = TypeVar("Result")
# A function that starts a task, and gives a function that waits for its result; and the number of workers.
Pool = tuple[Callable[..., Callable[[], Any]], int]

START_UP = 0.3  # seconds; about what starting the workers costs, so a job shorter than this goes without
TASKS_A_WORKER = 2  # in hand at a time: one to work on, and one ready
SCHEDULER_WAIT, WORKER_WAIT = 10, 30  # seconds; a cluster's workers may still be starting


def cores() -> int:
    """How many cores this process may use, which can be fewer than the machine has."""
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


class Workers(NamedTuple):
    """Who does the work: so many processes, a Dask scheduler's workers, or by default one a core."""

    workers: int | None = None
    cluster: str | None = None

    def map(
        self, work: Callable[[Task], Result], tasks: Iterable[Task]
    ) -> closing[Generator[Result, None, None]]:
        """The results in order, for a `with` block, at whose end the workers stop."""
        return closing(self._results(work, iter(tasks)))

    def _results(
        self, work: Callable[[Task], Result], tasks: Iterator[Task]
    ) -> Generator[Result, None, None]:
        count, began = self.workers or cores(), time.monotonic()
        for task in tasks:
            worth_it = self.workers or time.monotonic() - began > START_UP
            if self.cluster or (count > 1 and worth_it):
                with _dask(self.cluster) if self.cluster else _processes(count) as pool:
                    yield from _in_order(pool, work, chain([task], tasks))
                return
            yield work(task)


def _in_order(pool: Pool, work: Callable[[Task], Result], tasks: Iterable[Task]) -> Iterator[Result]:
    submit, width = pool
    pending: deque[Callable[[], Result]] = deque()
    for task in tasks:
        pending.append(submit(work, task))
        if len(pending) > TASKS_A_WORKER * width:
            yield pending.popleft()()
    while pending:
        yield pending.popleft()()


@contextmanager
def _processes(count: int) -> Iterator[Pool]:
    """Workers with pipes of their own. The standard pools and loky share one, and hang if it breaks."""
    import subprocess
    from concurrent.futures import ThreadPoolExecutor
    from queue import SimpleQueue

    idle = SimpleQueue[Any]()

    def delegate(work: Callable[[Any], Any], task: Any) -> Any:
        worker = idle.get()
        try:
            _send((work, task), worker.stdin)
            result, error = pickle.load(worker.stdout)
        except (EOFError, OSError, ValueError, pickle.UnpicklingError):  # ValueError: its pipe is closed
            raise MazeError("a worker died, perhaps for want of memory: use one worker") from None
        finally:
            idle.put(worker)
        if error:
            raise error
        return result

    def stop(worker: subprocess.Popen[bytes]) -> None:
        worker.kill()
        worker.wait()
        assert worker.stdin
        with suppress(OSError):  # a task that was half sent cannot be flushed
            worker.stdin.close()

    with ThreadPoolExecutor(count) as threads, ExitStack() as stack:
        for _ in range(count):
            worker = subprocess.Popen(
                [sys.executable, "-P", "-m", __name__],
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                env=os.environ | {"PYTHONPATH": os.pathsep.join(sys.path)},
                start_new_session=True,  # Ctrl-C is this process's to answer
            )
            stack.callback(stop, worker)
            idle.put(worker)
        yield lambda work, task: threads.submit(delegate, work, task).result, count


def _send(message: object, pipe: IO[bytes]) -> None:
    pickle.dump(message, pipe, pickle.HIGHEST_PROTOCOL)
    pipe.flush()


def _serve() -> None:
    """A worker's life: it answers tasks until its pipes close."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    with suppress(EOFError, OSError, pickle.UnpicklingError):
        while True:
            work, task = pickle.load(sys.stdin.buffer)
            try:
                outcome: tuple[Any, Exception | None] = work(task), None
            except Exception as error:
                outcome = None, error
            _send(outcome, sys.stdout.buffer)
    os._exit(0)  # an ordinary exit would complain of the closed pipe


@contextmanager
def _dask(address: str) -> Iterator[Pool]:
    try:
        from distributed import Client
    except ImportError:
        raise MazeError("--cluster needs Dask, the extra `cluster`: pip install distributed") from None
    import logging
    from concurrent.futures import wait

    # These log each failure with a traceback.
    for name in "distributed", "distributed.client", "tornado.application":
        logging.getLogger(name).setLevel(logging.CRITICAL)
    try:
        client = Client(address, timeout=SCHEDULER_WAIT)
    except (OSError, ValueError) as error:
        raise MazeError(
            f"no Dask scheduler answers at {address} ({error}): start one with `dask scheduler`"
        ) from error

    def result_of(future: Future[Any]) -> Any:
        """Dask never ends a future that was made just as the scheduler died, so look at the client too."""
        while not wait([future], timeout=1).done:
            if client.status != "running":
                raise ConnectionError("the scheduler has gone")
        return future.result()

    with client:
        try:
            client.wait_for_workers(1, timeout=WORKER_WAIT)
            submit, width = client.get_executor(pure=False).submit, sum(client.nthreads().values())
            yield lambda work, task: partial(result_of, submit(work, task)), width
        except (MazeError, MemoryError):
            raise
        except Exception as error:  # Dask has a dozen errors for this, and no class in common
            raise MazeError(
                f"the cluster failed ({error!r}): see that the scheduler and "
                "a `dask worker` are running, and that each has this version of mazekit"
            ) from error


if __name__ == "__main__":
    _serve()
