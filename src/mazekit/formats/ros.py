"""A robot's map, as ROS's map server reads it: a YAML file that names an image."""

from __future__ import annotations

import io
import math
import re
from pathlib import Path, PurePath
from typing import TYPE_CHECKING, Any, BinaryIO

import numpy as np
import yaml

from mazekit.errors import MazeError
from mazekit.formats.draft import Draft, Request
from mazekit.formats.picture_files import flattened, load
from mazekit.formats.text.page import Page

if TYPE_CHECKING:
    from numpy.typing import NDArray
    from PIL.Image import Image

MODES = "trinary", "scale", "raw"
OPAQUE = 255


def read(page: Page, request: Request) -> Draft:
    settings = _settings(page)
    with _open_image(settings["image"], request) as file:
        image = load(file, None, request.check_size)
    free = _free(image, settings["mode"], settings["free_thresh"], settings["negate"])
    draft = Draft("ros", ~free, "pixels that are not free", gaps=[], picture=flattened(image))
    draft.resolution, draft.origin = settings["resolution"], settings["origin"]
    if request.beside is None:
        draft.files = [_image_path(settings["image"], request)]
    return draft


def _settings(page: Page) -> dict[str, Any]:
    top = next((place for place, line in enumerate(page.lines) if re.match(r"\s*(\{|\w+\s*:)", line)), 0)
    try:
        given = yaml.safe_load("\n".join(page[top:].where(lambda line: "```" not in line).lines))
        x, y, *yaw = map(float, given.get("origin", (0, 0)))
        settings = {
            "image": str(PurePath(given["image"])),
            "mode": given.get("mode", "trinary").lower(),
            "free_thresh": float(given["free_thresh"]),
            "negate": bool(int(given.get("negate", 0))),
            "resolution": float(given["resolution"]) if "resolution" in given else None,
            "origin": (x, y, yaw[0] if yaw else 0.0),
        }
    except (
        yaml.YAMLError,
        AttributeError,
        LookupError,
        TypeError,
        ValueError,
        OverflowError,
        RecursionError,
    ):
        raise MazeError(
            "a ROS map is YAML with an image, a free_thresh, and any resolution, origin and negate: mend it"
        ) from None
    if settings["mode"] not in MODES:
        raise MazeError(f"its mode is {settings['mode']!r}: make it one of {', '.join(MODES)}")
    resolution = 1 if settings["resolution"] is None else settings["resolution"]
    if not (0 < resolution < math.inf and math.isfinite(sum(settings["origin"]))):
        raise MazeError("its resolution must be positive, and its origin finite: mend them")
    return settings


def _image_path(name: str, request: Request) -> Path:
    return (request.path.parent if request.path else Path()) / name


def _open_image(name: str, request: Request) -> BinaryIO:
    if request.beside is None:
        if (path := _image_path(name, request)).is_file():
            return path.open("rb")
    elif PurePath(name).name in request.beside:
        return io.BytesIO(request.beside[PurePath(name).name])
    raise MazeError(f"its image {name} is missing: keep the two files together")


def _free(image: Image, mode: str, threshold: float, negate: bool) -> NDArray[np.bool_]:
    """Whether each pixel is known to be free. What is unknown, or partly occupied, is not."""
    alpha = None
    if image.mode in ("1", "L") and not image.has_transparency_data:
        total, channels = np.asarray(image.convert("L")), 1
    else:
        pixels = np.asarray(image.convert("RGBA"))
        alpha = pixels[..., 3]
        channels = 4 if mode == "trinary" and image.has_transparency_data else 3
        total = pixels[..., :channels].sum(axis=2, dtype=np.uint16)
    shade = np.arange(255 * channels + 1) / (255 * channels)
    if mode == "raw":  # the value is the occupancy in percent, and above 100 is unknown
        percent = np.round(255 * shade)
        is_free = (percent == 0) | (percent < 100 * min(threshold, 1))
    else:
        is_free = (shade if negate else 1 - shade) < threshold
    free: NDArray[np.bool_] = is_free[total]
    if mode == "scale" and alpha is not None:
        free &= alpha == OPAQUE
    return free
