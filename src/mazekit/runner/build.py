"""Building a submission: by the course's commands, by its Makefile, or by its language."""

from __future__ import annotations

import re
import shutil
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING

from mazekit.runner.exit_status import Limits, ProcessResult
from mazekit.runner.languages import LANGUAGES, by_likelihood, is_executable, usual_programs
from mazekit.runner.process import Launch
from mazekit.runner.program import GUESSED, MAZE, SOURCE, Command, Program, split
from mazekit.runner.scratch import plain_files

if TYPE_CHECKING:
    from mazekit.runner.assignment import Assignment

Execute = Callable[[Launch, Limits], ProcessResult]

BUILDING = Limits(seconds=120, memory=2048)  # what a heavy C++ build needs on a busy machine
TOOLS = ["gcc", "g++", "javac", "java", "node", "make"]
MAKEFILES = "GNUmakefile", "makefile", "Makefile"
MAKE = ["make", "-B"]  # everything, as any object files in a submission are from another machine
# How make, a shell, the compilers, Python and Node each name something that is not installed.
MISSING = re.compile(
    r"^make(?:\[\d+\])?: (?P<tool>[\w+.-]+): (?:No such file|[Cc]ommand not found)"
    r"|sh: (?:line )?\d+: (?P<command>[\w+.-]+): (?:command )?not found"
    r"|fatal error: (?P<header>\S+): No such file"
    r"|cannot find -l(?P<library>[\w+.-]+)"
    r"|error: package (?P<Java_package>\S+) does not exist"
    r"|ModuleNotFoundError: No module named '(?P<Python_package>[^']+)'"
    r"|TclError: (?:no|couldn't connect to) (?P<service>display)"
    r"|Error: Cannot find module '(?P<Node_package>[^./'][^']*)'",
    re.M,
)


def builds(work: Path, assignment: Assignment, execute: Execute) -> Iterator[Program]:
    """Build the work in each way that could be meant, the likeliest first, for as long as more are wanted."""
    build = _filled(assignment.build, work) if assignment.build else MAKE if has_makefile(work) else []
    if assignment.run:
        yield _stated(build, assignment.run, work, execute)
        return
    if build:
        yield from _made(build, work, execute)
    built = Program()
    for program in usual_programs(work):
        if program.build == built.build:  # as it is for each Java class with a main
            built = replace(built, words=program.words, doubt=program.doubt)
        else:
            built = _build(program, work, execute)
        yield built


def has_makefile(folder: Path) -> bool:
    return any((folder / name).is_file() for name in MAKEFILES)


def missing(text: str) -> str:
    """What a program's errors say that this machine lacks, if anything."""
    match = MISSING.search(text)
    return _needs(match.lastgroup, match[match.lastgroup]) if match and match.lastgroup else ""


def _needs(kind: str, name: str) -> str:
    return f"it needs the {kind.replace('_', ' ')} {name}, which is neither installed nor handed in"


def _stated(build: Sequence[str], run: Command, work: Path, execute: Execute) -> Program:
    """The course's own command. Beside a script, a Makefile is for other things, such as tests."""
    words = _filled(run, work)
    scripts = [word for word in words if Path(word).suffix in LANGUAGES and not Path(word).is_absolute()]
    for script in scripts:  # a single file is often named after its student
        alike = [path for path in plain_files(work) if path.suffix == Path(script).suffix]
        if len(alike) == 1 and Path(script).name == script and not (work / script).exists():
            (work / alike[0]).rename(work / script)
    files = plain_files(work) if SOURCE in str(run) else []
    guessed = len({path.suffix for path in files}) < len(files)
    built = _build(
        Program(words, () if scripts and build is MAKE else build, GUESSED * guessed), work, execute
    )
    for name in [*scripts, *words[:1] * words[0].startswith("./")]:
        if not (built.problem or (work / name).exists()):
            return built.not_judged(f"it has no {name}, which the course's command names")
    return built


def _made(build: list[str], work: Path, execute: Execute) -> Iterator[Program]:
    """The programs that a build makes, whatever it calls them."""
    before = {path: (work / path).stat().st_mtime_ns for path in plain_files(work)}
    built = _build(Program(build=build), work, execute)
    made = [path for path in plain_files(work) if before.get(path) != (work / path).stat().st_mtime_ns]
    programs = by_likelihood(path for path in made if is_executable(work / path))
    for path in programs:  # even after an error, as many a Makefile ends by running its program
        yield replace(built, words=[f"./{path}", MAZE], problem="", doubt=GUESSED * (len(programs) > 1))
    if built.problem and not programs:
        yield built


def _build(program: Program, work: Path, execute: Execute) -> Program:
    for tool in [*program.build[:1], *program.words[:1]]:
        if tool in TOOLS and not shutil.which(tool):
            return program.not_judged(_needs("tool", tool))
    if not program.build:
        return program
    result = execute(Launch(program.build, folder=work), BUILDING)
    log = result.stdout + result.errors
    if not (result.status or result.cap):
        return replace(program, log=log)
    stopped = result.failure() if result.cap else None
    lack = missing(log)
    problem = lack or f"it does not compile: {stopped[1] if stopped else _first_error(log)}"
    return replace(program, log=log, problem=problem, doubt=lack or program.doubt)


def _filled(command: Command, work: Path) -> list[str]:
    """A course's command, with `{source}` as the main file, and `*.c` or the like as all such files."""
    files, filled = plain_files(work), []
    for word in split(command):
        if SOURCE in word and files:
            word = word.replace(SOURCE, f"./{by_likelihood(files)[0]}")
        matches = [f"./{path}" for path in files if word.startswith("*.") and path.match(word)]
        filled += matches or [word]
    return filled


def _first_error(log: str) -> str:
    lines = log.strip().splitlines() or ["the build failed, and said nothing"]
    return next((line for line in lines if "error" in line or "undefined" in line), lines[0])[:200]
