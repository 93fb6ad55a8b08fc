import math
import pickle
from collections import defaultdict
from itertools import combinations

import numpy as np
import pytest
from every_layout import NAMES, made, on_every_layout, ruined

from mazekit import Maze, MazeError, generate, solve
from mazekit.formats.schema import from_document, to_document
from mazekit.layouts.table import TableLayout
from mazekit.layouts.tilings import TILINGS, Tiling
from mazekit.layouts.tilings.rings import sine
from mazekit.model.cells import exits_of


def pairs_of_neighbours(layout):
    rooms = layout.rooms()
    beyond = layout.neighbours(rooms)
    return {
        frozenset((room, other))
        for room, others in zip(rooms, beyond, strict=True)
        for other in others
        if other
    }


@pytest.mark.parametrize("name", NAMES)
@pytest.mark.parametrize("size", [(1, 3), (2, 3), (5, 4), (9, 7)])
def test_neighbours_are_the_rooms_that_share_a_wall_on_the_page(name, size):
    layout = TableLayout(name, *size)
    rooms = layout.rooms()
    owners = defaultdict(list)
    for room, outline in zip(rooms, layout.geometry.outlines(rooms).round(6).tolist(), strict=True):
        for x0, y0, x1, y1, _ in outline:
            if (x0, y0) != (x1, y1):
                owners[frozenset([(x0, y0), (x1, y1)])].append(room)
    assert pairs_of_neighbours(layout) == {frozenset(two) for two in owners.values() if len(two) == 2}


@on_every_layout
def test_every_side_leads_back_through_one_door(kind):
    layout = made(kind).layout
    rooms = layout.rooms()
    beyond, doors = layout.neighbours(rooms), layout.doors(rooms)
    which, sides = beyond.nonzero()
    backs = np.arange(len(sides)), layout.opposite(sides)
    assert (layout.neighbours(beyond[which, sides])[backs] == rooms[which]).all()
    assert (layout.doors(beyond[which, sides])[backs] == doors[which, sides]).all()
    assert len(set(doors[which, sides])) == len(pairs_of_neighbours(layout)) == len(sides) / 2
    assert not layout.is_room(doors).any() and doors.max() < layout.size


@on_every_layout
def test_positions_cells_and_steps_agree(kind):
    maze = ruined(kind, 7)
    layout, rooms = maze.layout, maze.layout.rooms()
    positions = layout.positions(rooms)
    assert [layout.cell(tuple(place)) for place in positions.tolist()] == rooms.tolist()
    assert (layout.cells(positions) == rooms).all()
    assert [list(layout.position(room)) for room in rooms] == positions.tolist()
    ahead = [
        [maze.layout.ahead(maze.grid, room, side) for side in range(len(layout.sides))]
        for room in rooms.tolist()
    ]
    assert ahead == exits_of(maze, rooms).tolist()
    assert pickle.loads(pickle.dumps(maze)) == maze


@pytest.mark.parametrize(("name", "degree"), [("square", 4), ("hex", 6), ("triangle", 3)])
def test_wrap_leaves_no_edge(name, degree):
    layout = TableLayout(name, 4, 6, wrap=True)
    assert set(np.count_nonzero(layout.neighbours(layout.rooms()), axis=1)) == {degree}


def test_known_neighbours():
    def around(layout, position):
        beyond = layout.neighbours(layout.cell(position))[0]
        return {side: layout.position(cell) for side, cell in zip(layout.sides, beyond, strict=True) if cell}

    assert around(TableLayout("hex", 3, 3), (1, 0)) == {
        "NE": (0, 1),
        "E": (1, 1),
        "SE": (2, 1),
        "SW": (2, 0),
        "NW": (0, 0),
    }
    assert around(TableLayout("triangle", 2, 3), (0, 0)) == {"E": (0, 1), "S": (1, 0)}
    assert around(TableLayout("round", 2, 6), (0, 0)) == {
        "OUT": (1, 0),
        "OUT2": (1, 1),
        "CW": (0, 1),
        "CCW": (0, 5),
    }
    assert around(TableLayout("square", 1, 1, floors=3), (1, 0, 0)) == {"U": (2, 0, 0), "D": (0, 0, 0)}


@pytest.mark.parametrize("first", [3, 6, 8, 50])
def test_rings_keep_their_rooms_about_square(first):
    rings = TILINGS["round"](200, first)
    widths = math.tau * (rings.courtyard + np.arange(200)) / rings.counts
    assert rings.counts[0] == first and widths.min() >= 0.74 and widths[4:].max() <= 1.5


def test_our_sine_is_the_sine():
    turns = np.linspace(-2, 2, 1001)
    assert sine(turns) == pytest.approx(np.sin(turns * math.tau), abs=1e-13)


@pytest.mark.parametrize("name", NAMES)
def test_fitting_fills_about_the_space_asked_for(name):
    size = TILINGS[name](*TILINGS[name].fitting(30, 30)).size
    assert (size.real, size.imag) == pytest.approx((30, 30), abs=1.2)


class Bricks(Tiling):
    noun, sides, period = "bricks", ("NE", "E", "SE", "SW", "W", "NW"), (2, 1)

    @property
    def size(self):
        return complex(2 * self.cols + 1, self.rows)

    def beyond(self, row, col, side):
        down, right = [(-1, 0), (0, 1), (1, 0), (1, -1), (0, -1), (-1, -1)][side]
        return row + down, col + right + row % 2 * abs(down)

    def centres(self, row, col):
        return 2 * col + 1 + row % 2 + (row + 0.5) * 1j

    def spokes(self, row, col):
        return np.array([-0.5j, 1 - 0.5j, 1 + 0.5j, 0.5j, -1 + 0.5j, -1 - 0.5j])

    def locate(self, points):
        row = np.floor(points.imag).astype(int)
        return row, np.floor((points.real - row % 2) / 2).astype(int)


def test_a_new_layout_is_one_class_and_one_line(monkeypatch, tmp_path):
    monkeypatch.setitem(TILINGS, "brick", Bricks)
    maze = generate(6, 4, seed=1, layout="brick", floors=2, wrap=True)
    solution = solve(maze, "astar", trace=True)
    assert solution.solved and len(maze.passages) == 47 and from_document(to_document(maze)) == maze
    solution.draw(tmp_path / "bricks.svg")
    assert "<path" in (tmp_path / "bricks.svg").read_text()


def test_layouts_are_equal_only_when_they_are_the_same():
    layouts = [
        TableLayout("hex", 4, 4),
        TableLayout("hex", 4, 4, wrap=True),
        TableLayout("triangle", 4, 4),
        TableLayout("hex", 4, 4, 2),
    ]
    layouts += [generate(4, 4).layout, Maze(np.zeros((4, 4))).layout, generate(4, 4, weave=1).layout]
    assert all(one != other for one, other in combinations(layouts, 2))
    assert TableLayout("hex", 4, 4) == layouts[0]


@pytest.mark.parametrize(
    ("options", "position", "says"),
    [
        ({"layout": "round"}, (0, 6), r"\(ring, place\).*the last of ring 0 is \(0, 5\)"),
        ({"floors": 2}, (1, 1), r"2 floors of 4 x 6 rooms: positions are \(floor, row, col\).*\(1, 3, 5\)"),
        ({"layout": "hex"}, (0, 0, 0), r"4 x 6 hex rooms: positions are \(row, col\)"),
        ({}, (0, 0, 0), r"4 x 6 rooms: positions are \(row, col\)"),
    ],
)
def test_a_position_that_is_not_there(options, position, says):
    maze = generate(4, 6, **options)
    for use in maze.with_ends, maze.with_walls:
        with pytest.raises(MazeError, match=says):
            use(position)
