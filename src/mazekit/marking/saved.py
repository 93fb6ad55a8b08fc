"""Marking answers that were saved in files: one, or a whole class's."""

from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

from mazekit._util.files import StrPath
from mazekit.errors import MazeError
from mazekit.formats.reading import opened, read, text_of
from mazekit.marking.judge import Judge
from mazekit.marking.verdict import Verdict


@dataclass(frozen=True)
class Grade:
    """What became of one student's answers, by the name of each maze."""

    student: str
    verdicts: dict[str, Verdict]

    @property
    def passed(self) -> int:
        return sum(verdict.ok for verdict in self.verdicts.values())


def judge_file(judge: Judge, path: StrPath) -> Verdict:
    """Judge the text in a file. One that cannot be opened is unreadable, so that it stops no other."""
    try:
        with opened(path) as (file, _):
            return judge(text_of(file))
    except MazeError as error:
        return Verdict("unreadable", error.cause.removeprefix(f"{path}: "), shortest=judge.best.moves)


def check_class(
    mazes: StrPath, answers: StrPath, judge_of: Callable[[Path], Judge] = lambda path: Judge(read(path))
) -> list[Grade]:
    """Judge each `answers/<student>/<maze's name>`, with any extension, against its maze in `mazes`."""
    judges = {maze: judge_of(maze) for maze in listing(mazes) if maze.is_file()}
    students = [folder for folder in listing(answers) if folder.is_dir()]
    if not (judges and students):
        raise MazeError(
            f"{mazes} should hold the mazes, and {answers} a folder for each student: one does not"
        )
    return [_grade(student, judges) for student in students]


def _grade(student: Path, judges: dict[Path, Judge]) -> Grade:
    files = listing(student)
    # An answer may have another extension than its maze, or a further one.
    by_name = {path.stem: path for path in files} | {path.name: path for path in files}
    verdicts = {}
    for maze, judge in judges.items():
        answer = by_name.get(maze.name) or by_name.get(maze.stem)
        verdicts[maze.name] = judge_file(judge, answer) if answer else Verdict("wrong", "missing")
    return Grade(student.name, verdicts)


def listing(folder: StrPath) -> list[Path]:
    """What a folder holds, by name, but for what is hidden."""
    return sorted(path for path in Path(folder).iterdir() if not path.name.startswith("."))
