"""Hex and 3-D tile maps, costs, and robots' maps."""

import io

import numpy as np
import pypdfium2
import pytest
from drawings import picture
from PIL import Image

from mazekit import Maze, generate, solve
from mazekit.drawing import render, shapes, thumbnail
from mazekit.drawing.canvas import canvas
from mazekit.drawing.replay import Replay
from mazekit.drawing.theme import COLOURS, UNMAPPED, State
from mazekit.formats.reading import read_bytes

HEX = [{"layout": "hex", "stagger": stagger} for stagger in ("odd-r", "even-r", "odd-q", "even-q")]
every_shape = pytest.mark.parametrize(
    ("shape", "options"),
    [((5, 6), {}), ((3, 4, 5), {}), ((2, 4, 5), HEX[0]), *(((5, 6), kind) for kind in HEX)],
)


def colours_at(subject, positions, offset=0j):
    """The PNG's colour at the centre of each position, or so far from it."""
    maze = getattr(subject, "maze", subject)
    centres = maze.layout.geometry.centres(maze.layout.cells(positions)) @ (1, 1j)
    points = (centres + offset + shapes.frame(maze).margin * (1 + 1j)) * shapes.usual_scale(maze)
    return picture(subject)[points.imag.astype(int), points.real.astype(int)].astype(int)


@every_shape
def test_walls_are_black_and_dearer_floor_is_darker(shape, options):
    costs = np.random.default_rng(1).choice([2, 3, 9, np.inf], shape)
    maze = Maze(np.zeros(shape), costs=costs, **options)
    brightness = colours_at(maze, np.argwhere(costs)).mean(axis=1).reshape(shape)
    (cheap,), (middle,), (dear,), (wall,) = (set(brightness[costs == cost]) for cost in (2, 3, 9, np.inf))
    assert 255 == cheap > middle > dear > 128 and wall == 0


@every_shape
def test_the_route_runs_through_its_tiles_and_no_others(shape, options):
    solution = solve(Maze(np.zeros(shape), (0,) * len(shape), np.subtract(shape, 1), **options))
    on_route = np.zeros(shape, bool)
    on_route[tuple(solution.path.T)] = True
    blank = (colours_at(solution, np.argwhere(np.ones(shape))) == 255).all(axis=1)
    assert (blank.reshape(shape) == ~on_route).all()
    assert (
        b"#1e64eb" in render(solution, ".svg") and len(pypdfium2.PdfDocument(render(solution, ".pdf"))) == 1
    )


@every_shape
def test_an_animation_keeps_the_shading(shape, options):
    costs = np.random.default_rng(1).choice([1, 4], shape)
    maze = Maze(np.zeros(shape), (0,) * len(shape), np.subtract(shape, 1), costs, **options)
    replay = Replay(solve(maze, "dijkstra", trace=True).trace)
    drawn = canvas(replay, 500, 500)
    for time in 9, 20, 3, replay.end, 0:
        drawn.paint(replay.seek(time))
        assert np.array_equal(drawn.pixels, canvas(replay, 500, 500).pixels)


def test_the_route_does_not_whiten_the_costs_under_it():
    for maze in Maze(np.zeros((1, 5)), (0, 0), (0, 4)), generate(1, 5):
        red, _, blue = colours_at(solve(maze.with_costs(5, (0, 2))), [(0, 2)], 0.35j)[0]
        assert red > blue


def test_a_robots_map_is_cropped_to_what_is_mapped():
    pixels = np.full((2000, 2000), 205, np.uint8)
    pixels[700:740, 900:960], pixels[701:739, 901:959] = 0, 254
    Image.fromarray(pixels).save(image := io.BytesIO(), "png")
    text = b"image: a.png\nresolution: 0.05\nfree_thresh: 0.196"
    maze = read_bytes(text, start=(705, 905), goal=(730, 950), beside={"a.png": image.getvalue()})
    drawn = picture(solve(maze))
    assert drawn.shape[:2] == (50 * 15, 70 * 15)
    for (row, col), ink in {
        (0, 0): UNMAPPED,
        (5, 5): State.WALL,
        (10, 10): State.START_SIGN,
        (35, 55): State.GOAL,
    }.items():
        assert tuple(drawn[row * 15 + 7, col * 15 + 7]) == COLOURS[ink]
    edited = solve(maze.with_walls((720, 920)), "astar", trace=True)
    assert picture(edited).shape[:2] == (48 * 15, 68 * 15) and b'viewBox="0 0 68 48"' in render(
        edited, ".svg"
    )


@pytest.mark.parametrize("walls", [np.ones((3, 3)), np.zeros((1, 1)), np.zeros((3, 2000))])
def test_any_map_with_a_scale_can_be_drawn(walls):
    maze = Maze(walls, costs=np.random.default_rng(0).uniform(1, 2, walls.shape), resolution=0.1)
    assert all(render(maze, suffix) for suffix in (".png", ".svg", ".pdf", ".txt"))
    assert max(Image.open(io.BytesIO(thumbnail(maze))).size) <= 720
