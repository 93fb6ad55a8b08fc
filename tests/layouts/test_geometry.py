import math
from collections import Counter

import numpy as np
import pytest
from every_layout import made, on_every_layout, ruined

from mazekit import Maze, generate, solve
from mazekit.layouts.signs import all_signs
from mazekit.layouts.strokes import circles, flatten, tips
from mazekit.model.cells import floor_cell


def crosses(lines, walls):
    """Which of these lines touch any of these walls. Both are rows of x0, y0, x1, y1."""
    (a, b), (c, d) = tips(lines[:, None]), tips(walls)

    def side(start, end, point):
        return ((end - start).conj() * (point - start)).imag

    apart = (side(a, b, c) * side(a, b, d) > 1e-12) | (side(c, d, a) * side(c, d, b) > 1e-12)
    far = np.abs(a + b - c - d) > np.abs(b - a) + np.abs(d - c)  # which parts two on one straight line
    return (~apart & ~far).any(axis=1)


def steps_of(layout):
    rooms = layout.rooms()
    which, sides = layout.neighbours(rooms).nonzero()
    return rooms[which], layout.neighbours(rooms)[which, sides], sides


@on_every_layout
def test_a_step_crosses_a_drawn_wall_just_when_it_is_shut(kind):
    maze = made(kind, rows=4, cols=6, braid=0.5, ends="openings")
    geometry = maze.layout.geometry
    here, there, sides = steps_of(maze.layout)
    level = np.isin(sides, maze.layout.level_sides)
    walls = flatten(geometry.walls(maze.grid))
    for step in np.flatnonzero(level & (here < there))[-70:]:
        blocked = crosses(flatten(geometry.route([here[step], there[step]])), walls).any()
        assert blocked == (maze.layout.ahead(maze.grid, int(here[step]), int(sides[step])) == 0)


@on_every_layout
@pytest.mark.parametrize("seed", [1, 2])
def test_a_drawn_route_crosses_no_drawn_wall(kind, seed):
    maze = made(kind, seed, ends="farthest")
    layout, geometry, cells = maze.layout, maze.layout.geometry, maze.layout.cells(solve(maze).path)
    route = geometry.route(cells)
    assert not crosses(flatten(route), flatten(geometry.walls(maze.grid))).any()

    lines = flatten(route)
    along = lines[:, :2] + (lines[:, 2:] - lines[:, :2]) * np.linspace(0.001, 0.999, 40)[:, None, None]
    assert set(geometry.cells_at(along).flat) <= set(cells)
    if not (kind["floors"] > 1 or kind["weave"] or kind["wrap"]):
        assert set(geometry.cells_at(along).flat) == set(cells)
        assert route[1:, :2] == pytest.approx(route[:-1, 2:4])
        assert [route[0, :2], route[-1, 2:4]] == pytest.approx(geometry.centres(cells[[0, -1]]))
    assert (layout.headings(cells[:-1], cells[1:]) >= 0).all()


@on_every_layout
def test_points_find_their_rooms_and_doors(kind):
    layout = made(kind).layout
    geometry, rooms = layout.geometry, layout.rooms()
    centres, corners = geometry.centres(rooms)[:, None], geometry.outlines(rooms)[..., :2]
    assert (geometry.cells_at(corners + (centres - corners) / 4) == rooms[:, None]).all()
    assert corners.min() > -1e-9 and (corners.max(axis=(0, 1)) < np.add(geometry.size, 1e-9)).all()
    assert geometry.cell_at(-1, -1) == geometry.cell_at(*np.add(geometry.size, 1)) == 0
    if not layout.woven:
        strokes, doors, _ = geometry.wall_segments(made(kind).grid)
        for stroke, door in zip(strokes[::9], doors[::9], strict=True):
            lines = flatten(stroke[None])
            x, y = lines[len(lines) // 2].reshape(2, 2).mean(axis=0)
            assert geometry.door_at(x, y) == (door, pytest.approx(0, abs=0.06))


@on_every_layout
def test_fences_hold_the_walls_and_everything_is_on_the_page(kind):
    maze = ruined(kind, 3)
    geometry = maze.layout.geometry
    strokes, doors, when_open = geometry.wall_segments(maze.grid)

    def length(strokes):
        return np.abs(np.subtract(*tips(strokes))).sum()

    assert length(strokes[(maze.grid.take(doors) == 0) == when_open]) == pytest.approx(
        length(geometry.walls(maze.grid))
    )
    for sign in all_signs(geometry, maze.grid):
        assert (
            0 < sign.x < geometry.size[0] and sign.height / 2 <= sign.y <= geometry.size[1] - sign.height / 2
        )


def test_the_walls_of_a_round_maze_are_arcs_about_its_centre_or_radii():
    maze = generate(7, 6, seed=1, layout="round")
    geometry = maze.layout.geometry
    walls, middle = geometry.walls(maze.grid), geometry.size[0] / 2
    centres, radii = circles(walls[walls[:, 4] != 0])
    assert centres == pytest.approx(middle) and set(radii.round(6)) == set(range(1, 9))
    starts, ends = tips(walls[walls[:, 4] == 0] - middle)
    assert np.angle(starts / ends) == pytest.approx(0, abs=1e-9)
    assert geometry.outside(maze.grid, floor_cell(maze, maze.goals[0])) == pytest.approx((middle, middle))


def test_flatten_follows_an_arc_clockwise():
    lines = flatten(np.array([[0, -1, 0, 1, math.pi]]), tolerance=0.001)
    starts, ends = tips(lines)
    assert np.abs(ends) == pytest.approx(1) and ends.real.max() == pytest.approx(1, abs=0.01)
    assert np.abs(starts + ends).min() / 2 > 0.998


def test_signs_pair_the_stairs_and_the_wrapped_gaps():
    maze = generate(6, 6, seed=2, floors=3, wrap=True)
    signs, jumps = all_signs(maze.layout.geometry, maze.grid), np.abs(np.diff(maze.passages, axis=1))[:, 0]
    kinds = Counter(sign.kind for sign in signs)
    assert kinds["up"] == kinds["down"] == jumps[:, 0].sum() >= 2
    numbers = Counter((sign.cell, sign.text) for sign in signs if sign.kind == "number")
    assert list(numbers.values()) == [2] * kinds["up"]
    labels = Counter((sign.cell, sign.text) for sign in signs if sign.kind == "wrap")
    assert set(labels.values()) == {2} and len(labels) == np.count_nonzero(jumps == 5)
    assert [sign.text for sign in signs if sign.kind == "floor"] == ["Floor 1", "Floor 2", "Floor 3"]


def test_one_room_with_a_gap():
    maze = Maze([[1, 0, 1], [1, 0, 1], [1, 1, 1]], thin=True)
    geometry = maze.layout.geometry
    assert geometry.walls(maze.grid).tolist() == [[0, 1, 1, 1, 0], [0, 0, 0, 1, 0], [1, 0, 1, 1, 0]]
    assert geometry.outside(maze.grid, floor_cell(maze, (0, 0))) == (0.5, -0.5)


def test_blocks_have_no_walls_and_their_routes_may_slant():
    maze = Maze(np.zeros((3, 4)))
    geometry = maze.layout.geometry
    assert geometry.walls(maze.grid).shape == (0, 5)
    route = geometry.route(maze.layout.cells([(0, 0), (1, 1), (2, 2), (2, 3)]))
    assert route.tolist() == [[0.5, 0.5, 2.5, 2.5, 0], [2.5, 2.5, 3.5, 2.5, 0]]


@pytest.mark.parametrize(("shape", "layout"), [((7, 9), "hex"), ((4, 7, 9), "square"), ((3, 5, 9), "hex")])
def test_a_straight_leg_over_tiles_is_drawn_whole(shape, layout):
    tiles = Maze(np.zeros(shape), layout=layout).layout
    ends = [(0,) * len(shape), np.subtract(shape, 1)]
    strokes = tiles.geometry.route(tiles.cells(ends))
    drawn = np.hypot(*(strokes[:, 2:4] - strokes[:, :2]).T).sum()
    assert len(strokes) == tiles.floors
    assert drawn == pytest.approx(np.hypot(*np.diff(tiles.points(ends), axis=0)[0, -2:]))
    assert strokes[-1, 2:4] == pytest.approx(tiles.geometry.centres(tiles.cells(ends))[1])
