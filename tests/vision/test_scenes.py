"""Scenes that mislead a reader: an answer may be refused, but is never wrong."""

import networkx as nx
import numpy as np
import pytest
import scenes
from photographs import photograph, verdict
from PIL import Image, ImageDraw, ImageOps

from mazekit import PictureError, read, solve
from mazekit.drawing import render


@pytest.mark.parametrize("scene", scenes.SCENES)
@pytest.mark.parametrize("count", [1, pytest.param(12, marks=pytest.mark.slow)])
def test_no_answer_is_wrong_and_most_are_given(scene, count):
    verdicts = []
    for photo in map(scene, range(count)):
        start, goal = map(photo.pixel, photo.ends)
        verdicts += verdict(photo), verdict(photo, start=start, goal=goal)
    assert "wrong" not in verdicts and verdicts.count("right") >= int(0.8 * len(verdicts))


@pytest.mark.parametrize("seed", [0, 1, 4, 5])
def test_tiles_may_have_no_route(seed):
    assert verdict(scenes.tiles(seed, solvable=False)) == "right"


@pytest.mark.slow
@pytest.mark.parametrize("seed", [0, 3, 7, 16, 28, 58, 59, 67, 72, 92, 98, 104, 155, 156, 195])
def test_tape_glare_and_a_board_make_no_ends(seed):
    with pytest.raises(PictureError):
        solve(read(scenes.without_ends(seed).picture))


@pytest.mark.slow
def test_of_two_doubtful_colours_the_walls_are_the_one_with_two_gaps():
    assert read(scenes.raised(53).picture).source.wall == "light lines"
    assert "wrong" not in [verdict(scenes.raised(seed)) for seed in range(4)]


@pytest.mark.slow
@pytest.mark.parametrize("seed", [2000, 2006, 2016])
def test_a_dark_board_on_a_light_table_is_no_outer_wall(seed):
    photo = scenes.on_a_table(seed)
    start, goal = map(photo.pixel, photo.ends)
    assert verdict(photo) == verdict(photo, start=start, goal=goal) == "right"


@pytest.mark.slow
@pytest.mark.parametrize("seed", [4, 7, 20, 25, 28])
def test_gaps_are_found_behind_words_and_cartoons_at_any_angle(seed):
    assert verdict(scenes.plugged(seed)) == "right"


@pytest.mark.slow
@pytest.mark.parametrize("seed", [5, 38])
def test_dark_squared_paper_is_told_from_the_pen(seed):
    assert verdict(scenes.on_squared_paper(seed)) == "right"


def test_a_shadow_is_no_wall_of_tiles():
    assert verdict(photograph(2031)) != "wrong"


def test_clip_art_in_green_and_red_is_not_the_maze():
    assert verdict(photograph(1005)) == "right"


@pytest.mark.parametrize("seed", range(4))
@pytest.mark.parametrize("line", [0, 128, 255])
def test_a_field_of_tiles_has_the_answer_of_its_grid(seed, line):
    walls, picture = scenes.field(seed, line)
    floor = nx.grid_2d_graph(*walls.shape).subgraph(map(tuple, np.argwhere(~walls).tolist()))
    tiles = solve(read(picture)).path // 20
    assert bool(len(tiles)) == nx.has_path(floor, (0, 0), (11, 15)) and not walls[tuple(tiles.T)].any()
    assert not len(tiles) or tiles[[0, -1]].tolist() == [[0, 0], [11, 15]]


def test_the_route_is_shortest_in_tiles_though_a_winding_one_has_fewer_pixels():
    walls = np.ones((7, 13), bool)
    walls[0] = walls[:, [0, -1]] = False
    walls[4:] = np.array([list(".#...#...#..."), list(".#.#.#.#.#.#."), list("...#...#...#.")]) == "#"
    walls = np.insert(walls, 1, walls[1], axis=0)
    picture = np.where(walls, 0, 255).astype(np.uint8).repeat(20, 0).repeat(20, 1)
    picture[::20] = picture[:, ::20] = 128
    floor = nx.grid_2d_graph(*walls.shape).subgraph(map(tuple, np.argwhere(~walls).tolist()))
    tiles = solve(read(Image.fromarray(picture), start=(110, 10), goal=(110, 250))).path // 20
    assert len(np.unique(tiles, axis=0)) == nx.shortest_path_length(floor, (5, 0), (5, 12)) + 1


@pytest.mark.parametrize("trouble", ["numbers", "title bar", "cropped", "dark floor"])
def test_a_field_of_tiles_as_a_program_shows_it(trouble):
    walls, picture = scenes.field(1, 128)
    pen, corner = ImageDraw.Draw(picture), (0, 0)
    if trouble == "numbers":
        for row, col in np.argwhere(~walls)[1:-1].tolist():
            pen.text((20 * col + 10, 20 * row + 10), str(col), "grey", anchor="mm", font_size=8)
    elif trouble == "title bar":
        picture, corner = ImageOps.expand(picture, (0, 20, 0, 0), (0, 110, 210)), (20, 0)
    elif trouble == "cropped":
        picture, corner = picture.crop((5, 5, 315, 235)), (-5, -5)
    else:
        picture = ImageOps.invert(picture)
    floor = nx.grid_2d_graph(*walls.shape).subgraph(map(tuple, np.argwhere(~walls).tolist()))
    tiles = np.unique((solve(read(picture)).path - corner) // 20, axis=0)
    assert len(tiles) == nx.shortest_path_length(floor, (0, 0), (11, 15)) + 1
    assert tiles.min() == 0 and not walls[tuple(tiles.T)].any()


def test_tiles_of_a_third_colour_may_be_walls():
    _, picture = scenes.field(0, 128)
    ImageDraw.Draw(picture).rectangle((161, 0, 179, 240), (60, 160, 220))
    with pytest.raises(PictureError, match="may be a wall"):
        solve(read(picture, start=(10, 10), goal=(230, 310)))


@pytest.mark.parametrize("seed", [0, 1, 2, 4])
def test_a_picture_with_no_maze_is_refused_as_such(seed):
    with pytest.raises(PictureError, match="shows no maze") as caught:
        read(scenes.no_maze(seed))
    assert caught.value.stage == "walls" and render(caught.value.seen, ".png")


@pytest.mark.parametrize("seed", [18, 22])
def test_an_end_in_the_outer_ring_keeps_the_outer_wall(seed):
    photo = scenes.rings(seed)
    start, goal = map(photo.pixel, photo.ends)
    maze = read(photo.picture, start=start, goal=goal)
    assert "loose outer wall" in photo.traits and maze.start == start and photo.is_right(solve(maze).path)


@pytest.mark.slow
@pytest.mark.parametrize("seed", [8, 17])
def test_raised_walls_are_never_the_route_nor_are_they_cut_away_to_make_gaps(seed):
    photo = scenes.raised(seed)
    start, goal = map(photo.pixel, photo.ends)
    assert "wrong" not in (verdict(photo), verdict(photo, start=start, goal=goal))
