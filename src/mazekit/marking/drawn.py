"""Routes drawn into a copy of the maze."""

from __future__ import annotations

import re
from collections.abc import Iterator
from dataclasses import replace
from typing import TYPE_CHECKING, Any

import numpy as np

from mazekit.marking.candidate import Candidate
from mazekit.marking.copies import BLANK, USUAL_MARKS, Copy, bare_rows, copies, lookalikes, unfolded
from mazekit.marking.labels import Role, heading_of, role_of
from mazekit.marking.rules import Rules, position
from mazekit.marking.trail import follow
from mazekit.model.cells import block_positions, require_ends
from mazekit.model.maze import Maze

if TYPE_CHECKING:
    from numpy.typing import NDArray


ARROWS = set("<>^vV←→↑↓")
NEVER_MARKS = set(" ~?0")  # floor, dead ends and the frontier
SELDOM_MARKS = set(".·_-xXV")  # as often floor or dead ends as a route
# Several of these may draw one route: its line, or its steps' numbers, of which long ones have private codes.
PENS = re.compile(r"[\w|/\\+*@─-╿\U000f0000-\U000fffff]")
WALL = 0  # in place of a symbol
FEWEST_FRAMES = 3  # two copies are rather the maze before and after
MOUSE_AND_ENDS = 3  # all that a frame with no trail may add to the maze


def drawings(rules: Rules, lines: list[str], mark: str | None) -> tuple[list[Candidate], list[str]]:
    """The routes that are drawn in some lines, and the lines without any copy of the maze."""
    maze = rules.maze
    if not maze.layout.on_grid:
        return [], lines
    rest = unfolded(maze, lines)
    found, logs = [], []
    for shown, frame in _views(maze):
        page = bare_rows(shown, rest)
        for copy in copies(shown, page.lines):
            heading = rest[page.numbers[copy.first - 1]] if copy.first else ""
            role = role_of(heading_of(heading))
            for number, row in page[copy.first : copy.first + len(copy.added)]:
                rest[number] = rest[number].removesuffix(row)
            if role is not Role.EXPECTED:
                logs.append(role is Role.LOG)
                found.append(copy._replace(added=np.pad(copy.added, frame, constant_values=BLANK)))
    if film := _film(maze, found):
        return [film], rest
    drawn = [_drawing(rules, copy.added, mark) for copy in found]
    drawn = [_as_log(each) if log else each for each, log in zip(drawn, logs, strict=True)]
    # Of a route that grows from one frame to the next, only the last frame and those that arrive count.
    return [each for each in drawn[:-1] if _arrives(maze, each)] + drawn[-1:], rest


def may_show_a_route(rules: Rules, lines: list[str]) -> bool:
    """Whether some lines, in a legend that nothing gives away, could be the maze with a right route in it."""
    maze = rules.maze
    for symbols in lookalikes(maze, lines) if maze.layout.on_grid else ():
        rooms = _rooms(maze, np.where(maze.walls, WALL, symbols))
        ends = tuple(np.array([maze.start, *maze.goals]).T)
        if BLANK in rooms[ends]:
            continue
        rooms[ends] = WALL
        used = set(map(chr, np.unique(rooms).tolist())) - {chr(WALL)}
        # Where a usual mark is wrong, the floor that it leaves is no second answer.
        marks = [rooms == ord(symbol) for symbol in used & set(USUAL_MARKS) or used]
        for marked in marks if len(used) > 1 or used - set(" .0") else ():
            trail = follow(rules, marked)
            if not trail.stray and rules.verdict(trail.walk):
                return True
        if rules.best.moves == 1 and len(used) <= 1:
            return True
    return False


def _views(maze: Maze) -> Iterator[tuple[Maze, int]]:
    """The maze as a program may print it, and the width of the frame that is left out."""
    yield maze, 0
    source = maze.source
    if source and source.format == "mouse" and source.symbols is not None:
        inside = np.s_[1:-1, 1:-1]
        start, *goals = ((row - 1, col - 1) for row, col in (require_ends(maze)[0], *maze.goals))
        source = replace(source, symbols=source.symbols[inside])
        yield Maze(maze.walls[inside], start, goals, source=source), 1


def _as_log(drawing: Candidate) -> Candidate:
    """A drawing that may be of all that a search saw, and so contradicts no list."""
    return replace(drawing, role=Role.OTHER) if drawing.role is Role.BARE else drawing


def _film(maze: Maze, frames: list[Copy]) -> Candidate | None:
    """The walk of a mouse that is drawn in a new place in each frame, and leaves no trail."""
    if len(frames) < FEWEST_FRAMES:
        return None
    added = [_rooms(maze, frame.added) for frame in frames]
    for mouse in np.unique(added[len(frames) // 2]).tolist():
        places = [np.argwhere(rooms == mouse) for rooms in added]
        if mouse == BLANK or any(len(found) > 1 for found in places):
            continue
        walk = np.vstack([require_ends(maze)[0], *places])
        walk = walk[np.append(True, np.diff(walk, axis=0).any(axis=1))]  # without its pauses
        if len(walk) >= FEWEST_FRAMES and all(
            np.count_nonzero(rooms != BLANK) <= MOUSE_AND_ENDS for rooms in added
        ):
            return Candidate("drawing", Role.MOVE, [walk])
    return None


def _drawing(rules: Rules, added: NDArray[Any], mark: str | None) -> Candidate:
    """The symbols whose marks are exactly one route; failing that, those that are plainly meant for it."""
    maze = rules.maze
    rooms = _rooms(maze, added)
    ends = tuple(np.array([maze.start, *maze.goals]).T)
    on_start, *on_goals = map(chr, rooms[ends].tolist())
    rooms[ends] = BLANK
    used = set(map(chr, np.unique(rooms).tolist())) - {" "}
    used |= {on_start} & set(on_goals) & set(USUAL_MARKS)
    meant, others = (used & set(mark), []) if mark else _choices(used)
    if not meant and not others:  # which is right where the ends lie side by side
        bare = follow(rules, np.zeros(maze.shape, bool))
        return Candidate("drawing", Role.LOG, [bare.walk], flaw="the drawing has no marks")
    plain = _route(rules, rooms, added, meant) if meant else None
    if plain and _is_whole(maze, plain):
        return plain
    tried = (_route(rules, rooms, added, symbols) for symbols in others if symbols != meant)
    whole = [found for found in tried if _is_whole(maze, found)]
    if len(whole) == 1 and not _may_be_floor(rules, rooms, whole[0]):
        return whole[0]
    listed = " ".join(sorted(filter(str.isprintable, used)))
    flaw = f"the drawing has the symbols {listed}: name the route's with --mark"
    return plain or Candidate("drawing", Role.LOG, [], flaw=flaw)


def _may_be_floor(rules: Rules, rooms: NDArray[Any], drawing: Candidate) -> bool:
    """Whether a route winds about in a drawing with no bare floor: its symbol may then be the floor's."""
    maze = rules.maze
    covered = np.count_nonzero(rooms != BLANK) + 1 + len(maze.goals) >= maze.open
    return bool(covered) and len(drawing.readings[0]) > len(rules.best.path)


def _is_whole(maze: Maze, drawing: Candidate) -> bool:
    return _arrives(maze, drawing) and not drawing.stray


def _arrives(maze: Maze, drawing: Candidate) -> bool:
    return any(position(walk[-1]) in maze.goals for walk in drawing.readings)


def _route(rules: Rules, rooms: NDArray[Any], added: NDArray[Any], symbols: set[str]) -> Candidate:
    maze, codes = rules.maze, [ord(symbol) for symbol in symbols]
    marks = np.isin(rooms, codes)
    trail = follow(rules, marks)
    found = Candidate("drawing", Role.BARE, [trail.walk], stray=trail.stray)
    if trail.stray and not symbols & set(USUAL_MARKS):
        found = _as_log(found)
    everywhere = np.count_nonzero(marks) + 1 + len(maze.goals) >= maze.open
    if trail.stray and everywhere and not symbols & set(USUAL_MARKS):
        flaw = "the drawing marks all the floor, and so no route: name its symbol with --mark"
        return Candidate("drawing", Role.LOG, [], flaw=flaw)
    if not trail.certain:
        return Candidate(
            "drawing", Role.ROUTE, [], flaw="the drawing's marks touch too often to be put in order"
        )
    crossed = np.argwhere(np.isin(added, codes) & maze.walls)
    if len(crossed) and maze.layout.has_doors:  # a mark on the line between two rooms is in neither
        return replace(found, stray=position(np.minimum(crossed[0] // 2, np.subtract(maze.shape, 1))))
    return found


def _rooms(maze: Maze, blocks: NDArray[Any]) -> NDArray[Any]:
    return blocks[np.ix_(*(block_positions(maze, np.arange(size)) for size in maze.shape))]


def _choices(used: set[str]) -> tuple[set[str], list[set[str]]]:
    """The symbols that plainly mark a route, if any do, and the other sets of them that might.

    >>> _choices(set("*x"))[0], _choices(set("ab"))[0]
    ({'*'}, set())
    """
    zero = used & {"0"} if "9" in used else set()  # the steps are counted round from 9 to 0
    used = used - NEVER_MARKS
    likely = used - SELDOM_MARKS
    singly = [{symbol} for symbol in sorted(used - {"V"})]  # the textbook's mark for a dead end
    if likely & ARROWS:
        return used & ARROWS, singly
    plain = [symbols for symbols in (likely & set(USUAL_MARKS), likely, used - {"V"}) if len(symbols) == 1]
    together = set(filter(PENS.match, likely)) | (used & {"-"})
    is_mark_on_floor = len(together) == 2 and together & (set(USUAL_MARKS) - {"+"})
    if len(together) > 1 and not is_mark_on_floor:
        singly += [together, together | zero] if zero else [together]
    return (plain[0] if plain else set()), singly
