import numpy as np
import pytest
from drawings import KINDS, maze_of

from mazekit import Maze, generate, solve
from mazekit.drawing.canvas import canvas
from mazekit.drawing.theme import State
from mazekit.model.cells import exits_of, floor_cell, floor_cells
from mazekit.viewers.game import Game

ARROWS = "up", "down", "left", "right"


def game_of(maze):
    return Game(maze, lambda here: solve(maze.with_ends(here)).path)


def after(maze, start, *keys):
    game = Game(maze.with_ends(start), lambda here: [here])
    for key in keys:
        game.press(key)
    return game


@pytest.mark.parametrize("kind", KINDS)
def test_the_arrows_and_the_stair_keys_reach_every_neighbour_and_nothing_else(kind):
    maze = maze_of(kind, braid=1)
    for cell in floor_cells(maze)[:: 1 + maze.open // 40].tolist():
        start, reached = maze.layout.position(cell), set()
        for key in () if start in maze.goals else (*ARROWS, "u", "j"):
            game = after(maze, start, key)
            games = [after(maze, start, key, next) for next in ARROWS] if "Two" in game.status else [game]
            reached |= {floor_cell(maze, each.position) for each in games if each.moves}
        assert start in maze.goals or reached == set(exits_of(maze, [cell])[0].tolist()) - {0}


def test_above_a_hexagon_a_second_arrow_or_the_keypad_chooses():
    maze = generate(5, 5, layout="hex", seed=1)
    maze = maze.with_walls([((2, 2), (1, 1)), ((2, 2), (1, 2))], False)
    assert after(maze, (2, 2), "up").status.endswith("left or right?")
    assert after(maze, (2, 2), "up", "left").position == after(maze, (2, 2), "7").position == (1, 1)
    assert after(maze, (2, 2), "up", "right").position == after(maze, (2, 2), "9").position == (1, 2)


def test_a_hint_shows_the_next_moves_until_one_is_made():
    game = game_of(Maze(np.zeros((1, 12)), (0, 0), (0, 11)))
    scene = game.pane.scene
    following = canvas(scene, 500, 500)
    for key, hinted in ("h", 6), ("right", 0):
        game.press(key)
        following.paint(game.pane.take_changes())
        assert np.count_nonzero(scene.states == State.ROUTE) == hinted
        assert (following.pixels == canvas(scene, 500, 500).pixels).all()
    assert game.status == "moves 1  hints 1"
