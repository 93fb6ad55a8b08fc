"""The TOML file of an assignment."""

from __future__ import annotations

import json
import tomllib
from collections.abc import Collection
from dataclasses import asdict
from typing import TYPE_CHECKING, Annotated, Any, Literal, get_args

import msgspec

from mazekit.errors import MazeError
from mazekit.judge.answer import Form

if TYPE_CHECKING:
    from mazekit.runner.assignment import Assignment

# Each kind of value: its type, and what an error calls it.
TEXT = Annotated[str, msgspec.Meta(pattern=r"\S")], "text in quotes, and not blank"
SYMBOLS = Annotated[str, msgspec.Meta(min_length=1)], 'symbols in quotes, such as "#"'
SWITCH = bool, "true or false, without quotes"
COMMAND = str | list[str], 'a command in quotes, such as "python solve.py {}"'
POINTS = int | float, "a number"
SECTIONS: dict[str, dict[str, tuple[Any, str]]] = {
    "maze": {
        "format": TEXT,
        "wall": SYMBOLS,
        "start": (list[int], "a position, such as [1, 2]"),
        "goal": (list[int | list[int]], "a position, such as [1, 2], or a list of them"),
        "rooms": SWITCH,
        "page": (int | str, "a number or a name"),
        "entrance": TEXT,
        "promises": (list[str], 'a list, such as ["wall", "route"]'),
    },
    "program": {
        "run": COMMAND,
        "build": COMMAND,
        "maze_file": TEXT,
        "stdin": (list[str], 'a list of lines in quotes, such as ["{}", "1"]'),
        "timeout": (Annotated[float, msgspec.Meta(gt=0)], "a number of seconds"),
    },
    "answer": {
        "form": TEXT,
        "after": TEXT,
        "before": SYMBOLS,
        "no_route": TEXT,
        "mark": SYMBOLS,
        "xy": SWITCH,
        "one_based": SWITCH,
        "backwards": SWITCH,
        "omits": (list[str], 'a list, such as ["start"]'),
        "shortest": SWITCH,
        "diagonal": (bool | Literal["free", "king"], 'true, false, "free" or "king"'),
    },
}
SECTION_OF = {key: section for section, keys in SECTIONS.items() for key in keys}


def keys_of(text: str) -> dict[str, Any]:
    """The keys of all sections, checked, as the arguments of `Assignment`."""
    try:
        document = tomllib.loads(text)
    except (tomllib.TOMLDecodeError, RecursionError) as error:
        advice = "text needs straight quotes, and single ones if it has a backslash"
        raise MazeError(f"it is not valid TOML: {error}; {advice}") from None
    keys: dict[str, Any] = {}
    for section, table in document.items():
        if section not in (*SECTIONS, "points") or not isinstance(table, dict):
            raise _unknown(section, "", [*SECTIONS, "points"])
        if section == "points":
            keys["points"] = {name: _checked(name, points, *POINTS) for name, points in table.items()}
            continue
        for key, value in table.items():
            if key not in SECTIONS[section]:
                raise _unknown(key, section, SECTION_OF)
            keys[key] = _checked(key, value, *SECTIONS[section][key])
    if "answer" in document and "form" not in keys:
        raise MazeError(f"[answer] needs form: choose from {', '.join(get_args(Form))}")
    return keys


def text_of(assignment: Assignment) -> str:
    """The file of an assignment, with the keys that it sets."""
    values = asdict(assignment)
    tables = {name: {key: values[key] for key in keys} for name, keys in SECTIONS.items()}
    tables["points"] = {_toml(pattern): points for pattern, points in assignment.points.items()}
    parts = []
    for name, table in tables.items():
        lines = [f"{key} = {_toml(value)}\n" for key, value in table.items() if value or name == "points"]
        parts += [f"[{name}]\n{''.join(lines)}"] if lines else []
    return "\n".join(parts)


def _toml(value: Any) -> str:
    """JSON spells text, numbers and lists as TOML does."""
    return json.dumps(value, ensure_ascii=False, default=str)


def _checked(key: str, value: Any, kind: Any, description: str) -> Any:
    try:
        value = msgspec.convert(value, kind)
    except msgspec.ValidationError:
        raise MazeError(f"{key} must be {description}, not {_toml(value)}") from None
    if isinstance(value, str) and not set("\b\f").isdisjoint(value):  # TOML takes "\boxed" for a backspace
        raise MazeError(f"{key} has a backslash in double quotes: use single ones, as in '\\boxed{{'")
    return value


def _unknown(name: str, section: str, known: Collection[str]) -> MazeError:
    from difflib import get_close_matches

    if name in SECTION_OF:
        return MazeError(f"the key {name} is in the wrong place: put it under [{SECTION_OF[name]}]")
    [nearest] = get_close_matches(name.lower(), known, 1, cutoff=0)
    if not section:
        return MazeError(f"there is no section {name}: the nearest is [{nearest}]")
    return MazeError(
        f"[{section}] has no key {name}: the nearest is {nearest}, under [{SECTION_OF[nearest]}]"
    )
