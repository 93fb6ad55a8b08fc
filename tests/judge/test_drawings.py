import random
from itertools import pairwise, permutations

import numpy as np
import pytest
from oracles import graph
from outputs import drawing

from mazekit import Maze, check, generate, parse, solve
from mazekit.judge import trail

MAZE = parse("#######\n#S...E#\n#.#####\n#.....#\n#######")
ROOMS = parse("+---+---+---+\n| S     | E |\n+   +   +   +\n|           |\n+---+---+---+")


@pytest.mark.parametrize(
    ("rows", "outcome", "says"),
    [
        ("#S***E#/#.#####/#.....#", "passed", "4 moves"),
        ("#S***E#/#*#####/#***..#", "wrong", "the mark at (2, 1) is no part of the route"),
        ("#S***E#/#.#####/#...*.#", "wrong", "the mark at (3, 4) is no part"),
        ("#S***E#/#.#*###/#.....#", "wrong", "the mark at (2, 3) is no part"),
        ("#S*.*E#/#.#####/#.....#", "wrong", "stops at (1, 2)"),
        ("#S...E#/#*###*#/#*****#", "wrong", "step 7, from (3, 5) to (2, 5), walks into a wall"),
        ("#S***E#/#x#####/#xxx..#", "passed", "4 moves"),
        ("#SaaaE#/#b#####/#bbb..#", "passed", "4 moves"),
        ("#SabaE#/#b#####/#bbb..#", "unreadable", "not clear which of a b"),
        ("#S...E#/#.#####/#.....#", "unreadable", "no route can be found"),
        ("#S,,,E#/#,#####/#,,,,,#", "unreadable", "no route can be found"),
    ],
)
def test_the_marks_must_be_exactly_one_route(rows, outcome, says):
    verdict = check(MAZE, f"#######/{rows}/#######".replace("/", "\n"))
    assert verdict.outcome == outcome and says in verdict.reason


def test_of_two_symbols_that_each_make_a_route_neither_is_guessed():
    ring = parse("#######\n#S...E#\n#.###.#\n#.....#\n#######")
    assert check(ring, "#######\n#SaaaE#\n#b###b#\n#bbbbb#\n#######").outcome == "unreadable"


LEGENDS = [
    "X SF*",
    "10SE*",
    "10222",
    "WOSEP",
    "x SFo",
    "#_AB@",
    "* SE.",
    "#-sgo",
    "⬛⬜🐭🧀🟩",
    "10234",
    "@ S$.",
]


@pytest.mark.parametrize("legend", LEGENDS)
def test_a_drawing_with_few_walls_in_another_legend_is_never_misjudged(legend):
    chance, passes = random.Random(legend), 0
    for _ in range(40):
        shape = chance.randint(2, 5), chance.randint(2, 6)
        walls = np.array([chance.random() < 0.15 for _ in range(shape[0] * shape[1])]).reshape(shape)
        start, goal = chance.sample(list(np.ndindex(shape)), 2)
        walls[start] = walls[goal] = False
        maze, joiner = Maze(walls, start, goal), chance.choice(["", " "])
        path = list(map(tuple, solve(maze).path.tolist()))
        style = drawing(joiner, wall=legend[0], floor=legend[1], ends=legend[2:4], mark=legend[4])
        if path:
            verdict = check(maze, style(maze, path))
            assert verdict.outcome != "wrong", style(maze, path)
            passes += verdict.ok
        if len(path) > 3:
            assert not check(maze, style(maze, path[:1] + path[2:])), style(maze, path)
    assert passes > 20 or legend not in LEGENDS[:2]  # strange symbols may be unreadable


def test_a_framed_maze_may_be_drawn_without_its_frame():
    maze = parse(" ------- \n|XXXXXXX|\n|S     X|\n| XXXX X|\n|   XF X|\n|XXXXXXX|\n ------- ")
    text = "XXXXXXX\nSoooooX\n XXXXoX\n   XFoX\nXXXXXXX"
    assert check(maze, text).reason == "a legal route of 8 moves"
    assert check(maze, text.replace("\n XXXX", "\noXXXX")).spot == (3, 1)


@pytest.mark.parametrize(
    "printed",
    [
        lambda text: "Enter the file's name: " + text,
        lambda text: "\n".join(f"[INFO] row {number}: {row}" for number, row in enumerate(text.split("\n"))),
    ],
)
def test_a_drawing_is_found_behind_prompts_and_prefixes(printed):
    text = "#######\n#S***E#\n#.#####\n#.....#\n#######"
    assert check(MAZE, printed(text)).reason == "a legal route of 4 moves"
    assert check(MAZE, printed(text.replace("#.#", "#*#"))).spot == (2, 1)


def test_steps_may_be_numbered_past_nine():
    maze = generate(3, 4, "serpentine", seed=1).blocks()
    cells = np.where(maze.walls, "#", ".").astype(object)
    for step, place in enumerate(solve(maze).path):
        cells[tuple(place)] = str(step % 10)
    assert check(maze, "\n".join(map(" ".join, cells))).moves == solve(maze).moves > 10


def test_a_route_drawn_without_the_walls_is_not_called_wrong():
    maze = parse("#####\n#S..#\n###.#\n#E#.#\n#...#\n#####")
    rows = "", " S**", "   *", " E *", " ***", ""
    assert check(maze, "\n".join(row.ljust(5) for row in rows)).outcome == "unreadable"


def test_mark_names_the_symbol():
    text = "#######\n#SaaaE#\n#b#####\n#bbb..#\n#######"
    assert check(MAZE, text, mark="a") and "stops at (3, 3)" in check(MAZE, text, mark="b").reason


def test_ends_side_by_side_need_no_mark_but_a_claim_beside_the_maze_counts():
    text = "####\n#SE#\n#  #\n####"
    assert check(parse(text), text).moves == 1
    assert check(parse(text), text + "\nPath: None").outcome == "wrong"
    assert check(parse(text), "####\n#**#\n#+ #\n####").moves == 1


def test_between_rooms_a_mark_on_a_wall_is_a_fault():
    assert (
        check(ROOMS, "+---+---+---+\n| S   * | E |\n+   +   +   +\n|     *   * |\n+---+---+---+").moves == 4
    )
    assert not check(ROOMS, "+---+---+---+\n| S   * * E |\n+   +   +   +\n|           |\n+---+---+---+")
    assert not check(ROOMS, "+---+---+---+\n| S   * * E |\n+   +   +   +\n|     *   * |\n+---+---+---+")


def test_frames_of_an_animation():
    path = [(1, 1), (2, 1), (1, 1), (1, 2), (1, 3), (1, 4), (1, 5)]
    mouse = [drawing(mark="O", floor=".", ends=None)(MAZE, [place]) for place in path]
    assert check(MAZE, "\x1b[H\n".join(mouse)).moves == 6
    assert "jumps" in check(MAZE, "\n".join(mouse[:4] + mouse[5:])).reason
    growing = [drawing(floor=".")(MAZE, path[2:last]) for last in range(3, 8)]
    assert check(MAZE, "\n".join(growing)).moves == 4


@pytest.mark.parametrize("diagonal", [False, True, "king"])
def test_touching_marks_pass_just_when_some_order_of_them_is_a_route(diagonal):
    chance, outcomes = random.Random(1), set()
    maze = Maze(np.pad([[0, 0, 0, 0], [0, 1, 0, 0], [0, 0, 0, 0]], 1, constant_values=1), (1, 1), (3, 4))
    steps = graph(maze, diagonal)
    floor = sorted(set(steps) - {maze.start, *maze.goals})
    for _ in range(60):
        marks = chance.sample(floor, chance.randint(2, 6))
        orders = ([maze.start, *order, *maze.goals] for order in permutations(marks))
        right = any(all(steps.has_edge(*step) for step in pairwise(order)) for order in orders)
        verdict = check(maze, drawing()(maze, marks), diagonal=diagonal)
        assert verdict.outcome == ("passed" if right else "wrong")
        outcomes.add(verdict.outcome)
    assert len(outcomes) == 2


@pytest.mark.parametrize("order", ["NWES", "ESWN", "SENW", "WSEN"])
def test_a_depth_first_route_that_winds_through_open_rooms_is_followed(order):
    for seed in range(5):
        walls = np.pad(np.random.default_rng(seed).random((14, 20)) < 0.15, 1, constant_values=True)
        walls[1, 1] = walls[14, 20] = False
        maze = Maze(walls, (1, 1), (14, 20))
        solution = solve(maze, "dfs", order=order)
        if solution.solved:
            verdict = check(maze, drawing()(maze, map(tuple, solution.path)))
            assert (verdict.outcome, verdict.moves) == ("passed", solution.moves)


def test_the_search_is_bounded(monkeypatch):
    monkeypatch.setattr(trail, "MAX_BACKTRACKS", 100)
    maze = Maze(np.pad(np.zeros((8, 8)), 1, constant_values=1), (1, 1), (8, 8))
    verdict = check(maze, drawing()(maze, map(tuple, np.argwhere(~maze.walls))), mark="*")
    assert verdict.outcome == "unreadable" and "touch too often" in verdict.reason


@pytest.mark.parametrize("algorithm", ["auto", "dfs", "bfs"])
@pytest.mark.parametrize("seed", range(4))
def test_mazekits_own_drawings_pass(seed, algorithm, tmp_path):
    rooms = generate(5, 7, seed=seed, braid=0.5)
    for maze in rooms, rooms.blocks():
        solution = solve(maze, algorithm, trace=algorithm != "auto")
        solution.draw(tmp_path / "solved.txt")
        verdict = check(maze, (tmp_path / "solved.txt").read_text("utf-8"))
        assert (verdict.ok, verdict.moves) == (True, solution.moves)
