"""Damage real messages of the studio's jobs: `python tests/studio_fuzz.py [COUNT] [SEED]`."""

import copy
import functools
import json
import random
import sys
import time
import warnings
import zlib

from studio_pages import picture_of

import mazekit
from mazekit.studio import jobs
from mazekit.studio.document import Document
from mazekit.viewers import wire

NAN, INFINITY = "<NaN>", "<Infinity>"  # which `pack` will not write, so they are put in afterwards
NUMBERS = [0, 1, 2, 3, 7, -1, 0.5, -0.5, 1e-320, 5000, 2**31 - 1, 2**63, -(10**30), 1e308, NAN, INFINITY]
WORDS = [
    "",
    " ",
    "x",
    "\0",
    "\ud800",
    "é☃",
    "9" * 5000,
    "../x",
    "auto",
    "round",
    "hex",
    "caves",
    "json",
    "png",
]
OTHERS = [None, True, False, [], [[]], [0, 0], [[1, 1]], [None], {}, {"$array": 1}, b"", b"\xff" * 24]


@functools.cache
def messages():
    """For each job, some that the page might send."""
    options = {"format": None, "start": [0, 0], "goal": [[1, 2]], "wall": "#", "rooms": None, "page": 1}
    text = {"files": [{"name": "a.txt", "data": b"..#\n#..\n"}], "options": options | {"ends": True}}
    origin = {
        "files": [{"name": "a.jpg", "data": picture_of(mazekit.generate(4, 4, seed=3, ends="openings"))}],
        "options": {},
    }
    seen = jobs.open_files(**origin)
    edited = jobs.edit(jobs.open_files(**text)["document"], {"tool": "start", "points": [[1.5, 0.5]]})
    kinds = {}, {"layout": "round"}, {"layout": "hex", "wrap": True}, {"floors": 2, "weave": 1}
    mazes = [mazekit.generate(4, 4, seed=1, **kind) for kind in kinds]
    mazes += [mazes[0].blocks().with_costs(3, [(1, 1)])]
    kept = [{"document": Document(maze).to_bytes()} for maze in mazes] + [{"document": seen["document"]}]
    strokes = [
        {"stroke": {"tool": tool, "points": points, "cost": 4, "goal": 0}}
        for tool in ("wall", "passage", "stairs", "cost", "start", "goal", "another-goal")
        for points in ([[1.5, 2.5]], [[1.5, 1.5], [3, 2.5]])
    ]
    moved = {"document": seen["document"], "stroke": {"tool": "goal", "points": [[140, 140]]}}
    moved["files"] = origin["files"]
    recipe = {"rows": 4, "cols": 4, "seed": "1", "algorithm": "prim", "ends": "corners", "mask": ""}
    recipe |= {"braid": 0.5, "floors": 1, "weave": 0, "wrap": False}
    design = {"title": "A", "layouts": ["hex"], "count": 1, "paper": "a5", "smallest": 3, "largest": 4}
    design |= {"per_page": 1, "seed": "1", "mask": "", "themes": "dog", "goal_picture": "cat", "cover": True}
    searches = {"searches": ["bfs", "dfs"]}
    drawn = {"document": seen["document"], "suffix": ".png", "route": True, "photo": seen["photo"]}
    return {
        "menu": [{}],
        "open": [text, origin],
        "reread": [
            {"document": edited["document"], "files": text["files"], "options": {"wall": "#"}},
            {"document": seen["document"], "files": origin["files"], "options": {"rooms": True}},
        ],
        "upgrade": [{"history": [edited["document"]] * 2, "options": {}, "reading": None, "diagonal": True}],
        "show": kept,
        "diagonal": [kept[-2] | {"diagonal": True}],
        "edit": [maze | stroke for maze in kept for stroke in strokes][1:] + [moved] * 9,
        "watch": [maze | searches | {"counts": True} for maze in kept],
        "play": kept,
        "make": [{"recipe": recipe | {"layout": layout}} for layout in ("square", "round", "triangle")],
        "page": [{"design": design, "page": 1}],
        "book": [{"design": design}],
        "picture": [maze | {"suffix": kind, "route": True} for maze in kept for kind in (".svg", ".pdf")]
        + [drawn] * 4,
        "animation": [
            maze | searches | {"suffix": kind, "title": "A"} for maze in kept for kind in (".gif", ".html")
        ],
        "file": [maze | {"format": "json"} for maze in kept],
    }


def places(holder):
    """Each list or dict within one, with each of its keys."""
    for key in holder if isinstance(holder, dict) else range(len(holder)):
        yield holder, key
        if isinstance(holder[key], dict | list):
            yield from places(holder[key])


def scrambled(data, chance):
    at = chance.randrange(len(data) + 1)
    return chance.choice([data[:at], data[:at] + chance.randbytes(1) + data[at + 1 :], data[at:]])


def damaged(message, chance):
    """A message with one part changed or lost, be that inside its maze; packed."""
    message = copy.deepcopy(message)
    if "document" in message and chance.random() < 0.4:
        contents = wire.unpack(zlib.decompress(message["document"]))
        return wire.pack(message | {"document": zlib.compress(damaged(contents, chance))})
    if not message or chance.random() < 0.1:
        return scrambled(wire.pack(message), chance)
    holder, key = chance.choice(list(places(message)))
    old, luck = holder[key], chance.random()
    if luck < 0.1:
        del holder[key]
    elif luck < 0.4 or not isinstance(old, bytes | str | int | float):
        holder[key] = chance.choice(NUMBERS + WORDS + OTHERS)
    elif isinstance(old, bytes):
        holder[key] = scrambled(old, chance)
    elif isinstance(old, bool):
        holder[key] = not old
    else:
        holder[key] = chance.choice(WORDS if isinstance(old, str) else NUMBERS)
    packed = wire.pack(message)
    for word in NAN, INFINITY:
        packed = packed.replace(f'"{word}"'.encode(), f"  {word[1:-1]}  ".encode())
    return packed


def requests(count, seed):
    chance = random.Random(seed)
    names = [*messages(), "edit", "edit", "make"]
    for number in range(count):
        job = names[number % len(names)]
        yield job, damaged(chance.choice(messages()[job]), chance)


def fault(done, answer):
    """What is wrong with a job's outcome, if anything. A maze that it gives must open as it was shown."""
    if not done:
        cause = json.loads(answer)["cause"]
        return cause if jobs.FAULT in cause else None
    answer = wire.unpack(answer)
    if "document" in answer:
        result = jobs.show(answer["document"])["result"]
        return None if answer["result"] == result else f"{answer['result']} became {result}"
    return None


def main(count=5000, seed=0):
    warnings.simplefilter("error", RuntimeWarning)
    faults, slowest = set(), 0
    for number, (job, message) in enumerate(requests(count, seed)):
        began = time.process_time()
        found = fault(*jobs.run(job, message))
        slowest = max(slowest, time.process_time() - began)
        if found and found not in faults:
            faults.add(found)
            print(number, job, found, message[:300], flush=True)
    print(f"{count} requests, {len(faults)} faults, the slowest {slowest:.1f} s")
    return bool(faults)


if __name__ == "__main__":
    sys.exit(main(*map(int, sys.argv[1:])))
