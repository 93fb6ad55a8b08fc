"""One four-way route between far corners, against five compiled libraries."""

import tracemalloc
from concurrent.futures import ProcessPoolExecutor
from statistics import geometric_mean

import dijkstra3d
import grids
import nano_astar
import numpy as np
import pyastar2d
import tcod.path
from timing import best, duration, heading, keep_freed_memory, process, row
from w9_pathfinding import envs, pf

import mazekit
from mazekit.kernels import workspace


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


def race(name, walls):
    start, goal = grids.far_corners(walls)
    ours, path = best(lambda: mazekit.solve(mazekit.Maze(walls, start, goal)).path)
    moves = grids.assert_route(walls, path, start, goal)
    times = {}
    for peer, query in peers(walls, start, goal).items():
        times[peer], theirs = best(query, 0.2, 1)
        theirs = theirs if tuple(theirs[0]) == start else theirs[::-1]
        assert grids.assert_route(walls, theirs, start, goal) >= moves, peer
        assert len(theirs) == len(path) or peer == "tcod", peer  # tcod's A* may miss the shortest
    maze = mazekit.Maze(walls, start, goal)
    workspace.shared.clear()  # or the memory would be there already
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


def race_afresh(name, walls):
    """`race` in a new process. After other races, nano-astar can take twice as long."""
    with ProcessPoolExecutor(1, initializer=keep_freed_memory, max_tasks_per_child=1) as pool:
        return pool.submit(race, name, walls).result()


def race_small(count):
    """Many small mazes, each met once, as in a data set."""
    mazes = np.array([mazekit.generate(8, 8, seed=seed).walls for seed in range(count)])
    walls, weights = list(mazes), list(np.where(mazes, np.inf, 1).astype(np.float32))
    start, goal = (1, 1), (15, 15)
    theirs, moves = best(lambda: [len(pyastar2d.astar_path(each, start, goal)) - 1 for each in weights])
    alone, found = best(
        lambda: [len(mazekit.solve(mazekit.Maze(each, start, goal)).path) - 1 for each in walls]
    )
    assert moves == found
    times = duration(theirs / count), duration(alone / count)
    row(f"{count:,} mazes of 17 x 17, one by one", "pyastar2d", *times, f"{theirs / alone:.2f}x", "")


def main():
    options = grids.options(__doc__)
    seed = options.seed
    keep_freed_memory()
    cases = {
        "perfect maze, 1001 x 1001": lambda: grids.perfect(1001, seed),
        "perfect maze, 4001 x 4001": lambda: grids.perfect(4001, seed),
        "maze with loops, 2001 x 2001": lambda: grids.with_loops(2001, seed),
        "30% random walls, 2048 x 2048": lambda: grids.scattered(2048, 0.3, seed),
        "empty, 2048 x 2048": lambda: np.zeros((2048, 2048), bool),
        "32room_000.map": lambda: grids.movingai(options.maps / "32room_000.map"),
        "brc202d.map": lambda: grids.movingai(options.maps / "brc202d.map"),
    }
    heading("grid", "fastest peer", "its time", "mazekit", "ratio", "bytes a cell")
    ratios = [race_afresh(name, walls()) for name, walls in cases.items() if options.only(name)]
    if ratios:
        row("**geometric mean**", "", "", "", f"**{geometric_mean(ratios):.1f}x**", "")
    for side in 101, 9:
        if options.only(small := f"perfect maze, {side} x {side}"):
            race_afresh(small, grids.perfect(side, seed))

    if options.only("17 x 17"):
        race_small(20_000)
    if options.only("the command"):
        numpy, _ = best(process("-c", "import numpy"), seconds=3)
        command, report = best(process("-m", "mazekit", "solve", "sample:mouse"), seconds=3)
        assert b"40 moves" in report
        print(
            f"\n`mazekit solve sample:mouse`: {duration(command)}, {command / numpy:.2f} times `import numpy`"
        )


if __name__ == "__main__":
    main()
