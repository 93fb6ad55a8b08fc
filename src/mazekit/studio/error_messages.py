"""Errors and suggestions in the page's terms: sentences, buttons, and the names of form fields."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

from mazekit.errors import MazeError, Suggestion
from mazekit.studio.messages import Options

if TYPE_CHECKING:
    from collections.abc import Iterable

OPTIONS = set(Options.__annotations__)
LABELS = {
    "wall": "Wall is “{}”",
    "format": "Read it as {}",
    "page": "Open {}",
    "rooms": "Read it as rooms",
    "entrance": "Enter from the {}",
}


class NoChange(MazeError):
    """A stroke that left the maze as it was. That is worth saying only if the whole drag did nothing."""


def refusal(error: MazeError) -> dict[str, Any]:
    """An error as data. The page has the labels of its fields, so it puts those in place of parameters."""
    return {
        "cause": sentence(error.cause),
        "parameter": error.parameter,
        "problem": error.problem,
        "fixes": [
            {"parameter": name, "remove": value is False, "when": suggestion.when}
            for suggestion in error.suggestions
            for name, value in suggestion.arguments.items()
        ],
        "line": error.line,
        "column": error.column,
        "suggestions": offers(error.suggestions),
        "unchanged": isinstance(error, NoChange),
    }


def sentence(words: str) -> str:
    return words[:1].upper() + words[1:] + ("" if words.endswith((".", "?")) else ".")


def offers(suggestions: Iterable[Suggestion]) -> list[dict[str, Any]]:
    """Other ways to read a file: each is a button, or a field for a page's number."""
    found: list[dict[str, Any]] = []
    for suggestion in suggestions:
        arguments = suggestion.arguments
        unchosen = [name for name, value in arguments.items() if value is ...]
        if unchosen == ["page"]:
            found.append({"words": f"Page {suggestion.when}".strip(), "options": {}, "asks": "page"})
        elif unchosen and set(unchosen) <= {"start", "goal"}:
            found.append({"words": "Let me click the ends", "options": {"ends": False}})
        elif not unchosen and set(arguments) <= OPTIONS:
            options = {name: None if value is False else value for name, value in arguments.items()}
            found.append({"words": _label(suggestion), "options": options})
    return found


def _label(suggestion: Suggestion) -> str:
    name, value = next(iter(suggestion.arguments.items()))
    if suggestion.when.startswith("for "):
        return suggestion.when.replace("for", "Open" if name == "page" else "Use", 1)
    if suggestion.when.startswith("if it is "):
        return suggestion.when.replace("if it", "It", 1)
    if value is False:
        return "Read it the usual way"
    if value == " ":
        return "The spaces are wall"
    if name == "page" and isinstance(value, int):
        value = f"number {value}"
    return LABELS.get(name, name.capitalize() + " at {}").format(value)
