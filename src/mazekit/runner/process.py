"""Other people's processes: started under caps, and ended with everything that they started.

The caps are watched, not set with `setrlimit`. Java, Node and the sanitizers reserve gigabytes that they
never touch, and would not start under a limit on address space; watching also works on every system.
"""

from __future__ import annotations

import math
import os
import signal
import subprocess
import sys
import tempfile
import threading
import time
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing, suppress
from dataclasses import dataclass, field
from itertools import islice, tee
from pathlib import Path
from queue import SimpleQueue
from typing import IO, Any, Self, TypeVar

import psutil

from mazekit._util.parallel import cores
from mazekit._util.signals import exit_on_termination
from mazekit.errors import MazeError
from mazekit.runner.exit_status import MAX_PROCESSES, MAX_STORED_MB, MEGABYTE, Cap, Limits, ProcessResult
from mazekit.runner.keyboard import Keyboard
from mazekit.runner.scratch import check_disk, folder_size

Task = TypeVar("Task")
Result = TypeVar("Result")
Conversation = Callable[[IO[bytes], IO[bytes]], None]  # is given the program's output, and its input

TICK = 0.025  # seconds between looks: a runaway takes about 100 MB in that time
RESCAN = 0.2  # seconds between searches for new descendants, each of which reads the whole process table
ERRORS_KEPT = 256_000  # bytes from the end of standard error: Java's longest stack trace fits
GRACE = 0.5  # seconds that a program has, once it is interrupted, to flush its output and say where it was
KEYSTROKE = 0.002  # seconds between looks at a program that has lines still to be typed to it
HEAP_SHARE = 0.75  # of the memory cap; the rest is for the Java machine itself
# Output is read as UTF-8, whatever the machine's locale.
PYTHON_UTF8 = {"PYTHONIOENCODING": "utf-8", "PYTHONUTF8": "1"}
JAVA_UTF8 = "-Dfile.encoding=UTF-8 -Dstdout.encoding=UTF-8 -Dstderr.encoding=UTF-8"


@dataclass(frozen=True)
class Launch:
    """A command and its surroundings. It starts in `folder`, which it may not fill without end."""

    words: Sequence[str]
    stdin: Path | None = None
    folder: Path | None = None
    typed: Sequence[str] = ()  # lines for standard input, in place of the file
    environment: Mapping[str, str] = field(default_factory=dict)  # variables to set
    isolated: bool = False  # whether it gets none of our own variables
    whole_stderr: bool = False


class Supervisor:
    """Runs processes, one for each worker. However its `with` block ends, none of them is left."""

    def __init__(self, workers: int | None = None) -> None:
        self.workers = workers or cores()
        self._pool = ThreadPoolExecutor(self.workers)
        self._watchdog = threading.Thread(target=self._watch, daemon=True)
        self._trees: set[ProcessTree] = set()
        self._lock = threading.Lock()
        self._closed = threading.Event()
        self._environment = dict(os.environ)
        self._marker = f"MAZEKIT_{os.urandom(6).hex().upper()}"  # a variable that every descendant inherits
        self._handlers: dict[signal.Signals, Any] = {}  # those that were replaced

    def __enter__(self) -> Self:
        if threading.current_thread() is threading.main_thread():
            self._handlers = exit_on_termination()  # or we would end without `__exit__`
            # A background job ignores interrupts, and its programs would inherit that, but not a handler.
            if signal.getsignal(signal.SIGINT) == signal.SIG_IGN:
                self._handlers[signal.SIGINT] = signal.signal(signal.SIGINT, lambda *_: None)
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
        for each, handler in self._handlers.items():
            signal.signal(each, handler)

    def map(self, work: Callable[[Task], Result], tasks: Iterable[Task]) -> Iterator[Result]:
        """`map`, on the workers."""
        return self._pool.map(work, tasks)

    def execute(self, launch: Launch, limits: Limits, converse: Conversation | None = None) -> ProcessResult:
        """Run a process to its end, or until `converse` has had enough of it."""
        tree = self._begin(launch, limits, piped=bool(converse))
        process = tree.process
        if converse and process.stdout and process.stdin:
            converse(process.stdout, process.stdin)
            process.stdin.close()
        tree.wait(RESCAN if converse else None)  # one that is crashing should be seen to
        return self._end(tree)

    def execute_all(self, launches: Iterable[Launch], limits: Limits) -> Iterator[tuple[int, ProcessResult]]:
        """Run many processes, and give the number and the result of each as it comes.

        The caller's thread starts them, and the workers only wait: threads that share such short work spend
        much of it in handing over the interpreter. While none has ended, `launches` is read ahead.
        """
        ended = SimpleQueue[tuple[int, ProcessTree]]()
        coming, ahead = tee(enumerate(launches))

        def await_end(number: int, tree: ProcessTree) -> None:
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
            result = self._end(tree)
            running += begin(1) - 1
            yield number, result

    def _begin(self, launch: Launch, limits: Limits, piped: bool = False) -> ProcessTree:
        # One at a time: a process that is starting holds every open file, and so would keep
        # another worker's fresh copy of a program from being run ("text file busy").
        with ExitStack() as stack, self._lock:
            if self._closed.is_set():
                raise InterruptedError
            # Files, unlike pipes, never fill up, and are not held open by a child that was left behind.
            output, errors = (stack.enter_context(tempfile.TemporaryFile("a+b", 0)) for _ in range(2))
            keyboard = stack.enter_context(closing(Keyboard(launch.typed))) if launch.typed else None
            file = launch.stdin or Path(os.devnull)
            stdin = keyboard.reader if keyboard else stack.enter_context(file.open("rb", 0))
            streams: tuple[Any, Any] = (subprocess.PIPE, subprocess.PIPE) if piped else (stdin, output)
            process = stack.enter_context(self._start(launch, limits, *streams, errors))
            tree = ProcessTree(process, launch, limits, (output, errors), keyboard, stack.pop_all())
            self._trees.add(tree)
        return tree

    def _end(self, tree: ProcessTree) -> ProcessResult:
        with self._lock:
            self._trees.remove(tree)
        with tree.resources:
            tree.kill()
            check_disk()
            return tree.result()

    def _start(
        self, launch: Launch, limits: Limits, stdin: Any, stdout: Any, stderr: Any
    ) -> subprocess.Popen[bytes]:
        given = {**({} if launch.isolated else self._environment), **PYTHON_UTF8, **launch.environment}
        # Java sizes its heap by the machine, and would pass the cap before it troubled to collect garbage.
        java = f"-Xmx{int(limits.memory * HEAP_SHARE)}m {JAVA_UTF8} {given.get('JAVA_TOOL_OPTIONS', '')}"
        name, *arguments = launch.words
        if launch.folder and name.startswith("./"):  # Windows would look for it in our folder
            name = str(launch.folder / name)
        try:
            return subprocess.Popen(
                [name, *arguments],
                bufsize=0,
                stdin=stdin,
                stdout=stdout,
                stderr=stderr,
                cwd=launch.folder,
                env={**given, "JAVA_TOOL_OPTIONS": java, self._marker: "1"},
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
                tree.enforce_limits()

    def _kill_strays(self) -> None:
        """End the daemons, which have left both their parent and its group, but still have our variable."""
        born = psutil.Process().create_time()
        for pid in psutil.pids():
            with suppress(psutil.Error, OSError):
                process = psutil.Process(pid)
                if process.create_time() >= born and self._marker in process.environ():
                    process.kill()


class ProcessTree:
    """A running process and its descendants."""

    def __init__(
        self,
        process: subprocess.Popen[bytes],
        launch: Launch,
        limits: Limits,
        streams: Sequence[IO[bytes]],
        keyboard: Keyboard | None,
        resources: ExitStack,
    ) -> None:
        self.process, self.launch, self.limits = process, launch, limits
        self.streams, self.keyboard = streams, keyboard
        self.resources = resources  # all that is to be closed after it
        self.began = time.monotonic()
        self.seconds: float | None = None  # that it ran, once it has been waited for
        self.status: int | None = None
        self.cap: Cap | None = None
        self._deadline = math.inf  # when it is killed
        self._members: list[psutil.Process] = []
        self._next_scan = self.began + TICK  # most programs are over by then, and cost no scan

    def wait(self, seconds: float | None = None) -> None:
        while self.keyboard and self.keyboard.lines and self.process.poll() is None:
            time.sleep(KEYSTROKE)
            if self.keyboard.all_is_read() and self._is_waiting():
                self.keyboard.type_line()
        with suppress(subprocess.TimeoutExpired):
            self.status = self.process.wait(seconds)
        self.seconds = time.monotonic() - self.began

    def result(self) -> ProcessResult:
        (output, errors), most = self.streams, int(self.limits.output * MEGABYTE)
        cap = self.cap or ("output" if self.printed() > most else None)
        stdout = _tail(output, ERRORS_KEPT if cap else most)
        stderr = _tail(errors, None if self.launch.whole_stderr else ERRORS_KEPT)
        return ProcessResult(stdout, stderr, self.status, self.seconds or 0, cap, self.limits)

    def enforce_limits(self) -> None:
        """Interrupt a program that has passed a limit, and kill it if that does not end it."""
        if self.seconds is None and not self.cap:
            self.cap = self._passed_cap()
            if self.cap:
                self._deadline = time.monotonic() + (self._interrupt() if self.cap == "time" else 0)
        if time.monotonic() >= self._deadline or self.process.poll() is not None:
            self.kill()

    def _interrupt(self) -> float:
        """Press Ctrl-C for the program, but not for a sandbox round it. Gives its last seconds."""
        self._scan()
        for member in self._members:
            with suppress(psutil.Error, ValueError):  # Windows has no such signal to send
                if member.name() != "bwrap":
                    member.send_signal(signal.SIGINT)
        return GRACE

    def _is_waiting(self) -> bool:
        """Whether no thread is at work, so that none is still in the middle of reading a line."""
        self._scan()
        with suppress(psutil.Error):
            threads = (psutil.Process(each.id) for member in self._members for each in member.threads())
            return all(thread.status() != psutil.STATUS_RUNNING for thread in threads)
        return sys.platform != "linux"  # where a thread has just ended; others cannot look at threads

    def _passed_cap(self) -> Cap | None:
        now, stored = time.monotonic(), 0
        if now - self.began > self.limits.seconds:
            return "time"
        if now > self._next_scan:
            self._next_scan = now + RESCAN
            self._scan()
            stored = folder_size(self.launch.folder) if self.launch.folder else 0
        if self.printed() > self.limits.output * MEGABYTE:
            return "output"
        if stored > MAX_STORED_MB * MEGABYTE:
            return "files"
        if len(self._members) > MAX_PROCESSES:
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


def _resident(process: psutil.Process) -> int:
    with suppress(psutil.Error):
        return process.memory_info().rss
    return 0


def _tail(file: IO[bytes], most: int | None) -> str:
    size = file.seek(0, os.SEEK_END)
    most = most or size
    file.seek(max(size - most, 0))
    return file.read(min(size, most)).decode(errors="replace")
