import numpy as np
import pytest
from PIL import Image, ImageOps
from scenes import field
from scipy.spatial import KDTree

from mazekit import generate, read, solve
from mazekit.drawing.overlay import overlay, stroke

WALL, ROOM = 4, 24


def picture():
    walls = generate(12, 12, seed=2, ends="openings").walls
    sizes = np.resize([WALL, ROOM], len(walls))
    return ImageOps.expand(Image.fromarray(~walls.repeat(sizes, 0).repeat(sizes, 1)), 20, 1).convert("RGB")


def test_the_line_keeps_to_the_middle_of_its_corridors():
    maze = read(picture())
    path = solve(maze).path
    points, _ = stroke(maze, path)
    assert np.allclose(points[[0, -1]], path[[0, -1]])
    away = np.hypot(*(points[:, np.newaxis] - np.argwhere(maze.walls)[::3]).T).min(axis=0)
    assert away[20:-20].min() > 0.33 * ROOM
    after = np.asarray(overlay(maze, path))
    assert (after == (30, 100, 235)).all(axis=2).sum() > 3 * len(path)
    assert (after[np.asarray(picture())[..., 0] == 0] == 0).mean() > 0.99


def test_with_no_route_it_shows_the_walls_and_the_outline():
    seen = overlay(read(picture()), np.empty((0, 2), int))
    wall, floor, outline, outside = (seen.getpixel((at, 65)) for at in (22, 35, 19, 5))
    assert wall[2] > 150 > wall[0] and floor == (255, 255, 255) and outline == (255, 140, 0)
    assert 180 < outside[0] == outside[2] < 220


def test_on_a_robots_map_the_line_is_the_route(tmp_path):
    picture().convert("L").save(tmp_path / "depot.pgm")
    (tmp_path / "depot.yaml").write_text("image: depot.pgm\nfree_thresh: 0.196\n")
    maze = read(tmp_path / "depot.yaml", start=(35, 35), goal=(340, 340))
    path = solve(maze).path
    assert np.array_equal(stroke(maze, path)[0], path)
    drawn = (np.asarray(overlay(maze, path)) == (30, 100, 235)).all(axis=2)
    assert set(map(tuple, np.argwhere(drawn).tolist())) <= set(map(tuple, path.tolist()))


@pytest.mark.parametrize("seed", [0, 2, 3, 5, 6, 7])
def test_on_open_ground_the_line_stays_within_half_a_tile_of_the_route(seed):
    maze = read(field(seed, 128)[1])
    path = solve(maze).path
    points, _ = stroke(maze, path)
    # The middle of a tile is no further than this from its corner.
    assert len(path) and KDTree(path).query(points)[0].max() <= 20 / 2**0.5 + 1
