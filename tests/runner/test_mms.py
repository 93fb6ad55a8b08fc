import random
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest
from coursework import python

from mazekit import Limits, Maze, MazeError, Step, generate, run, solve
from mazekit.model.cells import require_ends
from mazekit.runner.mms.race import Race

FLOOD_FILL = Path(__file__).parents[2] / "examples" / "flood_fill.py"
FOLLOWER = """
def ask(command):
    print(command, flush=True)
    return input()
while True:
    if ask("wallLeft") == "false":
        ask("turnLeft")
    while ask("wallFront") == "true":
        ask("turnRight")
    ask("moveForward")
"""
EIGHT_WAYS = [(-1, 0), (-1, 1), (0, 1), (1, 1), (1, 0), (1, -1), (0, -1), (-1, -1)]
SENSORS = "Front FrontRight Right BackRight Back BackLeft Left FrontLeft".split()


def hall(rows, cols):
    return Maze(np.pad(np.zeros((2 * rows - 1, 2 * cols - 1)), 1, constant_values=1), thin=True)


def talk(race, commands):
    return " ".join(race.reply(line.encode()).decode().strip() for line in commands.split(", ")).split()


def raced(maze, *arguments):
    race = Race(maze)
    with subprocess.Popen(
        [sys.executable, *arguments], stdin=subprocess.PIPE, stdout=subprocess.PIPE
    ) as mouse:
        race.serve(mouse.stdout, mouse.stdin)
        mouse.kill()
    return race


def test_every_command_has_its_reply_or_none():
    race = Race(hall(7, 9))
    assert (
        talk(race, "mazeWidth, mazeHeight, wallLeft, wallFront, wasReset") == "9 7 true false false".split()
    )
    assert talk(race, "turnRight, turnLeft, turnRight90, turnLeft90, turnRight45, turnLeft45") == ["ack"] * 6
    assert talk(race, "moveForward, moveForward 2, moveForwardHalf, moveForwardHalf 3\r") == ["ack"] * 4
    assert race.mouse.position == (1, 0)
    painting = (
        "setWall 0 0 n, clearWall 0 0 n, setColor 0 0 r, clearColor 0 0, clearAllColor, setText 0 0 a b"
    )
    invalid = (
        "clearText 0 0, clearAllText, hello, , turnLeft 2, moveForward 1 1, getStat, getStat x, MAZEWIDTH"
    )
    assert talk(race, painting) == talk(race, invalid) == []
    assert (
        talk(race, "moveForward 0, moveForward -1, moveForward x, moveForward 99999999999") == ["crash"] * 4
    )
    assert (talk(race, "moveForward 3"), race.mouse.position) == (["crash"], (0, 0))
    assert (talk(race, "turnRight, ackReset"), race.mouse.position, race.mouse.heading) == (
        ["ack"] * 2,
        (6, 0),
        "N",
    )


def test_statistics_and_the_score():
    race = Race(hall(11, 11))

    def stats(names):
        return talk(race, ", ".join(f"getStat {name}" for name in names.split()))

    assert stats("score best-run-turns best-run-effective-distance total-distance") == [
        "2000",
        "-1",
        "-1",
        "0",
    ]
    talk(race, "turnRight, turnLeft, moveForward 5")  # turns on the start are no part of the run
    assert stats("total-distance total-effective-distance total-turns current-run-turns") == [
        "5",
        "3.5",
        "2",
        "0",
    ]
    talk(race, "turnRight, moveForward 6")  # through the centre, and out again
    assert stats("score") == ["2000"] and not race.verdict()
    talk(race, "turnRight, turnRight, moveForward")
    assert stats("best-run-distance best-run-turns best-run-effective-distance") == ["12", "3", "8.5"]
    assert race.figures().items() >= {"score": 11.5 + 1.35, "turns": 5, "distance": 12}.items()
    talk(race, "ackReset, moveForward 5, turnRight, moveForward 5")  # shorter, but for the penalty
    assert stats("current-run-effective-distance best-run-distance") == ["22", "12"]
    talk(race, "moveForwardHalf")
    assert race.figures().items() >= {"score": 11.5 + 3.7, "turns": 6, "distance": 22.5}.items()
    assert stats("total-distance") == ["22"] and race.verdict().moves == 12


def test_a_diagonal_run_ends_in_the_doorway_of_the_centre():
    race = Race(hall(5, 5))
    assert talk(race, "turnRight45, moveForwardHalf, turnLeft45") == ["ack", "crash", "ack"]  # at a post
    assert talk(race, "moveForwardHalf, turnRight45, moveForwardHalf 3") == ["ack"] * 3
    assert race.figures().items() >= {"score": 3 + 0.5, "turns": 3, "distance": 2}.items()


@pytest.mark.parametrize("seed", range(5))
def test_half_steps_and_sensors_agree_with_a_walk_over_the_blocks(seed):
    """A room, a doorway and a post are each one block of the maze's walls, and so half a step apart."""
    chance, race = random.Random(seed), Race(generate(4, 5, seed=seed, braid=1))
    walls = np.pad(race.maze.walls, 1, constant_values=True)
    here, heading = np.array([8, 2]), 0

    def room_for(way, wanted):
        spots = (tuple(here + np.multiply(EIGHT_WAYS[way % 8], steps)) for steps in range(1, wanted + 1))
        return next((steps for steps, spot in enumerate(spots) if walls[spot]), wanted)

    for _ in range(400):
        sensor, reach, turn = chance.randrange(8), chance.randint(1, 4), chance.choice([-2, -1, 1, 2])
        blocked = room_for(heading + sensor, reach) < reach
        assert talk(race, f"wall{SENSORS[sensor]} {reach}") == [str(blocked).lower()]
        moved = room_for(heading, reach)
        assert talk(race, f"moveForwardHalf {reach}") == ["ack" if moved == reach else "crash"]
        here, heading = here + np.multiply(EIGHT_WAYS[heading % 8], moved), heading + turn
        talk(race, f"turn{'Right' if turn > 0 else 'Left'}{45 * abs(turn)}")
        assert np.abs(np.multiply(race.mouse.position, 2) + 2 - here).sum() == (
            race.mouse.doorway is not None
        )


@pytest.mark.parametrize("seed", range(3))
def test_the_flood_fill_example_finds_a_shortest_run(seed):
    race = raced(generate(8, 9, seed=seed, braid=0.3, ends="centre"), FLOOD_FILL)
    assert race.verdict() and not race.endless
    assert race.scorer.best.distance == race.verdict().moves == solve(race.maze).moves
    trace = race.trace()
    assert trace.status == "solved" and set(trace.steps) == {Step.ADVANCE, Step.BACKTRACK}
    assert len(trace) == race.figures()["distance"] + 1


def test_a_mouse_that_never_stops_is_ended():
    lost = raced(hall(5, 5), "-c", FOLLOWER)
    assert lost.endless and lost.figures()["score"] == 2000 and "never stops" in lost.verdict().reason
    found = raced(generate(5, 5, seed=1), "-c", FOLLOWER)
    assert found.endless and found.verdict() and found.figures()["distance"] < 2 * 25
    idle = Race(hall(5, 5))
    assert next(asked for asked in range(10**6) if idle.reply(b"wasReset") and idle.endless) == 99_999


def test_a_program_need_not_listen():
    race = raced(hall(3, 3), "-c", "import os; os.close(0); print('moveForward\\nturnRight\\nmoveForward')")
    assert race.figures().items() >= {"score": 3.3, "turns": 1, "distance": 2}.items()


def test_the_ends_are_those_of_mms_unless_the_maze_agrees_about_the_start():
    assert require_ends(Race(generate(4, 5, seed=1)).maze) == ((3, 0), ((1, 2), (2, 2)))
    assert Race(hall(4, 4).with_ends((3, 0), (0, 3))).maze.goals == ((0, 3),)
    for other in generate(4, 4).blocks(), generate(4, 4, layout="hex"):
        with pytest.raises(MazeError, match="square rooms with thin walls"):
            Race(other)


@pytest.mark.slow
def test_the_score_is_the_same_whichever_limit_ends_the_mouse():
    maze = generate(5, 5, seed=1)
    dawdler = FOLLOWER.replace("while True", "import time\nfor _ in range(300)", 1) + "\ntime.sleep(99)"
    [endless], [slow] = (
        run(maze, python(code), protocol="mms", limits=Limits(seconds=2)) for code in (FOLLOWER, dawdler)
    )
    assert endless and slow.capped and endless.figures == slow.figures


def test_the_simulators_window_counts_half_steps():
    race = Race(hall(5, 5))
    talk(race, "moveForward 2, turnRight, moveForward 2")
    assert (race.figures()["score"], race.figures()["window_score"]) == (5 * 1.1, round((3 + 1 + 3) * 1.1, 2))


@pytest.mark.slow
def test_a_mistyped_command_is_named():
    [result] = run(hall(5, 5), python("print('WallFront', flush=True); input()"), protocol="mms")
    assert result.outcome == "wrong" and "'WallFront' (the nearest is wallFront)" in result.reason
