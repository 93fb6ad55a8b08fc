"""Pictures as maze files: mazekit's own PNG of cells, a plain picture, or one that has to be looked at."""

from __future__ import annotations

import io
from dataclasses import replace
from typing import TYPE_CHECKING, BinaryIO

import numpy as np
from PIL import Image

from mazekit.errors import MazeError, Suggestion
from mazekit.formats.counts import places
from mazekit.formats.draft import Draft, Request
from mazekit.formats.legend.endpoints import Ends
from mazekit.formats.picture_files import flattened, load, normalised
from mazekit.formats.text_writers import spell
from mazekit.model.detection import Candidate, Detection, PictureError
from mazekit.model.maze import Maze
from mazekit.model.source import Source
from mazekit.vision.morphology import upsample
from mazekit.vision.pipeline import detect
from mazekit.vision.reading import End, Reading

if TYPE_CHECKING:
    from mazekit.model.positions import Position

CELLS = ("mazekit", "one pixel a cell")  # a PNG text chunk: take every pixel as it is
HIDDEN_PASSAGES = (
    "the maze has bridges, stairs or wrapped edges, which cannot be followed in a picture: use its .json file"
)
PALETTE = (255, 255, 255), (0, 0, 0), (0, 255, 0), (255, 0, 0)  # floor, wall, start, goal


def read(file: BinaryIO, request: Request) -> Draft:
    return _draft(load(file, request.page, request.check_size), request)


def from_image(picture: Image.Image, request: Request) -> Draft:
    request.check_size(picture.height, picture.width)
    return _draft(normalised(picture), request)


def _draft(original: Image.Image, request: Request) -> Draft:
    if request.wall:
        raise MazeError("a picture has no symbols to name as its walls", Suggestion(wall=False))
    if request.rooms:
        return _rooms(original, request)
    picture = flattened(original)
    if original.info.get(CELLS[0]) == CELLS[1] and (cells := _cells(picture)):
        return cells
    start, goals = request.start, list(request.goals)
    for end in filter(None, [start, *goals]):
        if len(end) != 2 or not (0 <= end[0] < picture.height and 0 <= end[1] < picture.width):
            size = f"{picture.height} x {picture.width}"
            raise MazeError(f"{end} is off the picture of {size} pixels: a position is (row, col), from 0")
    try:
        if original.info.get(CELLS[0], CELLS[1]) != CELLS[1]:  # see `hidden_passages`
            raise PictureError(HIDDEN_PASSAGES)
        found = detect(picture, start, goals)
    except PictureError as error:
        dark = np.asarray(picture.convert("L")) < 128
        error.seen = Maze(dark, source=Source("picture", "dark pixels", picture=picture))
        raise
    if isinstance(found, Reading):
        return _from_reading(found, picture, start, goals)
    gaps = found.box and found.gaps()
    marked = Ends(found.starts, found.goals, ("a green mark", "a red mark"))
    return Draft(
        "picture", found.walls, found.wall, marked=marked, gaps=gaps, picture=picture, margin=found.margin
    )


def _cells(picture: Image.Image) -> Draft | None:
    """A PNG that mazekit wrote, unless painted since. Colours decide, as optimisers reorder palettes."""
    if picture.mode != "P":
        if not picture.getcolors(len(PALETTE)):
            return None
        picture = picture.convert("RGB").quantize(len(PALETTE))
    colours = list(map(tuple, np.reshape(picture.getpalette() or [], (-1, 3)).tolist()))
    cells = np.asarray(picture)
    if tuple(colours) != PALETTE:
        kinds = [PALETTE.index(colour) if colour in PALETTE else len(PALETTE) for colour in colours]
        cells = np.frombuffer(cells.tobytes().translate(bytes(kinds).ljust(256)), np.uint8).reshape(
            cells.shape
        )
        if cells.max() >= len(PALETTE):
            return None
    marked = Ends(places(cells == 2), places(cells == 3))
    return Draft("png", cells == 1, "black pixels", marked=marked, as_saved=True)


def _from_reading(
    reading: Reading, picture: Image.Image, start: Position | None, goals: list[Position]
) -> Draft:
    """The maze that was detected, in the picture's own pixels."""
    step, shape = reading.step, (picture.height, picture.width)

    def in_pixels(end: End) -> Position:
        return tuple(min(at * step + step // 2, side - 1) for at, side in zip(end.place, shape, strict=True))

    detection = Detection(reading.walls, reading.inside, step)
    if doubt := reading.doubt:
        candidates = tuple(Candidate(in_pixels(end), end.origin) for end in reading.candidates)
        detection = replace(detection, candidates=candidates, doubt=str(doubt), stage=doubt.stage)
    walls, margin = (upsample(~mask, step, shape) for mask in (reading.floor, reading.floor | reading.inside))
    draft = Draft(
        "picture", walls, reading.wall, picture=picture, margin=margin, detection=detection, ends=Ends()
    )
    if doubt:
        return draft
    ends, origins, notes = [], [], []
    given = start, *(goals or (None,) * len(reading.ends[1:]))
    for end, asked, role in zip(reading.ends, given, ["start", *["goal"] * len(given[1:])], strict=True):
        place = in_pixels(end)
        if asked and tuple(at // step for at in asked) == end.place:
            place = asked
        elif asked:
            notes.append(f"The {role} {asked} is not on the floor, so it was moved to {place}.")
        ends.append(place)
        origins.append(end.origin or f"--{role}")
    reversible = not (start or goals or any(end.hue for end in reading.ends))
    return replace(
        draft, ends=Ends(ends[:1], ends[1:], (origins[0], origins[1]), reversible=reversible), notes=notes
    )


def _rooms(picture: Image.Image, request: Request) -> Draft:
    """The picture's square grid. Ends that the user gives count in its rooms, so they are settled later."""
    from mazekit.formats.picture_rooms import in_rooms

    in_pixels = replace(request, start=None, goals=(), rooms=False)
    draft = _draft(picture, in_pixels)
    if len(draft.marked.starts) > 1 and request.start:
        draft.marked = draft.marked._replace(starts=[])
    maze = in_rooms(draft.settle(in_pixels))
    marked = Ends([maze.start] if maze.start else [], maze.goals, (draft.ends or draft.marked).origins)
    return Draft(draft.format, maze.walls, draft.wall, True, marked, gaps=[], detection=draft.detection)


def write(maze: Maze) -> bytes:
    from PIL.PngImagePlugin import PngInfo

    picture = Image.fromarray(spell(maze, "\0\1\2\3"))
    picture.putpalette([channel for colour in PALETTE for channel in colour])
    notes = PngInfo()
    notes.add_text(*CELLS)
    picture.save(file := io.BytesIO(), "PNG", pnginfo=notes, compress_level=3)
    return file.getvalue()
