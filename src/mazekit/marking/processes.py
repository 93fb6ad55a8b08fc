"""Other people's processes: started under caps, and ended with everything that they started.

The caps are watched, not set with `setrlimit`. Java, Node and the sanitizers reserve gigabytes that they
never touch, and would not start under a limit on address space; watching also works on every system.
"""

from __future__ import annotations

import os
import signal
import subprocess
import sys
import tempfile
import threading
import time
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, suppress
from dataclasses import dataclass
from itertools import islice, tee
from pathlib import Path
from queue import SimpleQueue
from typing import IO, Any, Self, TypeVar

import psutil

from mazekit._util.parallel import cores
from mazekit.errors import MazeError
from mazekit.marking.endings import MEGABYTE, MOST_PROCESSES, MOST_STORED, Cap, Ending, Limits

Task = TypeVar("Task")
Result = TypeVar("Result")
Conversation = Callable[[IO[bytes], IO[bytes]], None]  # is given the program's output, and its input

TICK = 0.025  # seconds between looks: a runaway takes about 100 MB in that time
RESCAN = 0.2  # seconds between searches for new descendants, each of which reads the whole process table
ERRORS_KEPT = 256_000  # bytes from the end of standard error: Java's longest stack trace fits
BLOCK = 4096  # bytes that even an empty file takes
HEAP_SHARE = 0.75  # of the memory cap; the rest is for the Java machine itself
FAREWELLS = [getattr(signal, name) for name in ("SIGTERM", "SIGHUP") if hasattr(signal, name)]


@dataclass(frozen=True)
class Launch:
    """A command and its surroundings. It starts in `folder`, which it may not fill without end."""

    words: Sequence[str]
    stdin: Path | None = None
    folder: Path | None = None
    environment: Mapping[str, str] | None = None  # None for our own


class Supervisor:
    """Runs processes, one for each worker. However its `with` block ends, none of them is left."""

    def __init__(self, workers: int | None = None) -> None:
        self.workers = workers or cores()
        self._pool = ThreadPoolExecutor(self.workers)
        self._watchdog = threading.Thread(target=self._watch, daemon=True)
        self._trees: set[Tree] = set()
        self._lock = threading.Lock()
        self._closed = threading.Event()
        self._environment = dict(os.environ)
        self._badge = f"MAZEKIT_{os.urandom(6).hex().upper()}"  # a variable that every descendant inherits
        self._caught: list[signal.Signals] = []

    def __enter__(self) -> Self:
        if threading.current_thread() is threading.main_thread():
            self._caught = [each for each in FAREWELLS if signal.getsignal(each) == signal.SIG_DFL]
        for each in self._caught:
            signal.signal(each, lambda number, _: sys.exit(128 + number))  # so that `__exit__` runs
        self._watchdog.start()
        return self

    def __exit__(self, *_: object) -> None:
        with self._lock:
            self._closed.set()
            trees = list(self._trees)
        for tree in trees:
            tree.kill()
        self._kill_strays()
        self._pool.shutdown(cancel_futures=True)
        self._watchdog.join()
        for tree in self._trees:
            tree.resources.close()
        for each in self._caught:
            signal.signal(each, signal.SIG_DFL)

    def map(self, work: Callable[[Task], Result], tasks: Iterable[Task]) -> Iterator[Result]:
        """`map`, on the workers."""
        return self._pool.map(work, tasks)

    def execute(self, launch: Launch, limits: Limits, converse: Conversation | None = None) -> Ending:
        """Run a process to its end, or until `converse` has had enough of it."""
        tree = self._begin(launch, limits, piped=bool(converse))
        process = tree.process
        if converse and process.stdout and process.stdin:
            converse(process.stdout, process.stdin)
            process.stdin.close()
        tree.wait(RESCAN if converse else None)  # one that is crashing should be seen to
        return self._end(tree)

    def endings(self, launches: Iterable[Launch], limits: Limits) -> Iterator[tuple[int, Ending]]:
        """Run many processes, and give the number and the ending of each as it comes.

        The caller's thread starts them, and the workers only wait: threads that share such short work spend
        much of it in handing over the interpreter. While none has ended, `launches` is read ahead.
        """
        ended = SimpleQueue[tuple[int, Tree]]()
        coming, ahead = tee(enumerate(launches))

        def await_end(number: int, tree: Tree) -> None:
            tree.wait()
            ended.put((number, tree))

        def begin(count: int) -> int:
            batch = list(islice(coming, count))
            for number, launch in batch:
                self._pool.submit(await_end, number, self._begin(launch, limits))
            return len(batch)

        running = begin(self.workers)
        while running:
            while ended.empty() and next(ahead, None):
                pass
            number, tree = ended.get()
            ending = self._end(tree)
            running += begin(1) - 1
            yield number, ending

    def _begin(self, launch: Launch, limits: Limits, piped: bool = False) -> Tree:
        # One at a time: a process that is starting holds every open file, and so would keep
        # another worker's fresh copy of a program from being run ("text file busy").
        with ExitStack() as stack, self._lock:
            if self._closed.is_set():
                raise InterruptedError
            # Files, unlike pipes, never fill up, and are not held open by a child that was left behind.
            output, errors = (stack.enter_context(tempfile.TemporaryFile("a+b", 0)) for _ in range(2))
            stdin = stack.enter_context(launch.stdin.open("rb", 0)) if launch.stdin else subprocess.DEVNULL
            streams: tuple[Any, Any] = (subprocess.PIPE, subprocess.PIPE) if piped else (stdin, output)
            process = stack.enter_context(self._start(launch, limits, *streams, errors))
            tree = Tree(process, limits, (output, errors), launch.folder, stack.pop_all())
            self._trees.add(tree)
        return tree

    def _end(self, tree: Tree) -> Ending:
        with self._lock:
            self._trees.remove(tree)
        with tree.resources:
            tree.kill()
            return tree.ending()

    def _start(
        self, launch: Launch, limits: Limits, stdin: Any, stdout: Any, stderr: Any
    ) -> subprocess.Popen[bytes]:
        given = self._environment if launch.environment is None else launch.environment
        # Java sizes its heap by the machine, and would pass the cap before it troubled to collect garbage.
        java = f"-Xmx{int(limits.memory * HEAP_SHARE)}m {given.get('JAVA_TOOL_OPTIONS', '')}"
        try:
            return subprocess.Popen(
                launch.words,
                bufsize=0,
                stdin=stdin,
                stdout=stdout,
                stderr=stderr,
                cwd=launch.folder,
                env={**given, "JAVA_TOOL_OPTIONS": java, self._badge: "1"},
                start_new_session=True,
            )
        except OSError as error:
            raise MazeError(
                f"cannot start {launch.words[0]} ({error.strerror}): build it for this machine, "
                "or put its interpreter first"
            ) from error

    def _watch(self) -> None:
        while not self._closed.wait(TICK):
            with self._lock:
                trees = list(self._trees)
            for tree in trees:
                if tree.seconds is None:
                    tree.cap = tree.cap or tree.passed_cap()
                if tree.cap or tree.process.poll() is not None:
                    tree.kill()

    def _kill_strays(self) -> None:
        """End the daemons, which have left both their parent and its group, but still wear the badge."""
        born = psutil.Process().create_time()
        for pid in psutil.pids():
            with suppress(psutil.Error, OSError):
                process = psutil.Process(pid)
                if process.create_time() >= born and self._badge in process.environ():
                    process.kill()


class Tree:
    """A running process and its descendants."""

    def __init__(
        self,
        process: subprocess.Popen[bytes],
        limits: Limits,
        streams: Sequence[IO[bytes]],
        folder: Path | None,
        resources: ExitStack,
    ) -> None:
        self.process, self.limits, self.streams, self.folder = process, limits, streams, folder
        self.resources = resources  # all that is to be closed after it
        self.began = time.monotonic()
        self.seconds: float | None = None  # that it ran, once it has been waited for
        self.status: int | None = None
        self.cap: Cap | None = None
        self._members: list[psutil.Process] = []
        self._next_scan = self.began + TICK  # most programs are over by then, and cost no scan

    def wait(self, seconds: float | None = None) -> None:
        with suppress(subprocess.TimeoutExpired):
            self.status = self.process.wait(seconds)
        self.seconds = time.monotonic() - self.began

    def ending(self) -> Ending:
        (output, errors), most = self.streams, int(self.limits.output * MEGABYTE)
        cap = self.cap or ("output" if self.printed() > most else None)
        printed = _tail(output, ERRORS_KEPT if cap else most), _tail(errors, ERRORS_KEPT)
        return Ending(*printed, self.status, self.seconds or 0, cap, self.limits)

    def passed_cap(self) -> Cap | None:
        now, stored = time.monotonic(), 0
        if now - self.began > self.limits.seconds:
            return "time"
        if now > self._next_scan:
            self._next_scan = now + RESCAN
            self._scan()
            stored = folder_size(self.folder) if self.folder else 0
        if self.printed() > self.limits.output * MEGABYTE:
            return "output"
        if stored > MOST_STORED * MEGABYTE:
            return "files"
        if len(self._members) > MOST_PROCESSES:
            return "processes"
        return "memory" if sum(map(_resident, self._members)) > self.limits.memory * MEGABYTE else None

    def printed(self) -> int:
        with suppress(ValueError, OSError):  # the run has just ended, and its files are closed
            return sum(os.fstat(stream.fileno()).st_size for stream in self.streams)
        return 0

    def kill(self) -> None:
        self._scan()
        if sys.platform != "win32":
            with suppress(OSError):
                os.killpg(self.process.pid, signal.SIGKILL)
        for member in self._members:
            with suppress(psutil.Error):
                member.kill()

    def _scan(self) -> None:
        """Find the descendants. Those seen before are kept, as they may have been orphaned since."""
        if self.process.returncode is None:
            with suppress(psutil.Error):
                root = psutil.Process(self.process.pid)
                known = filter(psutil.Process.is_running, self._members)
                self._members = list({root, *root.children(recursive=True), *known})


def folder_size(folder: Path) -> int:
    """The bytes in a folder's files, each at least a block. It follows no link."""
    size = 0
    pending = [os.fspath(folder)]
    while pending:
        with suppress(OSError), os.scandir(pending.pop()) as entries:
            for entry in entries:
                size += max(entry.stat(follow_symlinks=False).st_size, BLOCK)
                if entry.is_dir(follow_symlinks=False):
                    pending.append(entry.path)
    return size


def _resident(process: psutil.Process) -> int:
    with suppress(psutil.Error):
        return process.memory_info().rss
    return 0


def _tail(file: IO[bytes], most: int) -> str:
    size = file.seek(0, os.SEEK_END)
    file.seek(max(size - most, 0))
    return file.read(min(size, most)).decode(errors="replace")
