"""One four-way route between far corners, against five compiled libraries."""

import argparse
import tracemalloc
from pathlib import Path
from statistics import geometric_mean

import dijkstra3d
import grids
import nano_astar
import numpy as np
import pyastar2d
import tcod.path
from timing import best, duration, heading, process, row
from w9_pathfinding import envs, pf

import mazekit


def peers(walls, start, goal):
    """Each peer's query, with its input made beforehand."""
    blocked, floor = walls.astype(np.uint8), (~walls).astype(np.uint8)
    weights = np.where(walls, np.inf, 1).astype(np.float32)
    libtcod = tcod.path.AStar(floor, diagonal=0)
    w9 = pf.AStar(envs.Grid(np.where(walls, -1.0, 1.0).T.tolist()))
    columns = np.asfortranarray(~walls)
    return {
        "nano-astar": lambda: nano_astar.astar(blocked, start, goal, heuristic="manhattan", diagonal=False)[
            0
        ],
        "pyastar2d": lambda: pyastar2d.astar_path(weights, start, goal),
        "tcod": lambda: [start, *libtcod.get_path(*start, *goal)],
        "dijkstra3d": lambda: dijkstra3d.binary_dijkstra(
            columns, start, goal, connectivity=4, euclidean_metric=False
        ),
        "w9-pathfinding": lambda: w9.find_path(start, goal),
    }


def race(name, walls, skip):
    start, goal = grids.far_corners(walls)
    ours, path = best(lambda: mazekit.solve(mazekit.Maze(walls, start, goal)).path)
    moves = grids.assert_route(walls, path, start, goal)
    times = {}
    for peer, query in peers(walls, start, goal).items():
        if peer not in skip:
            times[peer], theirs = best(query, least=1)
            theirs = theirs if tuple(theirs[0]) == start else theirs[::-1]
            assert grids.assert_route(walls, theirs, start, goal) >= moves, peer
            assert len(theirs) == len(path) or peer == "tcod", peer  # tcod's A* may miss the shortest
    maze = mazekit.Maze(walls, start, goal)
    tracemalloc.start()
    mazekit.solve(maze)
    memory = (tracemalloc.get_traced_memory()[1] - path.nbytes) / walls.size
    tracemalloc.stop()
    fastest = min(times, key=times.get)
    row(
        name,
        fastest,
        duration(times[fastest]),
        duration(ours),
        f"{times[fastest] / ours:.1f}x",
        f"{memory:.1f}",
    )
    return times[fastest] / ours


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("maps", type=Path, help="a folder with MovingAI's 32room_000.map and brc202d.map")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--skip", nargs="*", default=[], metavar="PEER")
    options = parser.parse_args()
    seed = options.seed
    cases = {
        "perfect maze, 1001 x 1001": grids.perfect(1001, seed),
        "perfect maze, 4001 x 4001": grids.perfect(4001, seed),
        "maze with loops, 2001 x 2001": grids.with_loops(2001, seed),
        "30% random walls, 2048 x 2048": grids.scattered(2048, 0.3, seed),
        "empty, 2048 x 2048": np.zeros((2048, 2048), bool),
        **{name: grids.movingai(options.maps / name) for name in ("32room_000.map", "brc202d.map")},
    }
    heading("grid", "fastest peer", "its time", "mazekit", "ratio", "bytes a cell")
    ratios = [race(name, walls, options.skip) for name, walls in cases.items()]
    row("**geometric mean**", "", "", "", f"**{geometric_mean(ratios):.1f}x**", "")
    race("perfect maze, 101 x 101", grids.perfect(101, seed), options.skip)

    numpy, _ = best(process("-c", "import numpy"), seconds=3)
    command, report = best(process("-m", "mazekit", "solve", "sample:mouse"), seconds=3)
    assert b"40 moves" in report
    print(f"\n`mazekit solve sample:mouse`: {duration(command)}, {command / numpy:.2f} times `import numpy`")


if __name__ == "__main__":
    main()
