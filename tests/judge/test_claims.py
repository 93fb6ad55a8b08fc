from pathlib import Path

import pytest

from mazekit import check, parse, solve

OPEN = parse("#########\n#S  #   #\n# # # # #\n# #   # #\n# ##### #\n#   #  E#\n#########")
BLOCKED = OPEN.with_walls((1, 6))
DEAD_END = [(1, 1), (2, 1), (3, 1), (4, 1), (5, 1), (5, 2), (5, 3)]


def outputs(name):
    """One a line, with \\n for a line break."""
    lines = (Path(__file__).parent / "data" / name).read_text("utf-8").splitlines()
    return [line.replace("\\n", "\n") for line in lines]


@pytest.mark.parametrize("claim", [*outputs("claims.txt"), None, []])
def test_a_claim_passes_only_where_it_is_true(claim):
    assert check(BLOCKED, claim) and not check(OPEN, claim)


def test_a_false_claim_is_wrong_only_if_it_is_the_whole_output_or_is_labelled():
    texts = "No path found", "Searching\nResult: no path", "Searching\nNo path found"
    assert [check(OPEN, text).outcome for text in texts] == ["wrong", "wrong", "unreadable"]
    assert check(OPEN, texts[0]).missed.tolist() == solve(OPEN).path.tolist()
    assert check(BLOCKED, "BFS implementation\nNo path found")


@pytest.mark.parametrize("text", outputs("no_claims.txt"))
def test_an_error_or_other_prose_is_no_claim(text):
    assert check(BLOCKED, text).outcome == "unreadable"


@pytest.mark.parametrize(
    "search",
    [
        f"Visited: {DEAD_END}",
        f"Path so far: {DEAD_END}",
        "\n".join(map(str, DEAD_END)),
        "\n".join(f"Move to {place}" for place in DEAD_END),
        "Go south\nGo south\nGo north",
        "Directions: N, E, S, W",
        "Solution:\n#########\n#S..#.# #\n#.#.#.# #\n#.#...# #\n#.##### #\n#...#  E#\n#########",
    ],
)
def test_a_claim_outranks_a_search_that_failed(search):
    assert check(BLOCKED, f"{search}\nNo way out!").outcome == "passed"


def test_the_last_of_a_route_and_a_claim_decides():
    assert check(OPEN, "No path\nEESSEENNEESSSS") and not check(OPEN, "EESSEENNEESSSS\nNo path")
    assert check(BLOCKED, f"Path: {DEAD_END}\nNo path")


def test_a_search_that_stops_short_is_not_wrong_where_there_is_no_route():
    assert check(BLOCKED, f"Path: {DEAD_END}").outcome == "unreadable"
    assert check(OPEN, f"Path: {DEAD_END}").outcome == "wrong"


@pytest.mark.parametrize(
    ("text", "outcome"),
    [
        ("Path found!\nNone", "unreadable"),
        ("Path length: 14\nNone", "unreadable"),
        ("Path exists: True\nNone", "unreadable"),
        ('{"solvable": true, "path": []}', "unreadable"),
        ("Expected: No path\nGot: 14", "unreadable"),
        ("Shortest path from (0, 0) to (0, 2): -1", "passed"),
        ("Path (0,0) to (0,2) not found", "passed"),
    ],
)
def test_a_claim_is_the_programs_own_and_uncontradicted(text, outcome):
    assert check(parse("S#E"), text).outcome == outcome
