from pathlib import Path

import pytest

from mazekit import check, parse

OPEN = parse("#########\n#S  #   #\n# # # # #\n# #   # #\n# ##### #\n#   #  E#\n#########")
BLOCKED = OPEN.with_walls((1, 6))
DEAD_END = [(1, 1), (2, 1), (3, 1), (4, 1), (5, 1), (5, 2), (5, 3)]


def outputs(name):
    """One a line, with \\n for a line break."""
    lines = (Path(__file__).parent / "data" / name).read_text("utf-8").splitlines()
    return [line.replace("\\n", "\n") for line in lines]


@pytest.mark.parametrize("claim", [*outputs("claims.txt"), None, []])
def test_a_claim_passes_only_where_it_is_true(claim):
    assert (check(BLOCKED, claim).outcome, check(OPEN, claim).outcome) == ("passed", "wrong")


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


def test_a_route_outranks_a_claim_and_a_path_that_stops_short_contradicts_it():
    assert check(OPEN, "No path\nEESSEENNEESSSS").outcome == "passed"
    assert "walks into a wall" in check(BLOCKED, "EESSEENNEESSSS\nNo path").reason
    assert check(BLOCKED, f"Path: {DEAD_END}\nNo path").outcome == "unreadable"


@pytest.mark.parametrize(
    ("text", "outcome"),
    [
        ("Path found!\nNone", "unreadable"),
        ("Path length: 14\nNone", "unreadable"),
        ("Path exists: True\nNone", "unreadable"),
        ('{"solvable": true, "path": []}', "unreadable"),
        ("Expected: No path\nGot: 14", "unreadable"),
        ("Shortest path (0, 0) -> (0, 2): -1", "passed"),
        ("Path (0,0) to (0,2) not found", "passed"),
    ],
)
def test_a_claim_is_the_programs_own_and_uncontradicted(text, outcome):
    assert check(parse("S#E"), text).outcome == outcome
