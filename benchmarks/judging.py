"""Judging answers and serving a micromouse, each against the time that it is allowed."""

import json
import os
import subprocess
import sys
import tempfile
from pathlib import Path

import numpy as np
from timing import best, duration, heading, process, row

import mazekit
from mazekit.runner.mms.race import Race

LETTERS = {(-1, 0): "N", (0, 1): "E", (1, 0): "S", (0, -1): "W"}
COMMANDS = 18_000
# A mouse that shuttles along one open passage, sensing as it goes.
MOUSE = f"""
import os
for command in b"wallLeft wallFront wallRight moveForward turnRight turnRight".split() * {COMMANDS // 6}:
    os.write(1, command + b"\\n")
    assert os.read(0, 99) != b"crash\\n"
"""


def report(work, ours, yardstick, theirs, allowed):
    row(work, duration(ours), yardstick, f"{ours / theirs:.2f}", allowed)


def judging():
    maze = mazekit.generate(1001, 1001, "serpentine", 1)
    path = mazekit.solve(maze).path
    listed = json.dumps(path.tolist())
    loads = best(lambda: json.loads(listed), least=1)[0]
    forms = {
        "as JSON": listed,
        "after a label": f"Path: {listed}\nDone.",
        "a line each": "\n".join(f"{r} {c}" for r, c in path.tolist()),
        "as letters": "".join(LETTERS[step] for step in map(tuple, np.diff(path, axis=0).tolist())),
    }
    for form, text in forms.items():
        ours, verdict = best(lambda text=text: mazekit.check(maze, text, shortest=True), least=1)
        assert verdict.ok and verdict.moves > 1_000_000
        report(f"judge a million steps, {form}", ours, "`json.loads`", loads, 3)


def logs():
    maze = mazekit.generate(20, 20, seed=1).blocks()
    maze.save("logged.txt")
    route = f"Path: {mazekit.solve(maze).path.tolist()}\n"
    log = "".join(
        f"Visiting ({step % 41}, {step % 39}), queue length {step % 97}\n" for step in range(500_000)
    )
    Path("log.txt").write_text(log + route)
    Path("assignment.toml").write_text('[answer]\nform = "positions"\nafter = "Path:"\nno_route = "No path"')
    declared, _ = best(
        process("-m", "mazekit", "check", "logged.txt", "log.txt", "--assignment", "assignment.toml"), 1
    )
    small, _ = best(process("-m", "mazekit", "solve", "sample:mouse"), 1)
    report(f"a declared answer after {len(log) / 1e6:.0f} MB of log", declared, "a small `solve`", small, 3)
    log = log[: log.index("\n", 700_000) + 1]
    for place, text in ("after", log + route), ("before", route + log):
        ours, verdict = best(lambda text=text: mazekit.check(maze, text))
        assert verdict.ok
        report(f"an undeclared answer {place} 0.7 MB of log", ours, "10 MB a second", len(log) / 1e7, 1)


def saved_answers():
    maze = mazekit.generate(20, 20, seed=1).blocks()
    maze.save("class.txt")
    answers = [Path(f"answer-{number}.txt") for number in range(500)]
    for answer in answers:
        answer.write_text(f"Path: {mazekit.solve(maze).path.tolist()}\nDone.")
    one, whole = (
        best(process("-m", "mazekit", "check", "class.txt", *some), 1)[0] for some in (answers[:1], answers)
    )
    report("check 500 answers", whole, "one answer", one, 2)


def racing():
    maze = mazekit.Maze(np.zeros((33, 33)), thin=True)

    def served(serve):
        def work():
            pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
            with subprocess.Popen([sys.executable, "-S", "-c", MOUSE], **pipes) as mouse:
                serve(mouse.stdout, mouse.stdin)
            assert mouse.returncode == 0

        return best(work, 1.5)[0] / COMMANDS

    def bare(commands, replies):
        while os.read(commands.fileno(), 99):
            os.write(replies.fileno(), b"ack\n")

    def race(commands, replies):
        race = Race(maze)
        race.serve(commands, replies)
        assert race.figures()["distance"] == COMMANDS // 6

    report("an mms command", served(race), "a bare round trip through a pipe", served(bare), 2)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        os.chdir(scratch)
        heading("work", "time", "yardstick", "times that", "allowed")
        for part in judging, logs, saved_answers, racing:
            part()
