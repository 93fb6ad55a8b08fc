"""`Router`, diagonals, costs and `distances`, against the compiled libraries."""

import tracemalloc
from pathlib import Path
from statistics import geometric_mean
from time import perf_counter

import dijkstra3d
import grids
import nano_astar
import numpy as np
import pyastar2d
import tcod.path
from timing import best, duration, heading, keep_freed_memory, row

import mazekit
from mazekit.kernels import workspace

QUERIES = 400
WIDTHS = 1000, 1500, 2048
# How many times faster than nano-astar SGCH-JPD was, the record holder of the Grid-based Path Planning
# Competition, when both were built and timed on this kind of machine. It could not prepare random512-10-0.
RECORD = {
    "32room_000": 380,
    "Aftershock": 165,
    "Boston_0_512": 135,
    "brc202d": 165,
    "maze512-1-0": 87,
    "maze512-32-0": 840,
}


def kept_bytes(maze, start, goal):
    """What an eight-way `Router` holds for each cell."""
    workspace.shared.clear()  # or a query's memory would be there already
    tracemalloc.start()
    router = mazekit.Router(maze, diagonal=True)
    router.route(start, goal)
    held = tracemalloc.get_traced_memory()[0]
    tracemalloc.stop()
    return held / maze.walls.size


def scenarios(path, count):
    """So many queries, spread evenly through a map's scenarios and shuffled; and their published costs."""
    lines = [line.split() for line in Path(f"{path}.scen").read_text().splitlines()[1:]]
    chosen = np.random.default_rng(0).permutation(np.linspace(0, len(lines) - 1, count, dtype=int))
    queries = [((int(lines[i][5]), int(lines[i][4])), (int(lines[i][7]), int(lines[i][6]))) for i in chosen]
    return queries, [float(lines[i][8]) for i in chosen]


def cold_passes(walls, queries, diagonal, expected):
    """The times to prepare a `Router` and to answer a query that it has not seen: the best of three."""
    maze, times = mazekit.Maze(walls), []
    for _ in range(3):
        build, router = best(lambda: mazekit.Router(maze, diagonal), 0, 1)
        began = perf_counter()
        for start, goal in queries:
            _ = router.route(start, goal).path
        times.append((build, (perf_counter() - began) / len(queries)))
    checked(walls, queries, [router.route(*ends).path for ends in queries], diagonal, expected)
    return np.min(times, axis=0)


def checked(walls, queries, paths, diagonal, expected=None):
    """The length of each route, which must be legal and as long as expected."""
    costs = [
        grids.assert_route(walls, path, *ends, diagonal) for path, ends in zip(paths, queries, strict=True)
    ]
    assert expected is None or np.allclose(costs, expected, rtol=0, atol=0.011)
    return costs


def race_map(name, walls, queries, published=None):
    def each(query, diagonal, expected):
        seconds, paths = best(lambda: [query(*ends) for ends in queries], 0.1, 1)
        return seconds / len(queries), checked(walls, queries, paths, diagonal, expected)

    blocked, weights = walls.astype(np.uint8), np.where(walls, np.inf, 1).astype(np.float32)
    nano, costs = each(lambda start, goal: nano_astar.astar(blocked, start, goal)[0], True, published)
    pyastar, moves = each(lambda start, goal: pyastar2d.astar_path(weights, start, goal), False, None)
    build, eight = cold_passes(walls, queries, True, costs)
    _, four = cold_passes(walls, queries, False, moves)
    once, _ = each(lambda *ends: mazekit.solve(mazekit.Maze(walls, *ends), diagonal=True).path, True, costs)

    ratios = nano / eight, pyastar / four, nano / once
    record = nano / eight / RECORD[name] if name in RECORD else None
    row(
        *(name, duration(nano), duration(eight), *(f"{ratio:.1f}x" for ratio in ratios)),
        f"{record:.2f}x" if record else "",
        duration(build),
        f"{kept_bytes(mazekit.Maze(walls), *queries[-1]):.1f}",
        f"{build / (once - eight):.0f}",
    )
    return *ratios, record


def race_maps(cases):
    heading(
        *("map", "nano-astar", "`Router`", "8-way", "4-way", "one `solve`"),
        *("against the record", "preparing", "bytes a cell", "pays from"),
    )
    columns = [
        list(filter(None, column)) for column in zip(*[race_map(*case) for case in cases], strict=True)
    ]
    means = (f"**{geometric_mean(column):.3g}x**" if column else "" for column in columns)
    row("**geometric mean**", "", "", *means, "", "", "")


def made_maps(seed):
    """Maps of other kinds than the MovingAI ones, each with its number of queries."""
    return {
        "perfect maze, 1401 x 1601": (lambda: mazekit.generate(700, 800, seed=seed).walls, 40),
        "maze with loops, 1001 x 1001": (lambda: grids.with_loops(1001, seed), 60),
        "maze with wide passages, 771 x 771": (
            lambda: grids.perfect(257, seed).repeat(3, 0).repeat(3, 1),
            60,
        ),
        "caves, 600 x 600": (lambda: grids.caves(600, seed), 100),
        "warehouse, 600 x 600": (lambda: grids.warehouse(600), 100),
        "25% random walls, 400 x 400": (lambda: grids.scattered(400, 0.25, seed), 200),
        "caves, 64 x 64": (lambda: grids.caves(64, seed), 200),
    }


def race_costs(name, costs):
    start, goal = (0, 0), (len(costs) - 1,) * 2
    walls, weights, columns = np.zeros(costs.shape, bool), costs.astype(np.float32), np.asfortranarray(costs)
    libtcod = tcod.path.AStar(costs.astype(np.float32), diagonal=0)
    peers = {
        "dijkstra3d": lambda: dijkstra3d.dijkstra(columns, start, goal, connectivity=4),
        "dijkstra3d, both ways": lambda: dijkstra3d.dijkstra(
            columns, start, goal, connectivity=4, bidirectional=True
        ),
        "pyastar2d": lambda: pyastar2d.astar_path(weights, start, goal),
        "tcod": lambda: [start, *libtcod.get_path(*start, *goal)],
    }

    def timed(query):
        seconds, path = best(query, 0.3, 1)
        grids.assert_route(walls, path, start, goal)
        return seconds, costs[tuple(np.asarray(path)[1:].T)].sum(dtype=float)

    ours, cost = timed(lambda: mazekit.solve(mazekit.Maze(walls, start, goal, costs)).path)
    results = {peer: timed(query) for peer, query in peers.items()}
    assert np.isclose(cost, min(theirs for _, theirs in results.values()), rtol=1e-5)
    fastest = min(results, key=results.get)
    row(name, fastest, duration(results[fastest][0]), duration(ours), f"{results[fastest][0] / ours:.1f}x")


def race_distances(walls):
    floor = (~walls).astype(np.int32)

    def libtcod():
        costs = tcod.path.maxarray(walls.shape)
        costs[1, 1] = 0
        return tcod.path.dijkstra2d(costs, floor, 1, None, out=costs)

    theirs, expected = best(libtcod)
    ours, found = best(lambda: mazekit.distances(mazekit.Maze(walls), (1, 1)))
    assert (found[~walls] == expected[~walls]).all()
    row(
        "`distances`, 2001 x 2001 with loops",
        "tcod",
        duration(theirs),
        duration(ours),
        f"{theirs / ours:.1f}x",
    )


def race_growth(shape):
    small, large = mazekit.Maze(shape(316)), mazekit.Maze(shape(1000))
    first, _ = best(lambda: mazekit.Router(small, diagonal=True), 0.2, 2)
    second, router = best(lambda: mazekit.Router(large, diagonal=True), 0.2, 2)
    start, goal = grids.far_corners(large.walls)
    assert np.isclose(router.route(start, goal).cost, mazekit.distances(large, start, True)[goal])
    memory = f"{kept_bytes(large, start, goal):.0f}"
    row(shape.__name__.replace("_", " "), duration(first), duration(second), f"{second / first:.0f}", memory)


def short_query(side):
    """Ten steps round a wall, on an open map."""
    walls = grids.scattered(side, 0.001, 1)
    walls[100:120, 100:120] = False
    walls[109:112, 110] = True
    router = mazekit.Router(mazekit.Maze(walls))
    seconds, found = best(lambda: [router.route((110, 107), (110, 113)) for _ in range(100)], 0.1)
    assert found[0].moves == 10
    return f"{duration(seconds / 100)} on {side} x {side}"


def main():
    options = grids.options(__doc__)
    keep_freed_memory()
    maps = [path for path in sorted(options.maps.glob("*.map")) if path.stat().st_size > 100_000]
    if maps := [path for path in maps if options.only(path.stem)]:
        race_maps((path.stem, grids.movingai(path), *scenarios(path, QUERIES)) for path in maps)
    made = [
        (name, np.array(make()), count)
        for name, (make, count) in made_maps(options.seed).items()
        if options.only(name)
    ]
    if made:
        race_maps((name, walls, grids.random_ends(walls, count, options.seed)) for name, walls, count in made)

    heading("work", "fastest peer", "its time", "mazekit", "ratio")
    for side in WIDTHS:
        random = np.random.default_rng(options.seed)
        if options.only(name := f"whole costs 1 to 9, {side} x {side}"):
            race_costs(name, random.integers(1, 10, (side, side), np.uint8))
        if options.only(name := f"float costs 1 to 9, {side} x {side}"):
            race_costs(name, random.uniform(1, 9, (side, side)).astype(np.float32))
    if options.only("distances"):
        race_distances(grids.with_loops(2001, options.seed))
    if options.only("ten steps"):
        print(f"\nA query of ten steps: {short_query(256)}, {short_query(4096)}")
    if options.only("preparing"):
        heading("preparing", "small", "ten times the cells", "times as long", "bytes a cell")
        for shape in grids.hall_of_posts, grids.round_room:
            race_growth(shape)


if __name__ == "__main__":
    main()
