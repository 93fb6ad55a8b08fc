"""A command, and how it is given its maze."""

from __future__ import annotations

import os
import shlex
import shutil
from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from mazekit._util.files import StrPath
from mazekit.errors import MazeError

Command = str | Sequence[str | os.PathLike[str]]

MAZE, SOURCE = "{}", "{source}"
GUESSED = "mazekit had to guess which file is the program"
SHELL_WORDS = {"<", ">", ">>", "2>", "2>&1", "|", "&&", "||", ";"}


@dataclass(frozen=True)
class Program:
    """One way to build and run a submission, or the `problem` that there is none."""

    words: Sequence[str] = ()
    build: Sequence[str] = ()
    doubt: str = ""  # why a failure may not be the student's
    log: str = ""  # all that the build printed
    problem: str = ""

    def not_judged(self, problem: str) -> Program:
        return replace(self, problem=problem, doubt=problem)


def with_maze(words: Sequence[str], maze: StrPath) -> list[str]:
    """The words of a command, or the lines to type, with the maze's file in place of `{}`."""
    return [word.replace(MAZE, str(maze)) for word in words]


def split(command: Command) -> list[str]:
    """A command's words, quoted as for a shell, though none is involved.

    >>> split("python 'my solver.py' {}")
    ['python', 'my solver.py', '{}']
    """
    if isinstance(command, str):
        lexer = shlex.shlex(command, posix=True)
        lexer.whitespace_split, lexer.commenters = True, ""
        if os.name == "nt":
            lexer.escape = ""  # a backslash is part of a path
        try:
            words = [os.path.expanduser(word) for word in lexer]  # noqa: PTH111 (Path would drop a "./")
        except ValueError:
            raise MazeError(f"the command {command!r} has a quote that is never closed: close it") from None
        if operator := next((word for word in words if word in SHELL_WORDS), None):
            raise MazeError(
                f"no shell runs the command, so {operator} means nothing: leave out {MAZE} to have the maze "
                "on standard input, or put the commands in a script"
            )
    else:
        words = [os.fspath(word) for word in command]
    if not words:
        raise MazeError(f"the command is empty: give one such as 'python solver.py {MAZE}'")
    return words


def debug_command(maze: str, words: Sequence[str], typed: Sequence[str], maze_file: str | None) -> str:
    """The command that shows a program's search in a maze.

    >>> debug_command("failing.txt", ["python", "solve.py", "{}"], [], None)
    "mazekit debug failing.txt --program 'python solve.py {}'"
    """
    options = ["--program", shlex.join(words).replace("'{}'", MAZE)] if words else []
    options += [word for line in typed for word in ("--type", line)]
    return shlex.join(
        ["mazekit", "debug", maze, *options, *(["--maze-file", maze_file] if maze_file else [])]
    )


def check_runnable(name: str) -> None:
    if shutil.which(name):
        return
    if not Path(name).is_file():
        raise MazeError(f"there is no program {name}: check its name, or build it first")
    if os.access(name, os.X_OK):
        raise MazeError(f"{name} is not on the PATH: write ./{name}")
    raise MazeError(
        f"{name} cannot be run by itself: put its interpreter first, as in 'python solver.py', or build it"
    )
