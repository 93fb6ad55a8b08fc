"""The error that bad input raises, and the fixes that it suggests.

An error holds the names of parameters as data, never in its sentence. So Python can say `per_page`, the
command `--per-page`, and the studio the label of the field.
"""

from collections.abc import Callable, Mapping
from typing import Any


class Suggestion:
    """Arguments that would make a failed call work.

    Parameters
    ----------
    when : str, optional
        The words that follow the arguments, and say when they are the right ones.
    **arguments
        The arguments to give. `...` is a value that the user must choose, and False is one to leave out.

    Examples
    --------
    >>> suggestion = Suggestion("if that is the wall", wall="#", start=...)
    >>> print(suggestion.as_parameters())
    give wall='#' and start=(row, col) if that is the wall
    >>> print(suggestion.as_options())
    give --wall '#' and --start ROW,COL if that is the wall
    """

    def __init__(self, when: str = "", /, **arguments: Any) -> None:
        self.when, self.arguments = when, arguments

    def as_parameters(self) -> str:
        """The advice for a Python programmer."""
        return self._advice([_keyword(name, value) for name, value in self.arguments.items()], ", ")

    def as_options(self, flags: Mapping[str, str] = {}) -> str:
        """The advice for a user of the command. `flags` is as in `MazeError.as_options`."""
        return self._advice([_option(name, value, flags) for name, value in self.arguments.items()], " ")

    def _advice(self, arguments: list[str], separator: str) -> str:
        verb = "leave out" if all(value is False for value in self.arguments.values()) else "give"
        if ... in self.arguments.values():  # it is then prose, and not for pasting
            separator = " and "
        return f"{verb} {separator.join(arguments)} {self.when}".rstrip()


class MazeError(ValueError):
    """Bad input: where it is, what is wrong with it, and how to fix it.

    Parameters
    ----------
    problem : str
        What is wrong. With `parameter`, this is the rest of a sentence that begins with that name.
    *suggestions : Suggestion
        Other arguments that would work.
    parameter : str, optional
        The Python name of the parameter whose value is wrong.
    line, column : int, optional
        The place in a file, counted from 1.

    Examples
    --------
    >>> error = MazeError("must be from 1 to 12, not 40", parameter="per_page")
    >>> print(error)
    per_page must be from 1 to 12, not 40
    >>> print(error.as_options())
    --per-page must be from 1 to 12, not 40

    >>> error = MazeError("either may be the wall", Suggestion(wall="0"), Suggestion(wall="1"), line=3)
    >>> print(error)
    line 3: either may be the wall: give wall='0', or give wall='1'
    >>> print(error.as_options())
    line 3: either may be the wall: give --wall 0, or give --wall 1
    """

    def __init__(
        self,
        problem: str,
        *suggestions: Suggestion,
        parameter: str | None = None,
        line: int | None = None,
        column: int | None = None,
    ) -> None:
        super().__init__(problem)
        self.problem, self.suggestions, self.parameter = problem, suggestions, parameter
        self.line, self.column = line, column
        self.file = ""  # whoever opened the file fills it in

    @property
    def cause(self) -> str:
        """What is wrong, in Python's terms, without the place or the fixes."""
        return self._sentence(str)

    def __str__(self) -> str:
        return self._message(self.cause, [suggestion.as_parameters() for suggestion in self.suggestions])

    def as_options(self, flags: Mapping[str, str] = {}) -> str:
        """The message for a user of the command.

        Parameters
        ----------
        flags : mapping, optional
            What the command calls a parameter, where that is not its name with dashes: `{"rows": "ROWS"}`.

        Returns
        -------
        str
        """
        cause = self._sentence(lambda name: _flag(name, flags))
        return self._message(cause, [suggestion.as_options(flags) for suggestion in self.suggestions])

    def _sentence(self, spell: Callable[[str], str]) -> str:
        return f"{spell(self.parameter)} {self.problem}" if self.parameter else self.problem

    def _message(self, cause: str, advice: list[str]) -> str:
        place = f"line {self.line}" if self.line else ""
        if self.column:
            place += f", column {self.column}"
        return ": ".join(filter(None, (self.file, place, cause, ", or ".join(advice))))


class NoMaze(MazeError):
    """A file that shows no sign of being a maze, not even a damaged or ambiguous one."""


def _keyword(name: str, value: Any) -> str:
    if value is False:
        return name
    if value is ...:
        return f"{name}=(row, col)" if name in ("start", "goal") else f"{name}=..."
    return f"{name}={value!r}"


def _flag(name: str, flags: Mapping[str, str]) -> str:
    return flags.get(name, "--" + name.replace("_", "-"))


def _option(name: str, value: Any, flags: Mapping[str, str]) -> str:
    import shlex

    flag = _flag(name, flags)
    if isinstance(value, bool):
        return flag
    if value is ...:
        return f"{flag} ROW,COL" if name in ("start", "goal") else flag
    if isinstance(value, list):
        return " ".join(_option(name, item, flags) for item in value)
    if isinstance(value, tuple):
        return f"{flag} {','.join(map(str, value))}"
    return f"{flag} {shlex.quote(str(value))}"
