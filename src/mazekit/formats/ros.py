"""A robot's map, as ROS's map server reads it: a YAML file that names an image."""

from __future__ import annotations

import math
from collections.abc import Iterator
from typing import TYPE_CHECKING, Any, NamedTuple

import numpy as np
import yaml

from mazekit.errors import MazeError, Suggestion
from mazekit.formats.draft import Draft, Request
from mazekit.formats.opening import reporting_damage
from mazekit.formats.picture_files import flattened, load
from mazekit.formats.side_files import SideFiles

if TYPE_CHECKING:
    from numpy.typing import NDArray
    from PIL.Image import Image

    from mazekit.formats.text.lines import Lines

MODES = "trinary", "scale", "raw"
OPAQUE = 255
UNKNOWN_GREY = 205  # what every map saver writes for space that was never seen
OCCUPIED = "occupied"  # as the wall, it makes unmapped space floor


class Settings(NamedTuple):
    image: str
    mode: str
    negate: bool
    free_thresh: float
    occupied_thresh: float
    resolution: float | None
    origin: tuple[float, float]
    yaw: float


def read(page: Lines, request: Request) -> Draft:
    if request.wall not in (None, OCCUPIED):
        raise MazeError(f"can only be {OCCUPIED} on a ROS map, to cross unmapped space", parameter="wall")
    settings, files = _settings(page), SideFiles(request)
    if not (file := files.open(settings.image)):
        raise files.missing(settings.image)
    with file:
        image = load(file, None, request.check_size)
    free, unmapped, grey = _classify(image, settings)
    walls, words = (
        (~(free | unmapped), "occupied pixels") if request.wall else (~free, "pixels that are not free")
    )
    draft = Draft(
        "ros", walls, words, gaps=[], picture=flattened(image), unmapped=unmapped, files=files.paths
    )
    draft.notes = list(_notes(settings, grey and not request.wall))
    if settings.resolution:
        draft.resolution, draft.origin = settings.resolution, settings.origin
    if unmapped.any() and not request.wall:
        draft.others = [Suggestion("to cross unmapped space", wall=OCCUPIED)]
    return draft


def _settings(page: Lines) -> Settings:
    top = next((place for place, line in enumerate(page.lines) if _begins_yaml(line)), 0)
    with reporting_damage(
        "it is no YAML with an image, a free_thresh, and any resolution, origin and negate", "fix it"
    ):
        given = yaml.safe_load("\n".join(line for line in page.lines[top:] if "```" not in line))
        x, y, *yaw = map(_number, given.get("origin", (0, 0)))
        settings = Settings(
            given["image"].strip(),
            given.get("mode", "trinary").lower(),
            bool(int(given.get("negate", 0))),
            float(given["free_thresh"]),
            float(given.get("occupied_thresh", 0.65)),  # the map saver's default
            float(given["resolution"]) if "resolution" in given else None,
            (x, y),
            yaw[0] if yaw else 0.0,
        )
    if settings.mode not in MODES:
        raise MazeError(f"its mode is {settings.mode!r}: make it one of {', '.join(MODES)}")
    if settings.resolution is not None and not 0 < settings.resolution < math.inf:
        raise MazeError(f"its resolution is {settings.resolution:g}: give the metres across a pixel")
    if not math.isfinite(x + y):
        raise MazeError(f"its origin is at x = {x:g}, y = {y:g}: give the bottom left corner in metres")
    return settings


def _begins_yaml(line: str) -> bool:
    key, colon, _ = line.strip().partition(":")
    return key.startswith("{") or bool(colon and key.rstrip().isidentifier())


def _number(value: Any) -> float:
    """Some savers write `-nan`, which YAML takes for text, and `-.nan`, which Python does not know."""
    return float(str(value).replace(".nan", "nan"))


def _classify(image: Image, settings: Settings) -> tuple[NDArray[np.bool_], NDArray[np.bool_], bool]:
    """Which pixels are free, which are unmapped, and whether `free_thresh` would have freed some of those."""
    is_grey = image.mode in ("1", "L") and not image.has_transparency_data
    pixels = np.atleast_3d(np.asarray(image.convert("L" if is_grey else "RGBA")))
    channels = 1 if is_grey else 3
    total = pixels[..., 0] if is_grey else pixels[..., :3].sum(axis=2, dtype=np.uint16)
    translucent = np.False_ if is_grey else pixels[..., 3] < OPAQUE
    shades = np.arange(255 * channels + 1) / channels  # the tables below have an entry for each total
    if settings.mode == "raw":  # a shade is the occupancy in percent
        percent = shades.round()
        is_free = (percent == 0) | (percent < 100 * min(settings.free_thresh, 1))
        return is_free[total], (percent > 100)[total], False
    occupancy = shades / 255 if settings.negate else 1 - shades / 255
    is_free = occupancy < settings.free_thresh
    is_unmapped = ~is_free & (occupancy <= settings.occupied_thresh) & (settings.mode == "trinary")
    grey = UNKNOWN_GREY * channels
    freed = bool(
        settings.mode == "trinary" and not settings.negate and is_free[grey] and (total == grey).any()
    )
    if freed:  # older savers write a threshold of 0.25, which takes their own grey for free
        is_free[grey], is_unmapped[grey] = False, True
    return is_free[total] & ~translucent, is_unmapped[total] | translucent, freed


def _notes(settings: Settings, grey_is_wall: bool) -> Iterator[str]:
    if grey_is_wall:
        yield f"Unmapped grey was kept as wall, though free_thresh: {settings.free_thresh:g} makes it free."
    if settings.yaw:
        yield f"The yaw of the origin, {settings.yaw:g}, was ignored, as nav2's planner ignores it."
