"""An answer whose format an assignment declares is passed or wrong, exactly."""

import random

import pytest
from outputs import CHATTER, DIRECTIONS, DRAWINGS, POSITIONS, picture

from mazekit import Assignment, check, generate, parse, solve

MAZE = parse("######\n#S #E#\n#    #\n######")
ROUTE = "(1,1) (2,1) (2,2) (2,3) (2,4) (1,4)"
DRAWN = "######\n#S #E#\n#****#\n######"
STYLES = {
    "positions": [
        POSITIONS[name] for name in "list dashes commas java rust numpy floats deque array".split()
    ],
    "directions": [DIRECTIONS[name] for name in "letters orders numbered arrows times".split()],
    "turns": [DIRECTIONS["turns"], DIRECTIONS["spoken turns"]],
    "drawing": [DRAWINGS[name] for name in "stars spaced quoted boxes doubled indented coloured".split()],
}


@pytest.mark.parametrize(("form", "style"), [(form, each) for form in STYLES for each in STYLES[form]])
def test_a_declared_answer_is_read_among_any_chatter(form, style):
    assignment, chance = Assignment(form=form, after="Mine:", mark="*", no_route="Stuck"), random.Random(1)
    for seed in range(3):
        maze = parse("\n".join(map("".join, picture(generate(4, 5, seed=seed).blocks(), []))))
        path = list(map(tuple, solve(maze).path.tolist()))
        for route, outcome in (path, "passed"), (path[:-2], "wrong"):
            above, below = ("\n".join(chance.sample(CHATTER, 5)) for _ in range(2))
            text = f"{above}\nMine:\n{style(maze, route)}\n\n{below}"
            assert check(maze, text, assignment=assignment).outcome == outcome, text


@pytest.mark.parametrize(
    ("keys", "text", "outcome"),
    [
        ({}, f"\x1b[1mPATH:\x1b[0m\r\n\r\n{ROUTE}\r\n", "passed"),
        ({}, f"Path: {ROUTE}\nPath: (1,1) (1,2)", "wrong"),
        ({}, f"Path: {ROUTE}\nNo path", "wrong"),
        ({}, f"No path\nPath: {ROUTE}", "passed"),
        ({}, f"Path: {ROUTE}. That is 5, 6 at most", "passed"),
        ({}, f"Path: {ROUTE}\n\n(1,3)", "passed"),
        ({}, ROUTE, "unreadable"),
        ({}, "Path: SEEEN", "unreadable"),
        ({}, "Path: " + ROUTE.replace(" ", " \\to "), "passed"),
        ({}, "Path: " + " ".join(ROUTE.split()[::-1]), "wrong"),
        ({"no_route": "Path: None"}, f"Path: {ROUTE}\nPath: None", "wrong"),
        ({"after": None}, f"(1,1) (1,2)\nand now\n{ROUTE}\nbye", "passed"),
        ({"after": "<a>", "before": "</a>"}, f"<a>{ROUTE}</a> or no path, (1,3)", "passed"),
        ({"no_route": "NO"}, f"Path: {ROUTE}\nNodes: 7, for now", "passed"),
        ({"no_route": "NO"}, f"Path: {ROUTE}\nNO", "wrong"),
        ({"form": "length"}, f"Path:\n5\n{ROUTE}", "passed"),
        ({"form": "length", "after": None}, f"4\n{ROUTE}", "wrong"),
        ({"no_route": "无解"}, "此迷宫无解", "wrong"),
        ({"backwards": True}, "Path: " + " ".join(ROUTE.split()[::-1]), "passed"),
        ({"backwards": True}, f"Path: {ROUTE}", "wrong"),
        ({"backwards": True, "form": "directions"}, "Path: N 3E S", "passed"),
        ({"backwards": True, "form": "directions"}, "Path: SEEEN", "wrong"),
        ({"omits": ["start"]}, f"Path: {ROUTE[6:]}", "passed"),
        ({"omits": ["start"]}, f"Path: {ROUTE}", "passed"),
        ({"omits": ["start"]}, f"Path: {ROUTE[12:]}", "wrong"),
        ({"omits": ["start"]}, f"Path: {ROUTE[:-6]}", "wrong"),
        ({"omits": ["goal"]}, f"Path: {ROUTE[:-6]}", "passed"),
        ({"omits": ["goal"]}, f"Path: {ROUTE[:-12]}", "wrong"),
        ({"omits": ["start", "goal"], "backwards": True}, "Path: (2,4) (2,3) (2,2) (2,1)", "passed"),
        (
            {"form": "directions", "after": "\\boxed{", "before": "}"},
            "\\boxed{\\text{S} \\text{E}^{3} N} E",
            "passed",
        ),
        ({"form": "length", "after": "\\boxed{", "before": "}"}, "\\boxed{\\frac{5}{2}}", "unreadable"),
        ({}, "Path: " + ROUTE.replace(" (1,4)", "\n(1,4) <- exit"), "wrong"),
        ({}, "Path: " + ROUTE.replace(" (1,4)", "\nGoal: (1,4)"), "wrong"),
        ({"one_based": True}, "Path: (2,2) (3,2) (3,3) (3,4) (3,5) (2,5)", "passed"),
        ({"form": "length"}, "Path: 5", "passed"),
        ({"form": "length"}, "Path: 6 steps", "wrong"),
        ({"form": "drawing", "mark": "*", "after": None}, DRAWN, "passed"),
        ({"form": "drawing", "mark": "*", "after": None}, DRAWN.replace("S ", "S*"), "wrong"),
        ({"form": "drawing", "mark": "*", "after": None}, DRAWN.replace("S ", "Sx"), "passed"),
        ({"form": "drawing", "mark": "*"}, f"No path\nPath:\n{DRAWN}", "wrong"),
    ],
)
def test_the_steps_of_the_reading(keys, text, outcome):
    assignment = Assignment(**{"form": "positions", "after": "Path:", "no_route": "No path"} | keys)
    assert check(MAZE, text, assignment=assignment).outcome == outcome


def test_a_long_log_changes_nothing():
    log = "Visiting (1, 2), and then (2, 2)\n" * 20_000
    for assignment in None, Assignment(form="positions"), Assignment(form="positions", after="Path:"):
        assert check(
            MAZE, f"{log}Path:\n{ROUTE}\n{log * bool(assignment and assignment.after)}", assignment=assignment
        )


def test_either_direction_is_right_until_something_states_the_start():
    maze, eastwards, westwards = parse("#####\n     \n#####"), "EEEE", "(1,4) (1,3) (1,2) (1,1) (1,0)"
    assert check(maze, eastwards) and check(maze, westwards)
    east = Assignment(entrance="east")
    assert check(maze, westwards, assignment=east) and not check(maze, eastwards, assignment=east)


@pytest.mark.parametrize(
    ("maze", "text"),
    [
        ("2 2\n#E\nS.", "Maze:\n\n█E\nS \n\nSolution:\n\n█E\nS*\n\n"),
        ("2 10\n.........#\n........SE", ".........#\n........*E\nTime taken: 0.000010 s"),
    ],
)
def test_a_drawing_with_few_walls_is_kept_in_step_by_its_ends(maze, text):
    assert check(parse(maze), text, assignment=Assignment(form="drawing", mark="*"))


def test_a_verdict_names_the_keys_that_would_allow_a_list():
    text, declared = "(2,4) (2,3) (2,2) (2,1) (1,1)", Assignment(form="positions")
    for verdict in check(MAZE, text), check(MAZE, text, assignment=declared):
        assert (
            "runs backwards and leaves out the goal (an assignment can set backwards and omits)"
            in verdict.reason
        )


def test_an_end_is_not_reached_through_a_wall_by_leaving_it_out():
    rooms = parse("+--+--+\n|S |E |\n+  +  +\n|     |\n+--+--+")
    assignment = Assignment(form="positions", omits=["start", "goal"])
    assert check(rooms, "(1,0) (1,1)", assignment=assignment)
    assert not any(check(rooms, text, assignment=assignment) for text in ("(0,0)", "(0,1)"))


@pytest.mark.parametrize("text", ["(1,0) (1,1) (1,2) (1,3)", "(1,4) (1,3) (1,2) (1,1)"])
def test_either_of_two_openings_may_be_the_end_that_is_left_out(text):
    maze = parse("#####\n     \n#####")
    assert check(maze, text, assignment=Assignment(form="positions", omits=["goal"]))


def test_a_failed_search_is_not_wrong_where_no_answer_could_be_right():
    shut, text = parse("#####\n#S#E#\n#####"), "#####\n#S#E#\n#####"
    outcomes = [
        check(shut, text, assignment=Assignment(form="drawing", mark="*", no_route=no_route)).outcome
        for no_route in (None, "No path")
    ]
    assert outcomes == ["unreadable", "wrong"]


@pytest.mark.parametrize("assignment", [None, Assignment(form="drawing", mark="1")])
def test_a_small_matrix_may_be_printed_as_lists(assignment):
    maze = parse("1 0 1\n1 1 1\n1 0 1", wall="0", start=(0, 0), goal=(2, 2))
    assert check(maze, "[1, 0, 0]\n[1, 1, 1]\n[0, 0, 1]", assignment=assignment)
    assert check(maze, "[1, 0, 1]\n[1, 1, 1]\n[0, 0, 1]", assignment=assignment).ok is False


def test_a_matrix_may_mark_all_the_floor():
    text = "1 1 1\n0 0 1\n1 1 1"
    maze = parse(text, wall="0", start=(0, 0), goal=(2, 0))
    assert check(maze, text, assignment=Assignment(form="drawing", mark="1"))


@pytest.mark.parametrize("assignment", [None, Assignment(form="drawing", mark="*")])
@pytest.mark.parametrize(("drawn", "outcome"), [(DRAWN, "passed"), (DRAWN.replace("***", "* *"), "wrong")])
def test_a_wall_may_be_one_wide_character_beside_cells_of_two(assignment, drawn, outcome):
    text = "".join({"#": "🧱", "\n": "\n"}.get(symbol, symbol + " ") for symbol in drawn)
    assert check(MAZE, text, assignment=assignment).outcome == outcome
