import csv
import errno
from pathlib import Path

import pytest
from commands import rows_of

from mazekit import read, stats
from mazekit.cli import COMMANDS, is_closed_pipe
from mazekit.cli.book import command as book_command


def test_a_heat_map(run):
    assert "S2479\n#####" in run("show", "--distances", input="S....\n#####").stdout


@pytest.mark.parametrize(
    ("words", "says"),
    [
        ("solve .", "folder"),
        ("solve sample:cat", "choose from dollar, "),
        ("solve sample:mouse --start 0,0", "in a wall"),
        ("solve sample:mouse --goal 25,3", "did you mean (3, 25)"),
        ("solve sample:mouse --start top", "as in 7,1"),
        ("solve sample:mouse --format textbook", "mouse format"),
        ("solve sample:mouse -a auto --counts", "choose dfs"),
        ("solve sample:mouse -o out.jpeg", ".png"),
        ("solve sample:mouse -o missing/out.png", "cannot write"),
        ("watch sample:mouse --speed 0", "no speed"),
        ("play sample:mouse", "needs a terminal"),
        ("generate 5 5 --count 3", "-o"),
        ("generate 5 5 -o book.pdf --title 迷路", "lacks, 迷: give --font"),
        ("generate 5 5 --to dollar --ends farthest --seed 1", "(1, 1)"),
        ("check sample:mouse sample:mouse", "no route can be found"),
    ],
)
def test_bad_input_is_status_2_and_writes_nothing(run, words, says):
    result = run(*words.split())
    assert result.exit_code == 2 and says in result.stderr and not list(Path().iterdir())


def test_users_text_cannot_drive_the_terminal(run):
    assert (
        "\x1b"
        not in run("solve", "\x1b[2J").stderr + run("show", "--wall", "#", input="#\x1b#\nS\x9bE").stdout
    )


@pytest.mark.parametrize("command", COMMANDS)
def test_help_has_an_example_and_the_shell_completes(run, monkeypatch, command):
    assert f"  mazekit {command} " in run(command, "--help").stdout
    for name, value in (
        ("_CLI_COMPLETE", "bash_complete"),
        ("COMP_WORDS", f"cli {command} --he"),
        ("COMP_CWORD", "2"),
    ):
        monkeypatch.setenv(name, value)
    assert "--help" in run().stdout


@pytest.mark.parametrize("command", COMMANDS)
def test_help_has_no_long_section_and_lists_no_formats(run, command):
    text = run(command, "--help").stdout
    assert "hex42" not in text and "[x>" not in text
    assert max(section.count("\n  -") for section in text.split("\n\n")) <= 24


def test_help_puts_an_option_under_its_heading(run):
    sections = {part.split(":")[0]: part for part in run("book", "--help").stdout.split("\n\n")}
    assert "--blurb" in sections["The cover"] and "--wall" in sections["Reading the maze"]
    assert "--force" in sections["Options"] and "--black" in sections["The pages"]


def test_an_error_names_the_commands_own_flag(run):
    assert "mazekit: --from must be" in run("book", "-o", "b.pdf", "--from", "1").stderr
    assert "mazekit: --theme must be" in run("book", "-o", "b.pdf", "--theme", "moth").stderr


def test_check_draws_the_fault_and_watch_replays_it(run):
    Path("maze.txt").write_text("S..\n.#E")
    for words in "check maze.txt -", "watch maze.txt --route -":
        result = run(*words.split(), input="ES")
        assert result.exit_code == 1 and ".!E" in result.stdout and "step 2" in result.stdout
    assert run("check", "-", input=run("generate", 4, 5, "--to", "hex42").stdout).exit_code == 0


def test_many_answers_and_a_spreadsheet_without_formulas(run):
    answers = {"maze.txt": "S.E", "=1+1.txt": "EE", "long.txt": "EWEE", "junk.txt": "\0"}
    for name, text in answers.items():
        Path(name).write_text(text)
    result = run("check", *answers, "--shortest", "--json", "-o", "marks.csv")
    assert [row["ok"] for row in rows_of(result)] == [True, False, False] and result.exit_code == 2
    assert list(rows_of(result)[0]) == ["route", "ok", "reason", "moves", "shortest", "outcome"]
    assert Path("marks.csv").read_text("utf-8-sig").splitlines()[1].startswith('"\'=1+1.txt"')


def test_stats_as_csv(run):
    run("stats", "sample:mouse", "-o", "stats.csv")
    (row,) = csv.DictReader(Path("stats.csv").read_text("utf-8-sig").splitlines())
    assert float(row["difficulty"]) == stats(read("sample:mouse")).difficulty


def test_on_windows_patterns_are_expanded_but_a_wall_is_not(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name in "a.txt", "b.txt":
        Path(name).touch()
    texts = ["--wall", "*", "--caption", "?.txt"]
    assert book_command.expanded(["--black", "*.txt", *texts]) == ["--black", "a.txt", "b.txt", *texts]


def test_on_windows_an_invalid_write_is_a_closed_pipe(monkeypatch):
    assert not is_closed_pipe(OSError(errno.EINVAL, ""))
    monkeypatch.setattr("mazekit.cli.WINDOWS", True)
    assert is_closed_pipe(OSError(errno.EINVAL, "")) and not is_closed_pipe(OSError(errno.EINVAL, "", "a?"))
