"""Every layout, as SVG, as pixels and as PDF."""

import io
import subprocess
from xml.etree import ElementTree

import numpy as np
import pypdfium2
import pytest
from drawings import KINDS, maze_of, nearest, picture, points_along, stroked
from PIL import Image
from scipy import ndimage

from mazekit import Maze, MazeError, distances, generate, parse, read, solve
from mazekit.drawing import render, scene_of, shapes
from mazekit.drawing.canvas import canvas
from mazekit.drawing.palette import CLEAR, PALETTE
from mazekit.drawing.pixels import Brush
from mazekit.drawing.scene import Scene
from mazekit.drawing.theme import COLOURS, HEAT, ROOM, State
from mazekit.model.cells import floor_cells

BLUE, BLACK = "#1e64eb", "#000000"
every_kind = pytest.mark.parametrize("kind", KINDS)


@every_kind
@pytest.mark.parametrize("seed", range(2))
@pytest.mark.slow
def test_the_drawn_route_visits_its_rooms_and_touches_no_drawn_wall(kind, seed):
    solution = solve(maze_of(kind, seed, braid=0.3), "dfs")
    svg, maze = render(solution, ".svg"), solution.maze
    route, walls = stroked(svg, BLUE), stroked(svg, BLACK)
    assert nearest(points_along(route, 15), walls).min() > 0.14
    rooms = maze.layout.geometry.centres(maze.layout.cells(solution.path)) @ (1, 1j)
    assert nearest(rooms, route).max() < 0.55  # in a ring, it may turn off before a room's centre


@every_kind
@pytest.mark.slow
def test_pixels_and_pdf_show_what_the_svg_does(kind):
    solution = solve(maze_of(kind))
    svg, (width, height, margin) = render(solution, ".svg"), shapes.frame(solution.maze)
    page = pypdfium2.PdfDocument(render(solution, ".pdf"))[0].render(2).to_pil().convert("RGB")
    unit = 2 * min(511.28 / width, 757.89 / height, 56)
    png_unit = int(shapes.usual_scale(solution.maze))
    corner = complex(*page.size) / 2 - complex(width, height) / 2 * unit
    for pixels, scale, origin in (picture(solution), png_unit, 0), (np.asarray(page), unit, corner):
        for colour, state in (BLACK, State.WALL), (BLUE, State.ROUTE):
            points = origin + (points_along(stroked(svg, colour)) + margin * (1 + 1j)) * scale
            found = pixels[points.imag.astype(int), points.real.astype(int)]
            share = (abs(found.astype(int) - COLOURS[state]).max(axis=1) < 30).mean()
            assert share > (0.99 if state == State.WALL else 0.5)  # signs lie over the route


@pytest.mark.slow
def test_a_round_maze_has_true_arcs_and_smooth_edges():
    maze = maze_of("round")
    assert b"A" in render(maze, ".svg").split(b'stroke="#000000"')[1]
    greys = {red for red, green, blue in picture(maze).reshape(-1, 3).tolist() if red == green == blue}
    assert len(greys) >= 8


@pytest.mark.parametrize("kind", ["hex", "triangle", "round"])
@pytest.mark.parametrize("ends", ["corners", "openings"])
def test_the_picture_reader_finds_the_same_way_through_our_png(tmp_path, kind, ends):
    maze = maze_of(kind, ends=ends)
    maze.draw(tmp_path / "maze.png")
    pixels = solve(read(tmp_path / "maze.png")).path[:, ::-1] + 0.5
    rooms = maze.layout.geometry.cells_at(pixels / ROOM - shapes.frame(maze).margin)
    assert set(maze.layout.cells(solve(maze).path).tolist()) <= set(rooms.tolist())


@pytest.mark.parametrize("suffix", [".png", ".svg", ".pdf"])
def test_mazes_with_next_to_nothing_in_them_are_drawn(suffix):
    solid, lone = Maze(np.ones((3, 3)), thin=True), generate(1, 1, layout="hex")
    beginnings = {".png": b"\x89PNG", ".svg": b"<svg", ".pdf": b"%PDF"}
    for subject in Maze([[1]]), solid, solve(lone), solve(generate(1, 3, layout="round"), "dfs", trace=True):
        assert render(subject, suffix).startswith(beginnings[suffix])


def test_a_smoothed_route_is_drawn_as_its_straight_lines():
    solution = solve(Maze(np.zeros((5, 9)), (0, 0), (4, 8)), smooth=True)
    assert stroked(render(solution, ".svg"), BLUE).tolist() == [[0.5 + 0.5j, 8.5 + 4.5j]]


def test_the_palette_leaves_a_colour_free():
    assert len(PALETTE) <= CLEAR


def test_a_stroke_covers_what_is_within_its_radius():
    lines = np.random.default_rng(1).uniform(-5, 45, (12, 4))
    layer, (y, x) = np.zeros((40, 30), np.uint8), np.indices((40, 30))
    Brush(1).ink(layer, shapes.Curve(State.ROUTE, np.pad(lines, ((0, 0), (0, 1))), 3))
    gaps = nearest((x + 0.5 + (y + 0.5) * 1j).reshape(-1), lines.reshape(-1, 2, 2) @ (1, 1j))
    assert ((layer % 8).reshape(-1) == (7 * (2 - gaps).clip(0, 1) + 0.5).astype(int)).all()


@pytest.mark.parametrize("kind", ["square", "hex", "triangle", "round", "floors"])
def test_each_room_is_filled_with_its_own_distance(kind):
    maze = maze_of(kind)
    scene, rooms = Scene.heat_map(maze, distances(maze, maze.start)), floor_cells(maze)
    rooms = rooms[scene.states[rooms] >= HEAT]
    drawn = canvas(scene, 2000, 2000)
    x, y = ((maze.layout.geometry.centres(rooms) + np.array([0.33, 0])) * ROOM + drawn.brush.offset).T
    assert (drawn.pixels[y.astype(int), x.astype(int)] == scene.states[rooms]).all()


def test_a_png_has_the_briefs_squares():
    green, white, black, red = (0, 255, 0), (255, 255, 255), (0, 0, 0), (255, 0, 0)
    squares = [[green, white, black, white], [white, black, black, white], [white, white, white, red]]
    assert (np.array(squares).repeat(15, 0).repeat(15, 1) == picture(parse("3 4\nS.#.\n.##.\n...E"))).all()


def test_a_route_that_fills_an_open_room_is_a_line_whose_order_shows():
    solution = solve(Maze(np.zeros((8, 8)), (0, 0), (7, 0)), "dfs", trace=True)
    blue = (picture(solution) == COLOURS[State.ROUTE]).all(axis=2)
    path = solution.path.tolist()[1:-1]
    assert len(path) > 50
    for step, (row, col) in enumerate(path):
        for below, right in (1, 0), (0, 1):
            if [row + below, col + right] in path:
                joined = abs(path.index([row + below, col + right]) - step) == 1
                assert blue[15 * row + 7 + 8 * below, 15 * col + 7 + 8 * right] == joined


def test_the_frontier_the_mouse_and_a_fault_differ_in_shape_too():
    scene = Scene(Maze(np.zeros((1, 3))))
    scene.blocks[0] = states = State.FRONTIER, State.MOUSE, State.FAULT
    tiles = np.split(picture(scene), 3, axis=1)
    marks = {
        (tile != COLOURS[state]).any(axis=2).tobytes() for tile, state in zip(tiles, states, strict=True)
    }
    assert len(marks - {bytes(225)}) == len({COLOURS[state] for state in states}) == 3


def test_a_very_long_svg_has_a_height():
    svg = ElementTree.fromstring(render(Maze(np.eye(3, 10_000)), ".svg"))
    assert (svg.get("width"), svg.get("height")) == ("10000", "3")


@pytest.mark.needs("xmllint")
def test_a_very_large_svg_opens():
    svg = render(generate(1000, 1000, "binary-tree", 1).blocks(), ".svg")
    assert len(svg) > 10_000_000
    assert subprocess.run(["xmllint", "--noout", "-"], input=svg, capture_output=True).stderr == b""


def test_a_large_maze_keeps_every_wall():
    maze = generate(800, 800, "binary-tree", 1)
    assert ((picture(maze) == 0).all(axis=2) == maze.walls).all()


def test_notebooks_get_small_pictures():
    solution = solve(Maze(np.zeros((30, 3000)), (0, 0), (29, 2999)), "astar", trace=True)
    small = Image.open(io.BytesIO(solution._repr_png_())).convert("RGB")
    assert small.size == (720, 7) and COLOURS[State.ROUTE] in {colour for _, colour in small.getcolors()}
    assert max(Image.open(io.BytesIO(generate(300, 300, layout="hex")._repr_png_())).size) <= 720


def test_text_says_where_to_look_instead():
    with pytest.raises(MazeError, match=r"cannot show 6 x 6 hex.*\.png"):
        render(maze_of("hex"), ".txt")


@pytest.mark.parametrize("layout", ["square", "hex", "triangle", "round"])
def test_no_end_route_or_other_stair_covers_a_stairs_sign(layout):
    maze = generate(3, 4, seed=2, layout=layout, floors=3)
    room = [(floor, 1, 1) for floor in range(3)]
    maze = maze.with_walls([room[:2], room[1:]], False).with_ends(room[1], (2, 2, 2))
    scene = scene_of(solve(maze))
    drawn = canvas(scene, 2000, 2000)
    inked = []
    for shape in [*shapes.signs(maze, maze.grid), *shapes.ends(maze)]:
        drawn.brush.ink(layer := np.zeros_like(drawn.pixels), shape)
        inked.append(layer % 8 > 3)
    assert np.sum(inked, axis=0).max() == 1
    scene.counts = np.ones(scene.states.size, np.int32)
    for shape in shapes.marks(scene, maze.layout.cells([room[0], room[2]])):
        drawn.brush.ink(layer := np.zeros_like(drawn.pixels), shape)
        assert not (layer % 8 > 3)[np.any(inked, axis=0)].any()
    beside = ndimage.binary_dilation(np.any(inked[:-2], axis=0))
    assert not (drawn.pixels[beside] == State.ROUTE).any()
