"""Tiled's XML (.tmx, .tsx and .tx) as the records of its JSON, so that the reader sees one form."""

from __future__ import annotations

import json
from typing import Any
from xml.etree import ElementTree

from mazekit.errors import MazeError

Record = dict[str, Any]  # a map, layer, object, tileset or tile, with the keys of Tiled's JSON

LISTS = {  # the JSON list in which each kind of element goes
    "layer": "layers",
    "group": "layers",
    "objectgroup": "layers",
    "object": "objects",
    "chunk": "chunks",
    "tileset": "tilesets",
    "tile": "tiles",
    "property": "properties",
    "terrain": "terrains",
    "wangset": "wangsets",
    "wangcolor": "colors",
    "wangtile": "wangtiles",
}
# Each parent and child, where there is only one such child.
SINGLE = ("tile", "objectgroup"), ("tileset", "tileoffset"), ("template", "object"), ("template", "tileset")
WRAPPERS = "properties", "terraintypes", "wangsets", "data"  # in JSON, their contents belong to the parent


def parse(text: str) -> Record:
    """The record of a file in either form."""
    try:
        if text.lstrip().startswith("{"):
            return dict(json.loads(text))
        return _record(ElementTree.fromstring(text.lstrip()))
    except ElementTree.ParseError as error:
        line, column = error.position
        raise MazeError("the XML is damaged: save it again", line=line, column=column + 1) from None
    except (ValueError, RecursionError):
        raise MazeError("it is damaged, or nested too deeply: save it again") from None


def _record(element: ElementTree.Element) -> Record:
    record: Record = dict(element.attrib)
    if element.tag in ("data", "chunk") and element.find("chunk") is None:
        return record | {"data": [tile.get("gid", 0) for tile in element] or element.text}
    for child in element:
        if child.tag in WRAPPERS:
            record |= _record(child)
        elif (element.tag, child.tag) in SINGLE:
            record[child.tag] = _record(child)
        elif child.tag in LISTS:
            record[LISTS[child.tag]] = items = record.get(LISTS[child.tag]) or []
            items.append(_record(child))
        elif child.tag in ("polygon", "polyline"):
            pairs = (pair.partition(",") for pair in child.get("points", "").split())
            record[child.tag] = [{"x": x, "y": y} for x, _, y in pairs]
        elif child.tag == "image":
            record |= {f"image{key}": value for key, value in child.attrib.items()}
        else:  # such as <ellipse/>
            record[child.tag] = True
    return record


def true_properties(record: Record, collides: bool = False) -> set[str]:
    """The names of the custom properties that are true. `walkable = false` counts as `collides`.

    `collides` is the default for a record that has no such property.
    """
    given = record.get("properties") or {}
    if isinstance(given, list):  # before Tiled 1.2, JSON had an object here
        given = {item["name"]: item.get("value") for item in given}
    values = {name.casefold(): str(value).lower() for name, value in given.items()}
    true = {name for name, value in values.items() if value in ("true", "1")}
    false = {name for name, value in values.items() if value in ("false", "0")}
    if false & {"walkable", "passable"} or (collides and not false & {"collides", "collidable", "solid"}):
        true.add("collides")
    return true


def point(record: Record, x: str = "x", y: str = "y") -> complex:
    return complex(float(record.get(x, 0)), float(record.get(y, 0)))


def names(record: Record) -> set[str]:
    """The name and the class. Most versions of Tiled save the class as `type`."""
    return {str(record[key]).strip().casefold() for key in ("name", "type", "class") if record.get(key)}
