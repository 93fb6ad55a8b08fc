from pathlib import Path

import pytest
from commands import rows_of

from mazekit import generate


def test_json_is_the_contract(run):
    result = run("solve", "--json", "-", "nowhere", "sample:mouse-blocked", input="S.#\n#.E")
    solved, refused, blocked = rows_of(result)
    assert solved == {
        **{
            "file": "-",
            "format": "grid",
            "algorithm": "auto",
            "shape": [2, 3],
            "start": [0, 0],
            "goal": [1, 2],
        },
        **{
            "solved": True,
            "status": "solved",
            "moves": 3,
            "cost": 3,
            "path": [[0, 0], [0, 1], [1, 1], [1, 2]],
        },
        **{"visited": None, "open": 4, "notes": []},
    }
    assert list(refused) == ["file", "error"] and result.exit_code == 2
    assert [blocked[key] for key in ("status", "path", "moves", "cost")] == ["no-route", [], None, None]


def test_the_dollar_report(run):
    result = run("solve", "--counts", input="XXXXX\nX   X\nX XXX\nX  $X\nXXXXX")
    for words in (
        "dollar format",
        "X221X",
        "X111X",
        "(1,1) (2,1) (3,1)",
        "5 cells, 4 moves",
        "7 of 7",
        "100.0%",
        "Hooray",
    ):
        assert words in result.stdout


def test_no_route_is_status_1(run):
    for command in "solve", "watch":
        result = run(command, "sample:mouse-blocked")
        assert result.exit_code == 1 and "Alas" in result.stdout and "\x1b" not in result.stdout


def test_a_large_maze_gets_the_figures_alone(run):
    generate(300, 300, seed=1).save("maze.png")
    for command in "show", "solve", "watch":
        result = run(command, "maze.png")
        assert len(result.stdout) < 500 and "-o out" in result.stdout


def test_all_algorithms_side_by_side(run):
    assert len(rows_of(run("solve", "sample:mouse", "-a", "all", "--json"))) == 9
    assert "dfs does not support diagonal" in run("solve", "sample:mouse", "-a", "all", "--diagonal").stdout


@pytest.mark.parametrize(
    "costs", ["1,5,1\n1,1.5,1\n", "Prices\n1;5;1\n1;1,5;1\n", "1 inf 1\n1 1.5 1", "[[1,5,1],[1,1.5,1]]"]
)
def test_costs(run, costs):
    Path("costs.csv").write_text(costs)
    assert rows_of(run("solve", "--json", "--costs", "costs.csv", input="S.E\n..."))[0]["cost"] == 4.5


def test_scenarios(run):
    Path("a.map").write_text("type octile\nheight 2\nwidth 3\nmap\n..T\n...\n")
    for cost, status in (2.41421, 0), (3, 1):
        Path("a.scen").write_text(f"version 1\n0\ta.map\t3\t2\t0\t0\t2\t1\t{cost}\n")
        assert run("solve", "a.map", "--scenarios", "a.scen").exit_code == status


def test_closest_goes_beside_a_goal_on_a_wall(run):
    words = ["solve", "--json", "--goal", "0,3"]
    assert "in a wall" in run(*words, input="S..#\n...E").stderr
    (row,) = rows_of(run(*words, "--closest", input="S..#\n...E"))
    assert (row["status"], row["goal"], row["path"][-1]) == ("no-route", [0, 3], [0, 2])


def test_a_scenario_that_ends_in_a_wall_is_reported_and_the_rest_are_run(run):
    Path("a.map").write_text("type octile\nheight 2\nwidth 3\nmap\n..W\n...\n")
    Path("a.scen").write_text("version 1\n0 a.map 3 2 0 0 2 0 2\n0 a.map 3 2 0 0 0 1 1\n")
    rows = rows_of(run("solve", "a.map", "--scenarios", "a.scen", "--json"))
    assert [(row["cost"], row["ok"]) for row in rows] == [(None, False), (1, True)]
