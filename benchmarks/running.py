"""`run` on 500 small mazes, beside a bare parallel loop that only starts the program and keeps its output."""

import shlex
import subprocess
import sys
import tempfile
from pathlib import Path

from timing import best, duration, heading, process, row

from mazekit import generate, run
from mazekit._util.parallel import cores

MAZES = 500
PROGRAMS = Path(__file__).parent.parent / "tests" / "programs"
LOOP = """
import subprocess, sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

def loop(folder, workers, *command):
    def one(maze):
        return subprocess.run([*command, maze], capture_output=True, check=True).stdout
    with ThreadPoolExecutor(int(workers)) as pool:
        return list(pool.map(one, sorted(Path(folder).iterdir())))

if __name__ == "__main__":
    print(len(loop(*sys.argv[1:])))
"""


def compare(language, command, mazes):
    bare = {"__name__": "bare"}
    exec(LOOP, bare)
    loop, outputs = best(lambda: bare["loop"](mazes, cores(), *command), 1, 1)
    ours, runs = best(lambda: run(mazes, [*command, "{}"]), 1, 1)
    assert len(outputs) == sum(map(bool, runs)) == MAZES
    row(language, "library", duration(loop), duration(ours), f"{ours / loop:.2f}")
    loop, _ = best(process("-c", LOOP, mazes, cores(), *command), 1, 1)
    ours, printed = best(
        process("-m", "mazekit", "run", mazes, "--program", shlex.join([*command, "{}"])), 1, 1
    )
    assert f"{MAZES} of {MAZES} passed".encode() in printed
    row(language, "command", duration(loop), duration(ours), f"{ours / loop:.2f}")


def main(languages):
    with tempfile.TemporaryDirectory() as folder:
        mazes = Path(folder, "mazes")
        mazes.mkdir()
        for seed in range(MAZES):
            generate(5, 7, seed=seed).save(mazes / f"{seed}.maze")
        subprocess.run(["g++", PROGRAMS / "solver.cpp", "-o", f"{folder}/solver"], check=True)
        commands = {"C++": [f"{folder}/solver"], "Python": [sys.executable, str(PROGRAMS / "solver.py")]}
        heading("program", "through", "bare loop", "run", "ratio")
        for language in languages or commands:
            compare(language, commands[language], mazes)


if __name__ == "__main__":
    main(sys.argv[1:])
