"""The protocol of the mms micromouse simulator: a command a line, and a reply to those that ask."""

from __future__ import annotations

import os
import select
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from difflib import get_close_matches
from functools import partial
from itertools import product
from typing import IO, TYPE_CHECKING

from mazekit._util.text import count
from mazekit.errors import MazeError
from mazekit.judge.verdict import Verdict
from mazekit.runner.cases import Case, naming_file
from mazekit.runner.mms.scoring import Scorer
from mazekit.runner.result import Run, unjudged, with_verdict
from mazekit.search.mouse import Mouse

if TYPE_CHECKING:
    from mazekit.model.maze import Maze
    from mazekit.model.trace import Trace
    from mazekit.runner.exit_status import ProcessResult
    from mazekit.runner.process import Conversation

# A mouse never stops if it makes more moves and turns than mapping the maze many times over would take,
# or if it stands still and only asks.
ACTIONS_A_ROOM, MIN_ACTIONS = 50, 2_000
IDLE_QUESTIONS = 100_000
MAX_LINE_LENGTH = 1 << 16
# A mouse that falls silent for so many seconds, after a line so much like a command, is waiting for a reply.
SILENCE, SIMILARITY = 1, 0.8

WALLS = {"Front": 0, "FrontRight": 45, "Right": 90, "BackRight": 135}
WALLS |= {"Back": 180, "BackLeft": 225, "Left": 270, "FrontLeft": 315}
TURNS = {"Right": 90, "Right90": 90, "Right45": 45, "Left": -90, "Left90": -90, "Left45": -45}
ACK, CRASH, TRUE, FALSE = b"ack\n", b"crash\n", b"true\n", b"false\n"


def race(case: Case, execute: Callable[[Conversation], ProcessResult]) -> Run:
    """Be the simulator to the mouse that `execute` starts."""
    with naming_file(case.name):
        simulator = Race(case.maze)
    process = execute(simulator.serve)
    simulator.timed_out = process.cap == "time"
    verdict, run = simulator.verdict(), unjudged(replace(case, maze=simulator.maze), process)
    if simulator.endless or simulator.mistyped:  # we hung up on it, so how it died says nothing
        run = replace(
            run, outcome="timed-out" if simulator.endless else "wrong", reason=verdict.reason, stderr=""
        )
    if run.outcome == "unreadable" or (
        verdict.ok and run.outcome != "crashed"
    ):  # many run on after they have won
        run = with_verdict(run, verdict)
    return replace(run, verdict=verdict, figures=simulator.figures(), race=simulator.trace())


class Race:
    """One mouse in one maze. It starts at the bottom left, facing north, and seeks the centre.

    >>> from mazekit import generate
    >>> race = Race(generate(4, 6, seed=1))
    >>> [race.reply(line) for line in (b"mazeWidth", b"wallLeft", b"setColor 0 0 r", b"getStat score")]
    [b'6\\n', b'true\\n', b'', b'2000\\n']
    """

    def __init__(self, maze: Maze) -> None:
        self.maze = _with_contest_ends(maze)
        self.mouse, self.scorer = Mouse(self.maze), Scorer()
        self._at_best, self._best_path = self.scorer, self.mouse.history[:0]
        self._actions_left = max(ACTIONS_A_ROOM * self.maze.open, MIN_ACTIONS)
        self._idle = 0
        self.timed_out = False
        self.mistyped = ""  # what is wrong with the line to which it awaited a reply
        rows, cols = maze.shape
        # The commands that paint the simulator's window have no reply, and are ignored as unknown ones are.
        self._plain: dict[bytes, Callable[[], bytes]] = {
            b"mazeWidth": lambda: b"%d\n" % cols,
            b"mazeHeight": lambda: b"%d\n" % rows,
            b"wasReset": lambda: FALSE,
            b"ackReset": self._reset,
            **{f"turn{name}".encode(): partial(self._turn, degrees) for name, degrees in TURNS.items()},
        }
        self._counted: dict[bytes, Callable[[int], bytes]] = {
            b"moveForward": self._move,
            b"moveForwardHalf": lambda halves: self._move(halves / 2),
            **{f"wall{name}".encode(): partial(self._wall, degrees) for name, degrees in WALLS.items()},
        }

    @property
    def endless(self) -> bool:
        """Whether the mouse was taken for one that never stops."""
        return self._actions_left <= 0 or self._idle >= IDLE_QUESTIONS

    def serve(self, commands: IO[bytes], replies: IO[bytes]) -> None:
        """Talk to a program through its two pipes, until it closes its output or proves endless."""
        source, sink, unfinished = commands.fileno(), replies.fileno(), b""
        while chunk := os.read(source, MAX_LINE_LENGTH):
            *lines, unfinished = (unfinished[:MAX_LINE_LENGTH] + chunk).split(b"\n")
            for line in lines:
                if reply := self.reply(line):
                    with suppress(OSError):  # a program may print its moves and leave without listening
                        os.write(sink, reply)
                    if self.endless:
                        return
            if lines and not reply and self._awaits_reply(lines[-1], source):
                return

    def _awaits_reply(self, line: bytes, source: int) -> bool:
        """Whether the program has stopped at a mistyped command. Other unknown lines are its own messages."""
        if line.startswith((b"set", b"clear")) or os.name == "nt":  # Windows cannot wait for a pipe
            return False
        typed = line[:40].decode(errors="replace").strip()
        known = {name.decode().lower(): name.decode() for name in [*self._plain, *self._counted, b"getStat"]}
        nearest = get_close_matches(typed.lower().rstrip("0123456789 "), known, 1, SIMILARITY)
        if nearest and not select.select([source], [], [], SILENCE)[0]:
            meant = known[nearest[0]]
            self.mistyped = f"it waits for a reply to the unknown command {typed!r} (the nearest is {meant})"
        return bool(self.mistyped)

    def reply(self, line: bytes) -> bytes:
        """Carry out a command, and give its reply: a line, or nothing."""
        match line.split():
            case [name] if name in self._plain:
                reply = self._plain[name]()
            case [name] if name in self._counted:
                reply = self._counted[name](1)
            case [name, number] if name in self._counted:
                reply = self._counted[name](_integer(number))
            case [b"getStat", name] if value := self.scorer.statistic(name.decode(errors="replace")):
                reply = f"{value}\n".encode()
            case _:
                return b""
        self._idle += 1
        return reply

    def figures(self) -> dict[str, float]:
        """The score, the one that the simulator's window would show, and the totals."""
        scorer = self._final_scorer()
        distance = scorer.total.distance
        whole = int(distance) if distance.is_integer() else distance
        scores = {"score": round(scorer.score, 2), "window_score": round(scorer.window_score, 2)}
        return scores | {"turns": scorer.total.turns, "distance": whole}

    def verdict(self) -> Verdict:
        """A pass, if the mouse has stopped at a goal at any time."""
        scorer, figures, mouse = self._final_scorer(), self.figures(), self.mouse
        tally = f"{figures['distance']:,} cells and {count(scorer.total.turns, 'turn')} in all"
        if scorer.crashes:
            tally += f", and {count(scorer.crashes, 'move')} into a wall"
        if scorer.best:
            reason = f"score {figures['score']:g} ({figures['window_score']:g} in the simulator's window): "
            reason += f"a best run of {scorer.best.distance:g} cells; {tally}"
            if self.endless or self.timed_out:
                reason += "; after that it never stops, and was ended"
            return Verdict("passed", reason, len(self._best_path) - 1, path=self._best_path)
        cause = self.mistyped or ("it never stops, and was ended" if self.endless else "it stops")
        reason = f"{cause} at {mouse.position} without reaching the goal {self.maze.goals[0]}: {tally}"
        return Verdict("wrong", reason, spot=mouse.position, path=mouse.history)

    def trace(self) -> Trace:
        """Every move from room to room, and then the best run."""
        trace = self.mouse.solution().trace
        assert trace
        return replace(trace, path=self._best_path, status="solved" if self.scorer.best else "gave-up")

    def _final_scorer(self) -> Scorer:
        """What an endless mouse did after its best run depends only on when it was ended, and is left out."""
        return self._at_best if self.endless or self.timed_out else self.scorer

    def _wall(self, degrees: int, half_steps: int) -> bytes:
        return TRUE if self.mouse.wall(degrees, max(half_steps, 1) / 2) else FALSE

    def _turn(self, degrees: int) -> bytes:
        self.mouse.turn_right(degrees)
        self.scorer.turn()
        self._stop()
        return ACK

    def _move(self, cells: float) -> bytes:
        if cells <= 0 or self.mouse.wall_front():
            self.scorer.crashes += 1
            return CRASH
        if self._room() == self.maze.start:
            self.scorer.begin_run()
        self.scorer.drive(cells)  # as in mms, a move that ends in a crash counts in full
        arrived = self.mouse.forward(cells)
        self.scorer.crashes += not arrived
        self._stop()
        return ACK if arrived else CRASH

    def _reset(self) -> bytes:
        self.mouse.reset()
        self.scorer.reset()
        return ACK

    def _stop(self) -> None:
        """A run ends only where a move or a turn does: driving through the centre is not enough."""
        self._actions_left, self._idle = self._actions_left - 1, 0
        room = self._room()
        if room in self.maze.goals:
            if self.scorer.finish_run():
                path = self.mouse.history
                last_start = (path == self.maze.start).all(axis=1).nonzero()[0][-1]
                self._at_best, self._best_path = replace(self.scorer), path[last_start:]
        elif room == self.maze.start:
            self.scorer.running = False

    def _room(self) -> tuple[int, int]:
        """Where mms takes the mouse to be: a doorway belongs to the room north or east of it."""
        (row, col), doorway = self.mouse.position, self.mouse.doorway
        return row - (doorway == "N"), col + (doorway == "E")


def _with_contest_ends(maze: Maze) -> Maze:
    """The ends that a program for mms assumes. A maze that agrees about the start keeps its own goals."""
    if maze.layout.name != "square" or not maze.layout.on_grid:
        raise MazeError(
            f"a micromouse needs square rooms with thin walls, and this maze has {maze.layout}: "
            "make one with `mazekit generate 16 16 --ends centre -o maze.num`"
        )
    rows, cols = maze.shape
    start, centre = (rows - 1, 0), list(product([(rows - 1) // 2, rows // 2], [(cols - 1) // 2, cols // 2]))
    return maze.with_ends(start, maze.goals if maze.goals and maze.start in (start, None) else centre)


def _integer(word: bytes) -> int:
    """As Qt reads one: 0 unless it is a number that fits in 32 bits."""
    with suppress(ValueError):
        if abs(number := int(word)) < 2**31:
            return number
    return 0
