import json
from itertools import pairwise

import numpy as np
import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st
from oracles import graph, mazes

from mazekit import Maze, MazeError, Step, check, generate, parse, solve

MAZE = parse("######\n#S #E#\n#    #\n######")  # its shortest routes take 5 moves
ROUTE = [(1, 1), (2, 1), (2, 2), (2, 3), (2, 4), (1, 4)]


def spelled(pattern, joiner):
    return joiner.join(pattern.format(row, col, step) for step, (row, col) in enumerate(ROUTE, 1))


@pytest.mark.parametrize(
    "route",
    [
        ROUTE,
        np.array(ROUTE, np.uint8),
        "SEEEN",
        "drrru\n",
        "S, E, E, E, N",
        "South -> East -> East -> East -> North",
        "down\nright\nright\nright\nup",
        "Go south\nGo east\nGo east\nGo east\nGo north\nDone!",
        "↓→→→↑",
        "Solving maze 4 of 7...\nPath: SEEEN\nLength: 5",
        "The path is S E E E N",
        "Go down once\nGo right three times\nGo up once",
        "S2EEN",
        "Start -> (1,1)\nGoal -> (1,4)\nSEEEN",
        f"start -> {spelled('({}, {})', ' -> ')} -> end",
        "path:\n" + spelled("  - row: {}\n    col: {}", "\n"),
        "path:\n" + spelled("- col: {1}\n  row: {0}", "\n"),
        "path:\n" + spelled("- - {}\n  - {}", "\n"),
        spelled("col={1} row={0}", "\n"),
        spelled("({}, {})", " -> "),
        spelled("({},{})", "-"),
        spelled("[{},{}]", ","),
        spelled("{} {}", "\r\n"),
        spelled("{},{}", " "),
        "{" + spelled("r{}c{}", ", ") + "}",
        spelled("Step {2}: ({0}, {1})", "\n"),
        spelled("{2}. ({0}, {1})", "\n"),
        spelled("Moving to row {}, column {}", "\n"),
        f"Start: (1, 1)\nGoal: (1, 4)\nVisited: {ROUTE + ROUTE}\nPath found:\n{ROUTE}\nIt took 0.25 s",
        "4 6\nThe maze is loaded\n" + spelled("({}, {})", "\n"),
        "No way north, backtracking\n\x1b[32mSEEEN\x1b[0m",
        f"Path from (1, 1) to (1, 4):\n{ROUTE}",
        f"BFS path: {ROUTE}\nDFS path: {ROUTE}\nDFS path: {ROUTE}",
        "The path is " + spelled("{},{}", " -> "),
        spelled("Move to {},{}", "\n"),
        spelled("java.awt.Point[x={},y={}]", "\n"),
        spelled("[{}][{}]", " "),
        spelled("row = {}, col = {}", "\n"),
        spelled("(np.int64({}), np.int64({}))", ", "),
        "\n".join(f"From {a} to {b}" for a, b in pairwise(ROUTE)),
        "Move down to (2,1)\nMove right to (2,2)\nMove right to (2,3)\nMove right to (2,4)\nMove up to (1,4)",
        "Visited: (1,1) (2,4) (1,2) (2,2)\nPath: DRRRU",
        "Path = DRRRU (5 moves)",
        "Step 1: Go south\nStep 2: Go east\nStep 3: Go east\nStep 4: Go east\nStep 5: Go north",
        "1. Moved south\n2. Moved east\n3. Moved east\n4. Moved east\n5. Moved north",
        "FFFF\nFFFF\n\n1,1\n4,1\nSEEEN\n",
        f"######\n#21#1#\n#1123#\n######\n{ROUTE}",
        "######\n#S #E#\n#****#\n######\nVisited: (1,1) (2,4) (1,2) (2,2)",
        "\n".join(str(list(row)) for row in ["######", "#S #E#", "#****#", "######"]),
        json.dumps({"file": "maze.txt", "start": [1, 1], "path": ROUTE}),
        "######\n#S #E#\n#****#\n######",
        "Before:\n######\n#S #E#\n#    #\n######\n"
        "After:\n  ######\n  #PV#P#\n  #PPPP#\n  ######\nSolved in 5 moves",
        "######\n#S.#E#\n#oooo#\n######",
        "######\n#v #E#\n#>>>^#\n######",
        "# # # # # #\n# S   # E #\n# + + + + #\n# # # # # #",
        "1,1,1,1,1,1\n1,2,0,1,2,1\n1,2,2,2,2,1\n1,1,1,1,1,1",
    ],
)
def test_every_spelling_of_a_right_route(route):
    verdict = check(MAZE, route, shortest=True)
    assert (verdict.ok, verdict.moves, verdict.shortest) == (True, 5, 5), verdict.reason


@pytest.mark.parametrize(
    ("route", "says"),
    [
        ("SEEN", "step 4, from (2, 3) to (1, 3), walks into a wall"),
        ("SEEE", "stops at (2, 4)"),
        ("SEEENS", "stops at (2, 4)"),
        ([(1, 1), (2, 1), (2, 3), (2, 4), (1, 4)], "step 2, from (2, 1) to (2, 3), jumps"),
        ([(1, 1), (2, 2)], "is diagonal"),
        ("(1,1) (1,1) (2,1)", "does not move"),
        ("(1,1) (-1,1) (2,1)", "leaves the grid"),
        ("(1,1) (99999999999999999999999,1) (2,1)", "leaves the grid"),
        (ROUTE[1:], "begins at (2, 1), not at the start (1, 1)"),
        (ROUTE[::-1], "runs backwards"),
        (np.array(ROUTE)[:, ::-1], "row and column swapped (--xy)"),
        (np.array(ROUTE) + 1, "counted from 1 (--one-based)"),
        ("Start: (1, 1), goal: (1, 4)\nNo path found.", "there is one of 5 moves"),
        (f"Visited: {ROUTE}\nNo path found", "there is one of 5 moves"),
        (f"Path: (1,1) (1,4)\nVisited: {ROUTE}", "jumps"),
        ([], "there is one of 5 moves"),
        ("######\n#S**E#\n#    #\n######", "step 2, from (1, 2) to (1, 3), walks into a wall"),
        ("######\n#S #E#\n#** *#\n######", "stops at (2, 2)"),
    ],
)
def test_a_rejection_says_why(route, says):
    verdict = check(MAZE, route)
    assert not verdict and says in verdict.reason


def test_backtracking_is_legal_but_not_shortest():
    assert check(MAZE, "EWSEEEN") and "shortest" in check(MAZE, "EWSEEEN", shortest=True).reason


def test_both_shortest_routes_pass():
    assert all(check(Maze(np.zeros((2, 2)), (0, 0), (1, 1)), route, True) for route in ("SE", "ES"))


@pytest.mark.parametrize(
    "route",
    [
        "",
        "Segmentation fault",
        "42",
        "######\n#S #E#\n#    #\n######",
    ],
)
def test_nonsense_is_unreadable(route):
    assert check(MAZE, route).outcome == "unreadable"


@pytest.mark.parametrize("route", [[1, 2], [(1.5, 2)], [(1, 2, 3)], [(1, 2), (3,)], object()])
def test_what_is_neither_text_nor_positions_is_an_error(route):
    with pytest.raises(MazeError, match="a route is text"):
        check(MAZE, route)


WRONG = [(1, 1), (1, 2), (1, 3), (1, 4)]
TOUR = [(1, 1), (1, 2), *ROUTE]
RIGHT_DRAWING, WRONG_DRAWING = "######\n#S #E#\n#****#\n######", "######\n#S**E#\n#    #\n######"


@pytest.mark.parametrize(
    ("text", "outcome"),
    [
        (f"Visited: {WRONG}\nPath: {ROUTE}", "passed"),
        (f"Visited: {ROUTE}\nPath: {WRONG}", "wrong"),
        (f"Visited: {ROUTE}", "unreadable"),
        (f"Visited: {WRONG}", "unreadable"),
        (f"Visited: {ROUTE}\nPath: []", "wrong"),
        ("".join(f"Move to {place}\n" for place in TOUR) + f"Path: {ROUTE}", "passed"),
        ("".join(f"Path: {ROUTE[:last]}\n" for last in range(1, 7)), "passed"),
        ("".join(f"{ROUTE[:last]}\n" for last in range(1, 7)), "passed"),
        (f"{ROUTE[::-1]}\n{ROUTE}", "passed"),
        (f"{ROUTE}\n{WRONG}", "unreadable"),
        (f"BFS path: {ROUTE}\nDFS path: {ROUTE[:-2]}", "wrong"),
        (f"Path: {ROUTE[:-1]}", "unreadable"),
        (f"Path: {ROUTE}\n{WRONG_DRAWING}", "unreadable"),
        (f"Path: {WRONG}\n{RIGHT_DRAWING}", "passed"),
        (f"Path: {WRONG}\n{WRONG_DRAWING}", "unreadable"),
        (f"Path: {ROUTE[:-1]}\nGoal: (1, 4)", "unreadable"),
        (f"4 6\n1 1\n1 4\n######\n#S #E#\n#    #\n######\n{spelled('{},{}', ' ')}", "passed"),
        (f"{ROUTE[:-2]}\n{RIGHT_DRAWING}", "passed"),
        (f"Path: {ROUTE}\n{RIGHT_DRAWING.replace('****', '** *')}", "unreadable"),
        ("Start -> (2,1) -> (2,2) -> (2,3) -> Goal", "unreadable"),
        ("Start -> (2,2) -> (2,3) -> (2,4) -> Goal", "unreadable"),
        ("(1,1) -> (2,1) -> (2,2) -> (2,3) -> (2,4) -> END", "unreadable"),
        ("Expected: SEEEN\nGot: SEEE", "unreadable"),
        ("Expected: SEEEN\nGot: SEEEN", "passed"),
        (f"Expected: {ROUTE}\nGot: []", "unreadable"),
        ("Expected path:\nSEEEN\nActual: None", "unreadable"),
        ("S -> down -> right -> right -> right -> up -> E", "unreadable"),
        ("S -> down -> right -> right -> right -> E", "unreadable"),
        (f"assert solve(maze) == {ROUTE}", "unreadable"),
        ("SEEEN expected", "unreadable"),
        (f"Expected:\n{RIGHT_DRAWING}\nActual:", "unreadable"),
        ("Allowed moves: up, down, left, right\nSEEEN", "passed"),
        ("SEEEN SEEEN", "unreadable"),
        ("SEEEN EEE", "wrong"),
        ("Path: (1,1) (2,1) ... (1,4)", "unreadable"),
        ("Path: [(1, 0), (0, 1), (0, 1), (0, 1), (-1, 0)]", "unreadable"),
        ("F L 3F L F", "passed"),
        ("F L 2F L F", "wrong"),
        ("F L F F L", "unreadable"),  # right if a turn is also a step
        ("1S 3E 1N", "passed"),
        ("Moves: SEEEN\n<answer>I cannot say</answer>", "unreadable"),
        ("SEEEN\n<answer>No path</answer>", "wrong"),
        ("SEEEN, or rather \\boxed{SEEE}", "wrong"),
        ("Moves: SEEEN\nOn second thoughts I see no path here", "unreadable"),
        ("Moves: SEEEN\nI had better choose SEEE then", "unreadable"),
        ("S1 E4 N1", "wrong"),
        ("Path: 99999999999E", "unreadable"),
    ],
)
def test_the_last_answer_decides_and_is_wrong_only_if_it_is_offered(text, outcome):
    assert check(MAZE, text, shortest=True).outcome == outcome


SHAPES = [{"layout": name} for name in ("hex", "triangle", "round")]
SHAPES += [{"floors": 2}, {"wrap": True}, {"weave": 0.5}, {"layout": "hex", "floors": 2}]


@pytest.mark.parametrize("shape", SHAPES, ids=str)
def test_every_layout(shape):
    maze = generate(6, 6, seed=2, **shape)
    path = list(map(tuple, solve(maze).path.tolist()))
    for route in path, f"Path: {path}", "\n".join(" ".join(map(str, place)) for place in path):
        assert check(maze, route, shortest=True).moves == len(path) - 1 and check(maze, route)
    assert check(maze, str(path[:2] + path[4:])).step == 2
    assert "goes through a wall" in check(maze.with_walls([path[2:4]]), str(path)).reason
    outside = check(maze, [path[0], (0, 40, 0)[-len(path[0]) :]])
    assert "leaves the grid" in outside.reason and outside.trace(maze).steps.tolist() == [
        Step.ADVANCE,
        Step.FAULT,
    ]
    if shape.get("layout") != "round":
        cells = maze.layout.cells(path)
        sides = [maze.layout.sides[side] for side in maze.layout.headings(cells[:-1], cells[1:])]
        assert check(maze, " ".join(sides)) and check(maze, " ".join(sides[:-1])).outcome == "wrong"


def test_a_long_list_is_read_as_a_short_one_is():
    maze = generate(20, 20, "serpentine", seed=1)
    path = solve(maze).path.tolist()
    for text in str(path), f"Path: {path} 399", " -> ".join(str(tuple(place)) for place in path):
        assert check(maze, text).reason == f"a legal route of {len(path) - 1} moves"
    assert check(maze, str([*path[:300], [-1, 0], *path[301:]])).spot == (-1, 0)


def test_a_start_in_the_last_corner_counted_from_1_is_not_the_size():
    assert check(Maze(np.zeros((2, 3)), (1, 2), (0, 0)), "2 3\n2 2\n2 1\n1 1", one_based=True)


def test_the_diagonal_rules():
    maze = Maze([[0, 1, 1], [1, 0, 1], [1, 1, 0]], (0, 0), (2, 2))
    assert (
        "is diagonal" in check(maze, "SE SE").reason
        and "cuts a corner" in check(maze, "SE SE", True, True).reason
    )
    for rule in "free", "king":
        assert check(maze, "SE SE", True, rule) and not check(maze, "no path", diagonal=rule)
    zigzag, hall = "SE NE", Maze(np.zeros((2, 3)), (0, 0), (0, 2))
    assert check(hall, zigzag, True, "king") and "costs 2.828" in check(hall, zigzag, True, "free").reason


def test_options():
    assert check(MAZE, np.array(ROUTE)[:, ::-1] + 1, xy=True, one_based=True)
    assert all(check(MAZE, route, True, True) for route in ("SE E E N", "southeast east east north"))
    assert check(MAZE, "######\n#S #E#\n# ***#\n######", True, True)
    assert "cuts a corner" in check(MAZE, "SE E NE", diagonal=True).reason
    weighted = Maze(np.zeros((2, 3)), (0, 0), (0, 2), [[1, 5, 1], [1, 1, 1]])
    assert (
        check(weighted, "SEEN", True)
        and "costs 6 where the shortest costs 4" in check(weighted, "EE", True).reason
    )


@settings(max_examples=150)
@given(mazes(largest=9), st.sampled_from([False, True, "free", "king"]), st.data())
def test_every_illegal_change_is_caught_at_its_step(maze, diagonal, data):
    diagonal = False if maze.thin else diagonal
    path = [tuple(cell) for cell in solve(maze, diagonal=diagonal).path.tolist()]
    assume(len(path) > 1)
    assert check(maze, path, True, diagonal)
    at, nudge = data.draw(st.integers(1, len(path) - 1)), data.draw(st.tuples(*[st.integers(-2, 2)] * 2))
    changed = path[at][0] + nudge[0], path[at][1] + nudge[1]
    path[at : at + data.draw(st.integers(0, 2))] = [changed]
    steps = graph(maze, diagonal)
    wrong = next((step for step, pair in enumerate(pairwise(path), 1) if not steps.has_edge(*pair)), None)
    if wrong is None and path[-1] not in maze.goals:
        wrong = len(path) - 1
    verdict = check(maze, path, diagonal=diagonal)
    assert (verdict.ok, verdict.step) == (wrong is None, wrong)


@pytest.mark.parametrize(
    "answer",
    [
        f"Path: {ROUTE}",
        f"Path: {WRONG}",
        "Path:\n" + "Go east\nGo west\n" * 50 + "SEEEN",
        "\n".join(f"INFO: {row}" for row in RIGHT_DRAWING.splitlines()),
        "No path found",
        "Moves: SEEEN\nOn second thoughts I see no path here",
    ],
)
def test_a_long_log_reads_as_a_short_one(answer):
    def verdict(lines):
        log = "".join(f"Visiting ({n % 4}, {n % 6}), queue length {n}\n" for n in range(lines))
        return check(MAZE, f"{log}Done.\n{answer}\n{log}")

    short, long = verdict(20), verdict(3000)
    assert (long.outcome, long.reason) == (short.outcome, short.reason)
    assert "no route can be found" not in long.reason


def test_a_direction_that_a_hexagon_lacks_is_named_without_a_position():
    verdict = check(Maze(np.zeros((3, 4)), (0, 0), (2, 3), layout="hex"), "E E E S S")
    assert verdict.reason.startswith("step 4, from (0, 3), leads to no cell (the directions here are")
    assert verdict.spot == (0, 3)


@pytest.mark.parametrize("text", ["E E E S S U", "EEESSU", "Path: UEEESS"])
def test_stairs_may_stand_in_a_word_of_compass_letters(text):
    assert check(Maze(np.zeros((2, 3, 4)), (0, 0, 0), (1, 2, 3)), text)
