"""Data sets: a pack's mazes and their shortest routes as arrays, in one .npz file."""

from __future__ import annotations

import json
import shutil
import tempfile
import zipfile
from collections.abc import Iterable, Sequence
from contextlib import ExitStack
from typing import IO, TYPE_CHECKING, Any

import numpy as np

from mazekit.formats.schema import to_document
from mazekit.generation.recipe import PERFECT, Recipe, nth_seed
from mazekit.generation.routes import seeded_route
from mazekit.kernels.carving import Random
from mazekit.kernels.containers import Log
from mazekit.search.batch import solve_many

if TYPE_CHECKING:
    from numpy.typing import NDArray

    from mazekit.generation.packs import Batch
    from mazekit.model.maze import Maze

Arrays = dict[str, "NDArray[Any]"]

COPY_BUFFER = 1 << 20  # bytes


def arrays(batch: Batch) -> Arrays:
    """The data set's rows for these mazes."""
    pack, recipe = batch.pack, batch.pack.recipe
    same_ends = recipe.on_grid and recipe.algorithm in PERFECT and recipe.ends == "corners"
    if same_ends and pack.hardest_of == 1 and not (recipe.unsolvable or pack.unsolvable_share):
        return _with_same_ends(recipe, [nth_seed(pack.seed, number) for number in batch.numbers])
    seeds, mazes = zip(*batch.make(), strict=True)
    routes = [seeded_route(maze, bool(recipe.braid) or recipe.algorithm not in PERFECT) for maze in mazes]
    # Of several goals, the one that the route reaches.
    goals = [route[-1] if len(route) else maze.goals[0] for maze, route in zip(mazes, routes, strict=True)]
    shapes = {"walls": np.array([maze.walls for maze in mazes])} if recipe.on_grid else _passages(mazes)
    thin = [maze.thin for maze in mazes]
    ends = _ends(thin, seeds, [maze.start for maze in mazes], goals)
    return shapes | ends | {"lengths": _lengths(routes), "routes": np.concatenate(routes)}


def _with_same_ends(recipe: Recipe, seeds: list[int]) -> Arrays:
    """All have the ends of the first, so the rest need no `Maze`, which costs more than their making."""
    first, log, count = recipe.make(seeds[0]), Log(False), len(seeds)
    grids = np.ones((count, *first.grid.shape), np.uint8)
    walls = np.array([recipe.carve(grid, Random(seed), log) for grid, seed in zip(grids, seeds, strict=True)])
    ends = _ends([True] * count, seeds, [first.start] * count, first.goals * count)
    solutions = solve_many(walls, ends["starts"], ends["goals"], thin=True, workers=1)  # this is one worker
    return {"walls": walls.view(bool)} | ends | {"lengths": solutions.moves + 1, "routes": solutions.routes}


def _passages(mazes: Sequence[Maze]) -> Arrays:
    """For mazes off the square grid: their passages, and the rest of their .json files as text."""
    documents = list(map(to_document, mazes))
    passages = [document.pop("passages") for document in documents]
    details = [
        np.frombuffer(json.dumps(document, default=np.ndarray.tolist).encode(), np.uint8)
        for document in documents
    ]
    return {
        "passages": np.concatenate(passages),
        "passage_counts": _lengths(passages),
        "details": np.concatenate(details),
        "detail_counts": _lengths(details),
    }


def _ends(thin: Any, seeds: Any, starts: Any, goals: Any) -> Arrays:
    return {
        "thin": np.array(thin),
        "seeds": np.array(seeds, np.uint64),
        "starts": np.array(starts, np.int32),
        "goals": np.array(goals, np.int32),
    }


def _lengths(parts: list[NDArray[Any]]) -> NDArray[np.int64]:
    return np.array(list(map(len, parts)), np.int64)


def write_npz(file: IO[bytes], parts: Iterable[Arrays], scratch: str) -> None:
    """Join each name's arrays end to end. They wait in the `scratch` folder, so memory holds one part."""
    with ExitStack() as stack, zipfile.ZipFile(file, "w") as archive:
        spools: dict[str, IO[bytes]] = {}
        headers: dict[str, dict[str, Any]] = {}
        for part in parts:
            for name, array in part.items():
                if name not in spools:
                    spools[name] = stack.enter_context(tempfile.TemporaryFile(dir=scratch))
                    headers[name] = {"descr": array.dtype.str, "fortran_order": False, "shape": (0,)}
                spools[name].write(array.tobytes())
                headers[name]["shape"] = (headers[name]["shape"][0] + len(array), *array.shape[1:])
        for name, spool in spools.items():
            with archive.open(zipfile.ZipInfo(f"{name}.npy"), "w", force_zip64=True) as member:
                np.lib.format.write_array_header_1_0(member, headers[name])
                spool.seek(0)
                shutil.copyfileobj(spool, member, COPY_BUFFER)
