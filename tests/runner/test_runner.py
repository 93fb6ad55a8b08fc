import os
import signal
import subprocess
import sys

import pytest
from commands import wait_for
from coursework import OPEN, ROUTE, SHUT, has_ended, python, write

from mazekit import Maze, MazeError
from mazekit.runner.exit_status import Limits
from mazekit.runner.running import run

posix = pytest.mark.skipif(os.name == "nt", reason="needs POSIX signals")
ANSWER = f"print('{ROUTE}', flush=True)\n"


@pytest.fixture
def maze(tmp_path):
    return write(tmp_path, {"a maze.txt": OPEN}) / "a maze.txt"


def test_results_come_in_order_and_none_before_every_maze_is_read(tmp_path):
    mazes = write(tmp_path, {"a": OPEN, "b": SHUT, "c": OPEN})
    program = python("import sys, time; time.sleep(0.2 * sys.argv[1].endswith('a')); print('no path')", "{}")
    assert [result.outcome for result in run(mazes, program, workers=2)] == ["wrong", "passed", "wrong"]
    told = []
    with pytest.raises(MazeError, match="last"):
        run(write(tmp_path, {"last": "no maze at all"}), program, workers=1, each=told.append)
    assert not told


@pytest.mark.parametrize(
    ("code", "outcome", "reason"),
    [
        (ANSWER, "passed", "6 moves"),
        (ANSWER + "raise SystemExit(3)", "passed", "6 moves"),
        (ANSWER + "raise SystemExit(-1)", "passed", "6 moves"),
        (ANSWER + "raise SystemExit('Error: done')", "passed", "6 moves"),
        (
            ANSWER + "import traceback\ntry: 1 / 0\nexcept Exception: traceback.print_exc()",
            "passed",
            "6 moves",
        ),
        ("print('ESS')", "wrong", "step 2"),
        ("print('No path'); raise SystemExit(1)", "wrong", "there is one"),
        ("print('hello')", "unreadable", ""),
        ("import sys; sys.stdout.buffer.write(bytes(range(128, 256)))", "unreadable", ""),
        (ANSWER + "[][0]", "crashed", "IndexError: list index out of range"),
        ("def f(): f()\nf()", "crashed", "RecursionError"),
        ("print 'old'", "crashed", "SyntaxError"),
        (ANSWER + "import threading; threading.Thread(target=lambda: 1 / 0).start()", "crashed", "Zero"),
        pytest.param(ANSWER + "import os; os.kill(os.getpid(), 11)", "crashed", "SIGSEGV", marks=posix),
        ("while True: input()", "crashed", "EOFError"),
    ],
)
def test_outcomes(maze, code, outcome, reason):
    [result] = run(maze, python(code, "{}"))
    assert result.outcome == outcome and reason in result.reason


def test_status_1_with_no_route_passes(tmp_path):
    [result] = run(write(tmp_path, {"shut": SHUT}), python("print('No path'); raise SystemExit(1)"))
    assert result.outcome == "passed"


@pytest.mark.parametrize(
    ("code", "limits", "outcome", "reason"),
    [
        (ANSWER + "while True: pass", Limits(seconds=0.2), "timed-out", "0.2 s"),
        ("while True: print('x' * 999)", Limits(output=1), "timed-out", "output passed 1 MB"),
        (
            "import sys; sys.stderr.write('x' * 2_000_000)",
            Limits(output=1),
            "timed-out",
            "output passed 1 MB",
        ),
        (
            "import time; x = b'x' * 200_000_000; time.sleep(9)",
            Limits(memory=60),
            "crashed",
            "memory passed 60",
        ),
    ],
)
def test_caps(maze, code, limits, outcome, reason):
    [result] = run(maze, python(code), limits=limits)
    assert result.outcome == outcome and reason in result.reason


def test_a_childs_memory_counts(maze):
    child = python("import time; x = b'x' * 200_000_000; time.sleep(9)")
    [result] = run(maze, python(f"import subprocess; subprocess.run({child})"), limits=Limits(memory=60))
    assert "memory passed 60" in result.reason


@posix
def test_processes_are_capped(maze):
    [result] = run(maze, ["sh", "-c", "for i in $(seq 220); do sleep 9 & done; wait"])
    assert result.reason == "it was stopped when it had over 200 processes"


@pytest.mark.needs("node")
@pytest.mark.parametrize(
    ("code", "outcome"),
    [("process.exitCode = 1", "passed"), ("null.x", "crashed"), ("throw 'up'", "crashed")],
)
def test_node_starts_under_a_tight_cap(maze, code, outcome):
    [result] = run(maze, ["node", "-e", f"console.log('{ROUTE}'); {code}"], limits=Limits(memory=128))
    assert result.outcome == outcome


@pytest.mark.slow
@pytest.mark.needs("java", "javac")
def test_java_collects_its_garbage_under_a_tight_cap(maze, tmp_path):
    litter = "for (int i = 0; i < 1000; i++) kept = new byte[1 << 20];"
    main = f'public static void main(String[] a) {{ {litter} System.out.println("{ROUTE}"); }}'
    write(tmp_path, {"A.java": f"class A {{ static byte[] kept; {main} }}"})
    [result] = run(maze, ["java", tmp_path / "A.java"], limits=Limits(seconds=60, memory=400))
    assert (result.outcome, result.stderr) == ("passed", "")


def test_the_three_ways_to_give_a_maze(maze):
    check = f"\nassert text == {OPEN!r}\n{ANSWER}"
    assert all(run(maze, python("import sys; text = open(sys.argv[1][5:]).read()" + check, "file={}")))
    assert all(run(maze, python("import sys; text = sys.stdin.read()" + check)))
    asking = python("text = open(input('Enter the file name:\\n')).read(); assert input() == 'n'" + check)
    assert all(run(maze, asking, typed=["{}", "n"]))
    assert run(maze, asking)[0].prompted


def test_a_maze_from_python_is_written_for_the_program():
    maze = Maze([[0, 0, 0], [1, 1, 0]], (0, 0), (1, 2))
    [result] = run(maze, python("import sys; assert sys.stdin.read() == 'S..\\n##E\\n'; print('EES')"))
    assert result.outcome == "passed"


def test_results_keep_their_order(tmp_path):
    write(tmp_path, {"1": OPEN, "2": SHUT, "3": OPEN, ".hidden": ""})
    assert [result.outcome for result in run(tmp_path, python(ANSWER))] == ["passed", "wrong", "passed"]


def test_the_last_lines_of_standard_error_are_kept(maze):
    [result] = run(maze, python("import sys; print(*range(100), sep='\\n', file=sys.stderr)"))
    assert result.stderr.split() == [str(number) for number in range(88, 100)]


@pytest.mark.parametrize(
    ("command", "message"),
    [
        ("", "empty"),
        ("no-such-program {}", "there is no program no-such-program"),
        ("python solver.py < {}", "no shell"),
        ("python 'solver.py", "never closed"),
    ],
)
def test_bad_commands_are_refused(maze, command, message):
    with pytest.raises(MazeError, match=message):
        run(maze, command)


@pytest.mark.parametrize("seconds", [0, -1, float("nan"), float("inf"), "1"])
def test_bad_limits_are_refused(seconds):
    with pytest.raises(MazeError, match="positive"):
        Limits(seconds)


def family(record, then):
    """A program that starts a child and a daemon, and notes all three in a file."""
    sleeper = python("import time; time.sleep(120)")
    return python(
        "import os, subprocess, time\n"
        f"children = [subprocess.Popen({sleeper}, start_new_session=apart).pid for apart in (False, True)]\n"
        f"print(os.getpid(), *children, file=open({str(record)!r}, 'w'), flush=True)\n{then}"
    )


def assert_all_end(record):
    pids = [int(pid) for pid in record.read_text().split()]
    assert len(pids) == 3
    wait_for(lambda: all(map(has_ended, pids)))


@pytest.mark.slow
@pytest.mark.parametrize(("then", "outcome"), [(ANSWER, "passed"), ("time.sleep(120)", "timed-out")])
def test_no_descendant_is_left(maze, tmp_path, then, outcome):
    [result] = run(maze, family(tmp_path / "pids", then), limits=Limits(2 if outcome == "timed-out" else 60))
    assert result.outcome == outcome
    assert_all_end(tmp_path / "pids")


@posix
@pytest.mark.parametrize("name", ["SIGINT", "SIGTERM", "SIGHUP"])
def test_no_descendant_outlives_a_signal(maze, tmp_path, name):
    record, number = tmp_path / "pids", getattr(signal, name)
    script = (
        f"from mazekit.runner.running import run\nrun({str(maze)!r}, {family(record, 'time.sleep(120)')})"
    )
    with subprocess.Popen([sys.executable, "-c", script], stderr=subprocess.DEVNULL) as caller:
        wait_for(lambda: record.exists() and record.read_text().endswith("\n"))
        caller.send_signal(number)
    assert caller.returncode in (-number, 128 + number)
    assert_all_end(record)


@pytest.mark.slow
def test_an_endless_program_keeps_its_output_and_says_where_it_was(maze):
    script = write(maze.parent, {"loop.py": "print('begun')\nwhile True: pass"}) / "loop.py"
    [result] = run(maze, [sys.executable, "-S", script], limits=Limits(seconds=1))
    assert result.stdout == "begun" and "at line 2 of loop.py" in result.reason
    [result] = run(maze, python("while True: print('left'); print('right')"), limits=Limits(output=1))
    assert "left / right" in result.reason or "right / left" in result.reason


def test_arrows_can_be_printed_under_any_locale(maze, monkeypatch):
    monkeypatch.setenv("PYTHONIOENCODING", "cp1252")
    assert all(run(maze, python("print('→→↓→→↓')")))
