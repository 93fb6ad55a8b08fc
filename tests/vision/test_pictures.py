"""Clean pictures, and one kind of trouble at a time."""

import io
from collections import defaultdict
from itertools import pairwise

import networkx as nx
import numpy as np
import pytest
from PIL import Image, ImageDraw, ImageOps

from mazekit import MazeError, PictureError, generate, read, solve
from mazekit.drawing import render
from mazekit.drawing.overlay import CANDIDATE, stroke
from mazekit.formats.picture_rooms import playable
from mazekit.model.cells import unit_name

GREEN, RED, BLUE = (20, 190, 50), (225, 30, 30), (30, 60, 230)
WHITE, YELLOW, PURPLE = (255, 255, 255), (253, 231, 37), (68, 1, 84)
WALL, ROOM, MARGIN, TILE = 3, 17, 40, 16
MAZE = generate(9, 11, seed=2, ends="openings")


def drawn(maze=MAZE, wall=WALL, margin=MARGIN):
    sizes = [np.resize([wall, WALL + ROOM - wall], length) for length in maze.walls.shape]
    grey = np.where(maze.walls, 25, 245).astype(np.uint8).repeat(sizes[0], 0).repeat(sizes[1], 1)
    return ImageOps.expand(Image.fromarray(grey).convert("RGB"), margin, (245,) * 3)


def pixel(room):
    return tuple(MARGIN + at * (WALL + ROOM) + WALL + ROOM // 2 for at in room)


def rooms_on(path):
    """The rooms of `drawn` that a route passes through, in order."""
    rooms = ((path - MARGIN - 1) // (WALL + ROOM)).clip(0, np.subtract(MAZE.shape, 1))
    return list(dict.fromkeys(map(tuple, rooms.tolist())))


def route_of(maze):
    return list(map(tuple, solve(maze).path.tolist()))


def own(maze):
    return Image.open(io.BytesIO(render(maze, ".png"))).convert("RGB")


def jpeg(picture, quality):
    picture.save(file := io.BytesIO(), "JPEG", quality=quality)
    return Image.open(file)


def dimmed(picture):
    light = np.linspace(1, 0.3, picture.width)[:, np.newaxis]
    return Image.fromarray((np.asarray(picture) * light).astype(np.uint8))


def test_a_plain_picture_is_read_pixel_for_pixel():
    picture = drawn()
    maze = read(picture)
    inner = np.s_[MARGIN:-MARGIN, MARGIN:-MARGIN]
    assert (maze.walls[inner] == (np.asarray(picture)[inner][..., 0] < 128)).all()
    assert rooms_on(solve(maze).path) == route_of(MAZE)
    assert read(ImageOps.invert(picture)) == maze


@pytest.mark.parametrize(("wall", "inverted"), [(10, True), (11, False)])
def test_thick_walls_are_told_from_the_floor(wall, inverted):
    picture = drawn(wall=wall).rotate(3, Image.Resampling.BILINEAR, fillcolor=(245,) * 3)
    maze = read(ImageOps.invert(picture) if inverted else picture)
    assert (np.asarray(picture)[tuple(solve(maze).path.T)] > 128).all()
    assert solve(maze).moves > 0.7 * (WALL + ROOM) * solve(MAZE).moves


def decorated(picture, how):
    pen = ImageDraw.Draw(picture)
    if how == "red title":
        pen.text((60, 8), "A RED TITLE", RED, font_size=16)
    elif how == "ornaments":
        pen.circle((50, 15), 8, GREEN)
        pen.circle((200, 15), 8, RED)
    elif how == "border":
        pen.rectangle((2, 1, picture.width - 3, picture.height - 3), outline="black", width=2)
    elif how == "rule":
        pen.line((5, picture.height - 22, picture.width - 5, picture.height - 22), "black", 2)
    elif how == "grey walls":
        picture = picture.point(lambda value: max(value, 150))
        ImageDraw.Draw(picture).text((60, 8), "A black title", "black", font_size=16)
    elif how == "breaks":
        for row in range(MARGIN + WALL + 7, picture.height - MARGIN, 2 * (WALL + ROOM)):
            pen.rectangle((0, row, picture.width, row + 2), (245,) * 3)
    return dimmed(picture) if how == "dimmed" else picture


@pytest.mark.parametrize("wall", [1, 3])
@pytest.mark.parametrize(
    "how", ["red title", "ornaments", "border", "rule", "grey walls", "breaks", "dimmed"]
)
def test_decoration_changes_nothing(how, wall):
    assert set(rooms_on(solve(read(decorated(drawn(wall=wall), how))).path)) >= set(route_of(MAZE))


@pytest.mark.parametrize("how", ["words", "arrows", "cartoons"])
def test_clutter_at_the_gaps_is_cleared(how):
    picture, gaps = drawn(margin=MARGIN + 30), read(drawn(margin=MARGIN + 30))
    pen = ImageDraw.Draw(picture)
    for (row, col), out in (gaps.start, -1), (gaps.goals[0], 1):
        if how == "words":
            pen.text((col, row + 5 * out), "FINISH", "black", anchor="mm", font_size=16, stroke_width=1)
        elif how == "arrows":
            pen.line((col, row - 2 * out, col, row + 20 * out), "black", 7)
            pen.polygon(
                [(col - 12, row + 20 * out), (col + 12, row + 20 * out), (col, row + 38 * out)], "black"
            )
        else:
            pen.circle((col + 9 * (out + 1), row + 28 * out), 28, "orange" if out < 0 else "tan", "black", 2)
    assert set(rooms_on(solve(read(picture)).path - 30)) >= set(route_of(MAZE))


def test_a_caption_opens_no_way_round():
    maze = generate(9, 11, seed=2)
    picture = drawn(maze)
    pen, start, goal = ImageDraw.Draw(picture), pixel((8, 0)), pixel((8, 10))
    for row, col in start, goal:
        pen.rectangle((col - ROOM // 2, row, col + ROOM // 2, row + ROOM), (245,) * 3)
    pen.rectangle((100, picture.height - 15, 200, picture.height - 8), (25,) * 3)
    assert solve(read(picture, start=start, goal=goal)).path[:, 0].max() < picture.height - MARGIN


@pytest.mark.parametrize("wall", [13, 14])
def test_walls_twice_as_thick_as_the_corridors(wall):
    picture = drawn(wall=wall)
    ImageDraw.Draw(picture).text((60, 8), "A title", "black", font_size=16)
    path = solve(read(jpeg(picture, 80))).path
    assert (np.asarray(picture)[tuple(path.T)] > 128).all()
    assert len(path) > 0.7 * (WALL + ROOM) * solve(MAZE).moves


@pytest.mark.parametrize("angle", [0.5, 1, 2])
def test_a_tilted_border_is_no_way_round(angle):
    picture = ImageOps.expand(decorated(drawn(), "border"), 9, (245,) * 3)
    tilted = picture.rotate(angle, Image.Resampling.BILINEAR, fillcolor=(245,) * 3)
    assert read(tilted, rooms=True) == MAZE


@pytest.mark.parametrize("seed", range(4))
@pytest.mark.parametrize(
    "harm", [dimmed, lambda picture: jpeg(picture, 30), lambda picture: jpeg(picture, 50)]
)
def test_our_own_picture_survives(seed, harm):
    maze = generate(7, 9, seed=seed, ends="farthest")
    assert read(harm(own(maze)), rooms=True) == maze


@pytest.mark.parametrize("layout", ["hex", "triangle", "round"])
def test_our_own_pictures_of_other_layouts(layout):
    maze = generate(5, 8, layout=layout, seed=1, ends="openings")
    line = np.argwhere((np.asarray(own(solve(maze))) == (30, 100, 235)).all(axis=2))[::5]
    path = solve(read(own(maze))).path[::5]
    apart = np.hypot(*(path[:, np.newaxis] - line).T)
    assert max(apart.min(axis=0).max(), apart.min(axis=1).max()) < 50  # about a room
    with pytest.raises(MazeError, match="no square grid"):
        read(own(maze), rooms=True)


@pytest.mark.parametrize("cut", [0, 7, -2])
def test_no_route_is_said_only_of_a_crisp_picture(cut):
    maze = generate(7, 9, seed=1, ends="farthest")
    route = route_of(maze)
    picture = own(maze.with_walls([(route[cut], route[cut + 1])]))
    assert not solve(read(picture)).solved
    with pytest.raises(MazeError, match="no way through"):
        solve(read(jpeg(picture, 50)))


@pytest.mark.parametrize("ink", [(16, 128, 48), (139, 69, 19)])
def test_marks_among_walls_of_their_own_hue(ink):
    maze = generate(6, 8, seed=3, ends="farthest")
    pixels = np.array(own(maze))
    pixels[pixels.max(axis=2) < 100] = ink
    assert read(Image.fromarray(pixels), rooms=True) == maze


def test_a_given_end_on_a_dot_or_in_shade_stays_and_one_on_a_wall_moves():
    picture, start, goal = drawn(), pixel((4, 1)), pixel((4, 10))
    ImageDraw.Draw(picture).circle(start[::-1], 6, BLUE)
    maze = read(dimmed(picture), start=start, goal=goal)
    assert (maze.start, maze.goals, maze.source.notes) == (start, (goal,), ())
    moved = read(picture, start=(start[0], MARGIN + 1), goal=goal)
    assert moved.start[0] == start[0] and moved.start[1] - MARGIN - WALL in (0, 1)
    assert moved.source.notes == (
        f"The start {start[0], 41} is not on the floor, so it was moved to {moved.start}.",
    )


def test_ends_in_the_margin_do_not_open_a_way_round():
    inside = read(drawn())
    start, goal = (inside.start[0] - 15, inside.start[1]), (inside.goals[0][0] + 15, inside.goals[0][1])
    maze = read(drawn(), start=start, goal=goal)
    assert maze.start == start
    assert set(rooms_on(solve(maze).path)) >= set(route_of(MAZE))


def test_a_faint_wall_is_not_walked_through():
    picture, route = drawn(), route_of(MAZE)
    pixels = np.array(picture)
    pixels[:, 120:200] = np.maximum(pixels[:, 120:200], 150)
    assert set(rooms_on(solve(read(Image.fromarray(pixels))).path)) >= set(route)


def test_of_two_mazes_the_ends_choose_one():
    page = Image.new("RGB", (2 * drawn().width, drawn().height))
    for left in 0, drawn().width:
        page.paste(drawn(), (left, 0))
    with pytest.raises(MazeError, match="more than one maze"):
        solve(read(page))
    path = solve(read(page, start=pixel(MAZE.start), goal=pixel(MAZE.goals[0]))).path
    assert rooms_on(path) == route_of(MAZE)


def test_unclear_ends_are_refused_with_a_suggestion():
    closed = read(drawn(generate(6, 6, seed=1)))
    with pytest.raises(MazeError, match=r"ends are unclear.*give start=\(row, col\) and goal="):
        solve(closed)


@pytest.mark.parametrize("seed", range(25))
def test_any_pixels_get_a_maze_or_a_refusal(seed):
    random = np.random.default_rng(seed)
    cells = random.integers(0, random.choice([2, 256]), (*random.integers(1, 12, 2), 3), np.uint8)
    picture = Image.fromarray(cells * np.uint8(255)).resize(
        random.integers(1, 90, 2).tolist(), seed % 4 // 2 * 2
    )
    for options in {}, {"rooms": True}, {"start": (0, 0), "goal": (picture.height - 1, picture.width // 2)}:
        try:
            maze = playable(read(picture.convert(["RGB", "L", "1"][seed % 3]), **options))
        except MazeError as error:
            assert error.cause
        else:
            assert maze.shape[0] <= picture.height


def test_a_picture_is_played_in_rooms_or_coarse_cells():
    assert playable(read(drawn())) == MAZE and playable(MAZE) is MAZE
    picture = read(own(generate(6, 8, layout="hex", seed=1, ends="openings")))
    coarse = playable(picture)
    assert (
        unit_name(coarse) == "cell"
        and 5 * solve(coarse).moves < solve(picture).moves
        and solve(coarse).solved
    )


def painted(maze, wall, floor, ground, margin=MARGIN):
    """A maze in square tiles of two colours, as a plot or a game has it, and its ends in pixels."""
    tiles = (
        np.where(maze.walls[..., np.newaxis], wall, floor).astype(np.uint8).repeat(TILE, 0).repeat(TILE, 1)
    )
    start, goal = (
        tuple(margin + TILE * (2 * at + 1) + TILE // 2 for at in end) for end in (maze.start, *maze.goals)
    )
    return ImageOps.expand(Image.fromarray(tiles), margin, ground), {"start": start, "goal": goal}


def tiles_on(path, margin=MARGIN):
    """The rooms of `painted` that a route passes through, in order."""
    tiles = (path - margin) // TILE
    return list(dict.fromkeys(map(tuple, (tiles[(tiles % 2).all(axis=1)] // 2).tolist())))


@pytest.mark.parametrize(
    ("wall", "floor"),
    [(WHITE, (0, 0, 0)), (YELLOW, PURPLE), (PURPLE, YELLOW)],
    ids=["grey", "viridis", "reversed"],
)
def test_a_plot_has_walls_of_either_colour(wall, floor):
    picture, ends = painted(MAZE, wall, floor, WHITE, margin=200)
    pen = ImageDraw.Draw(picture)
    pen.rectangle((199, 199, picture.width - 200, picture.height - 200), outline="black")
    pen.text((300, 170), "A title", "black", font_size=16)
    assert tiles_on(solve(read(picture, **ends)).path, 200) == route_of(MAZE)


def test_an_outer_wall_on_a_darker_ground_is_no_shaded_floor():
    maze = generate(9, 11, seed=2).with_ends((8, 0), (8, 10))
    picture, ends = painted(maze, (95, 85, 90), (205, 185, 140), (12, 12, 18))
    grain = np.random.default_rng(0).uniform(0.9, 1.1, (picture.height, picture.width, 1))
    picture = Image.fromarray((np.asarray(picture) * grain).astype(np.uint8))
    assert tiles_on(solve(read(picture, **ends)).path) == route_of(maze)


def test_a_wall_of_bricks_is_one_piece():
    maze, brick = generate(9, 11, seed=2).with_ends((8, 0), (8, 10)), (150, 70, 50)
    picture, ends = painted(maze, brick, (30, 30, 35), (12, 12, 18))
    pixels = np.array(picture)
    rows, cols = np.indices(pixels.shape[:2])
    pixels[(pixels == brick).all(axis=2) & ((rows % 8 == 3) | (cols % TILE == 3))] //= 2
    assert tiles_on(solve(read(jpeg(Image.fromarray(pixels), 95), **ends)).path) == route_of(maze)


def test_a_close_frame_is_no_outer_wall():
    maze = generate(9, 11, seed=0, algorithm="kruskal").with_ends((0, 5), (8, 5))
    picture, edge = drawn(maze), MARGIN - 14
    pen = ImageDraw.Draw(picture)
    pen.rectangle((edge, edge, picture.width - edge, picture.height - edge), None, "black", 2)
    for (row, col), out in (pixel(maze.start), -4), (pixel(maze.goals[0]), 4):
        pen.rectangle((col - 8, row + out - 8, col + 8, row + out + 8), (245,) * 3)
    assert set(rooms_on(solve(read(jpeg(picture, 90))).path)) >= set(route_of(maze))


def honeycomb(seed, width, ink, paper):
    """A maze of hexagons with a gap at the top and one at the bottom, and the rooms of its route."""
    graph = nx.Graph()
    sides = defaultdict(list)
    for row, col in np.ndindex(12, 12):
        x, y = 28 * col + 14 * (row % 2) + 40, 24 * row + 40
        corners = [
            (x, y - 16),
            (x + 14, y - 8),
            (x + 14, y + 8),
            (x, y + 16),
            (x - 14, y + 8),
            (x - 14, y - 8),
        ]
        for side in pairwise([*corners, corners[0]]):
            sides[tuple(sorted(side))].append((y, x))
    random = np.random.default_rng(seed)
    graph.add_weighted_edges_from((*rooms, random.random()) for rooms in sides.values() if len(rooms) == 2)
    tree, gaps = nx.minimum_spanning_tree(graph), [((166, 32), (180, 24)), ((194, 320), (208, 312))]
    picture = Image.new("RGB", (1212, 1032), paper)
    pen = ImageDraw.Draw(picture)
    for side, rooms in sides.items():
        if side not in gaps and not tree.has_edge(rooms[0], rooms[-1]):
            pen.line([(3 * x, 3 * y) for x, y in side], ink, 3 * width)
            for x, y in side:
                pen.circle((3 * x, 3 * y), 1.5 * width, ink)
    return picture.reduce(3), np.array(nx.shortest_path(tree, *(sides[gap][0] for gap in gaps)))


@pytest.mark.parametrize("seed", range(2))
@pytest.mark.parametrize(
    ("width", "ink", "paper"), [(2, "black", "white"), (4, "black", "white"), (9, "white", "navy")]
)
def test_hexagons_have_narrow_gaps_and_a_notched_outer_wall(seed, width, ink, paper):
    picture, rooms = honeycomb(seed, width, ink, paper)
    path = solve(read(picture)).path
    apart = np.hypot(*(path[:, np.newaxis] - rooms).T)
    assert max(apart.min(axis=0).max(), apart.min(axis=1).max()) < 28  # a room


@pytest.mark.parametrize("kind", [{"weave": 0.6}, {"floors": 2}, {"wrap": True}])
@pytest.mark.parametrize("suffix", [".png", ".pdf"])
def test_our_drawings_say_that_they_hide_passages(kind, suffix, tmp_path):
    (file := tmp_path / f"maze{suffix}").write_bytes(render(generate(8, 8, seed=1, **kind), suffix))
    with pytest.raises(PictureError, match="cannot be followed"):
        read(file, page=1 if suffix == ".pdf" else None)


@pytest.mark.parametrize("seed", range(1, 3))
@pytest.mark.parametrize("kind", [{"weave": 0.6}, {"floors": 2}])
def test_a_screenshot_of_hidden_passages_is_refused_too(kind, seed):
    screenshot = Image.fromarray(np.asarray(own(generate(8, 8, seed=seed, unsolvable=True, **kind))))
    with pytest.raises(PictureError):
        solve(read(screenshot))


@pytest.mark.parametrize(
    ("layout", "braid", "seed"), [("square", 0, 3), ("square", 1, 17), ("hex", 0, 1), ("triangle", 0.5, 19)]
)
def test_a_screenshot_of_wrapped_edges_is_refused(layout, braid, seed):
    maze = generate(8, 8, seed=seed, wrap=True, layout=layout, braid=braid)
    with pytest.raises(PictureError, match="edges may wrap"):
        read(Image.fromarray(np.asarray(own(maze))))


@pytest.mark.parametrize(("wall", "floor"), [((0, 0, 0), WHITE), (WHITE, (0, 0, 0))])
def test_no_route_runs_along_the_outer_wall_of_tiles(wall, floor):
    maze = generate(9, 11, seed=2)
    picture, ends = painted(maze, wall, floor, floor, margin=6 * TILE)
    pen = ImageDraw.Draw(picture)
    pen.rectangle((0, 0, picture.width, 2 * TILE - 1), BLUE)
    for (row, col), colour in zip(ends.values(), ("orange", "purple"), strict=True):
        pen.rectangle((col - 8, row - 8, col + 7, row + 7), colour)
    assert tiles_on(solve(read(picture, **ends)).path, 6 * TILE) == route_of(maze)


@pytest.mark.parametrize("title_bar", [1, 30])
def test_the_frame_of_a_window_is_no_outer_wall(title_bar):
    picture = ImageOps.expand(drawn(), (1, title_bar, 1, 1), (25,) * 3)
    start, goal = (np.add(pixel(room), (title_bar, 1)) for room in (MAZE.start, *MAZE.goals))
    assert rooms_on(solve(read(picture, start=start, goal=goal)).path - (title_bar, 1)) == route_of(MAZE)


def test_an_arrow_makes_no_two_ends_of_one_gap():
    picture, (row, col) = drawn(generate(9, 11, seed=2)), pixel((0, 5))
    pen = ImageDraw.Draw(picture)
    pen.rectangle((col - 18, row - 13, col + 18, row), (245,) * 3)
    pen.line((col, row - 50, col, row - 4), (25,) * 3, 3)
    with pytest.raises(PictureError):
        solve(read(jpeg(picture, 80)))


def test_the_buttons_of_a_window_are_no_ends():
    maze = generate(9, 11, seed=2)
    picture, ends = painted(maze, (0, 0, 0), WHITE, (0, 0, 0))
    pen = ImageDraw.Draw(picture)
    pen.circle((12, 12), 6, GREEN)
    for row, col in ends.values():
        pen.rectangle((col - 8, row - 8, col + 7, row + 7), RED)
    assert tiles_on(solve(read(picture)).path) == route_of(maze)


@pytest.mark.parametrize("angle", [0, 12])
def test_gaps_may_open_onto_a_dark_table(angle):
    picture = ImageOps.expand(drawn(wall=6, margin=0), MARGIN, (25,) * 3)
    path = solve(read(jpeg(picture.rotate(angle, Image.Resampling.BICUBIC, fillcolor=(25,) * 3), 90))).path
    centre, turn = np.array(picture.size[::-1]) / 2, np.radians(angle)
    upright = (path - centre) @ [[np.cos(turn), -np.sin(turn)], [np.sin(turn), np.cos(turn)]] + centre
    assert rooms_on(upright.astype(int)) == route_of(MAZE)


def test_unclear_ends_are_listed_numbered_and_ready_to_use():
    picture, rooms = drawn(generate(9, 11, seed=2)), [(0, 3), (8, 2), (8, 9)]
    for (row, col), out in zip(map(pixel, rooms), (-4, 4, 4), strict=True):
        ImageDraw.Draw(picture).rectangle((col - 8, row + out - 8, col + 8, row + out + 8), (245,) * 3)
    maze = read(picture := jpeg(picture, 80))
    with pytest.raises(PictureError, match=r"unclear.*\(3\) an opening at \d+,\d+: give start=") as caught:
        solve(maze)
    places = [candidate.position for candidate in caught.value.candidates]
    assert caught.value.stage == "ends" and "sharper" not in str(caught.value)
    assert (
        np.abs(
            np.subtract(sorted(places, key=lambda at: at[1]), sorted(map(pixel, rooms), key=lambda at: at[1]))
        ).max()
        < 12
    )
    assert solve(read(picture, **caught.value.suggestions[0].arguments)).solved
    assert (np.asarray(Image.open(io.BytesIO(render(maze, ".png")))) == CANDIDATE).all(axis=2).any()


def test_an_end_never_moves_across_a_wall():
    with pytest.raises(MazeError, match="a wall parts an end from the maze"):
        solve(read(drawn(generate(9, 11, seed=2)), start=(MARGIN - 3, 150), goal=pixel((8, 10))))


@pytest.mark.parametrize("seed", range(4))
def test_the_drawn_line_crosses_no_wall(seed):
    thin = generate(6, 6, seed=seed, ends="openings")
    sizes = [np.resize([1, 50 + 7 * seed], side) for side in thin.walls.shape]
    maze = read(Image.fromarray(~thin.walls.repeat(sizes[0], 0).repeat(sizes[1], 1)))
    points, _ = stroke(maze, solve(maze).path)
    pixels = np.rint(np.linspace(points[:-1], points[1:], 50)).astype(int)
    assert not maze.walls[pixels[..., 0], pixels[..., 1]].any()
