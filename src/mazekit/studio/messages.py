"""What a page may send. Each message is checked against these before its job begins.

They settle only the kinds of things. Whether a value makes sense is for the library to say, in its own words.
"""

import inspect
from collections.abc import Callable
from functools import cache
from typing import Annotated, Any, Literal, NotRequired, TypedDict

import msgspec
from msgspec import Meta

from mazekit.errors import MazeError
from mazekit.search.named import NAMED
from mazekit.studio.limits import MAX_CELLS, MAX_TEXT
from mazekit.viewers.player import MAX_SEARCHES
from mazekit.viewers.wire import unpack

FARTHEST = 2 * MAX_CELLS  # beyond the end of the longest maze

Count = Annotated[int, Meta(ge=0, lt=2**31)]
Coordinate = Annotated[float, Meta(ge=-FARTHEST, le=FARTHEST)]
Words = Annotated[str, Meta(max_length=MAX_TEXT, pattern=r"^[^\ud800-\udfff]*$")]  # no half of a character
Seed = Annotated[str, Meta(pattern=r"^[0-9]{1,20}$")]  # as text: it may be too large for a script's numbers
Search = Annotated[str, Meta(pattern=f"^({'|'.join(NAMED)})\\Z")]
Searches = Annotated[list[Search], Meta(min_length=1, max_length=MAX_SEARCHES)]


class Upload(TypedDict):
    name: str
    data: bytes


Uploads = Annotated[list[Upload], Meta(min_length=1)]


class Options(TypedDict, total=False):
    """Those of `read_bytes` that a page may give."""

    format: str | None
    start: Any
    goal: Any
    wall: Words | None
    rooms: bool | None
    page: Count | Words | None
    entrance: Words | None
    ends: bool | None


class Reading(TypedDict):
    """How a file was read. `web/types.js` describes each part."""

    facts: list[tuple[str, str]]
    notes: list[str]
    others: list[dict[str, Any]]
    symbols: list[str]
    end_notes: NotRequired[list[str]]  # those that hold only until the user chooses the ends
    candidates: NotRequired[list[tuple[float, float, str]]]  # x, y and kind of each possible end


Tool = Literal["wall", "passage", "stairs", "cost", "start", "goal", "another-goal"]


class Stroke(TypedDict):
    tool: Tool
    points: Annotated[list[tuple[Coordinate, Coordinate]], Meta(min_length=1)]
    cost: NotRequired[float]
    goal: NotRequired[Count | None]  # which of several goals is being dragged


class MazeForm(TypedDict):
    rows: Count
    cols: Count
    layout: str
    seed: Seed
    mask: NotRequired[Words]
    algorithm: NotRequired[str]
    ends: NotRequired[str]
    braid: NotRequired[float]
    floors: NotRequired[Count]
    weave: NotRequired[float]
    wrap: NotRequired[bool]


class BookForm(TypedDict):
    """A field that was left empty is missing. All but the first three are keywords of `mazekit.book`."""

    smallest: Count
    largest: Count
    mask: NotRequired[Words]
    layouts: list[str]
    braid: NotRequired[float]
    weave: NotRequired[float]
    corridor: NotRequired[float]
    count: Count
    seed: Seed
    paper: str
    per_page: Count
    answers_per_page: NotRequired[Count]
    black: NotRequired[bool]
    font: NotRequired[bytes]
    title: NotRequired[Words]
    subtitle: NotRequired[Words]
    author: NotRequired[Words]
    copyright: NotRequired[Words]
    how_to_play: NotRequired[bool]
    instructions: NotRequired[Words]
    themes: NotRequired[str]
    start_picture: NotRequired[Any]  # the name of a built-in picture, or the bytes of a file
    goal_picture: NotRequired[Any]
    caption: NotRequired[Words]
    cover: NotRequired[bool]
    blurb: NotRequired[Words]
    cover_colour: NotRequired[str]
    cream: NotRequired[bool]


def arguments(job: Callable[..., Any], message: bytes) -> dict[str, Any]:
    """A message as arguments of the kinds that a job's annotations name."""
    return msgspec.structs.asdict(decoded(message, _parameters(job)))


def decoded(message: bytes, kind: Any) -> Any:
    try:
        return msgspec.convert(unpack(message), kind, builtin_types=[bytes])
    except (ValueError, msgspec.ValidationError) as error:
        raise bad_request(error) from None


def bad_request(why: object) -> MazeError:
    return MazeError(f"the studio could not make sense of that request ({why})")


@cache
def _parameters(job: Callable[..., Any]) -> type[msgspec.Struct]:
    fields = [
        (name, each.annotation, msgspec.NODEFAULT if each.default is each.empty else each.default)
        for name, each in inspect.signature(job, eval_str=True).parameters.items()
    ]
    return msgspec.defstruct("Message", fields, forbid_unknown_fields=True)
