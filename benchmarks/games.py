"""A game's queries, edits and flow fields; hex and 3-D maps; and a robot in a warehouse that changes."""

from functools import partial
from itertools import product
from statistics import geometric_mean

import dijkstra3d
import grids
import numpy as np
import pyastar2d
import tcod.path
from scipy.ndimage import distance_transform_edt
from timing import best, duration, heading, keep_freed_memory, row
from w9_pathfinding.envs import HexGrid
from w9_pathfinding.pf import AStar

import mazekit

QUERIES = 40
SECONDS = 0.05  # for each timing
SHORT = 5, 20  # moves


def maps(seed):
    yield "80 x 50 scattered", np.random.default_rng(seed).random((50, 80)) < 0.2
    yield "128 x 128 dungeon", mazekit.generate(128, 128, "dungeon", seed=seed).walls
    yield "256 x 256 caves", mazekit.generate(256, 256, "caves", seed=seed).walls
    yield "256 x 256 scattered", grids.scattered(256, 0.2, seed)


def ends(maze, short, random):
    """Pairs that are a few moves apart, or over half of the way across the map."""
    pairs = []
    floor = np.argwhere(mazekit.distances(maze, grids.far_corners(maze.walls)[0]) < np.inf)
    for start in random.choice(floor, QUERIES):
        moves = mazekit.distances(maze, start)
        farthest = moves[moves < np.inf].max()
        low, high = SHORT if short else (farthest / 2, farthest)
        goal = random.choice(np.argwhere((moves >= low) & (moves <= high)))
        pairs.append((tuple(start.tolist()), tuple(goal.tolist())))
    return pairs


def path_cost(walls, costs, path, start, goal, king):
    """Check that a path is legal, and give its cost."""
    path = np.asarray(path, int)
    steps = np.abs(np.diff(path, axis=0))
    assert (tuple(path[0]), tuple(path[-1])) == (start, goal) and not walls[tuple(path.T)].any()
    assert ((steps.max(1) if king else steps.sum(1)) == 1).all()
    return int(costs[tuple(path[1:].T)].sum())


def race(name, walls, short, weighted, king, seed):
    random = np.random.default_rng(seed)
    pairs, rule = ends(mazekit.Maze(walls), short, random), "king" if king else False
    costs = random.integers(1, 10 if weighted else 2, walls.shape, np.int8)
    maze = mazekit.Maze(walls, costs=costs if weighted else None)
    router, edited = mazekit.Router(maze, rule), mazekit.Router(maze, rule, prepare=False)
    weights = np.where(walls, np.inf, costs).astype(np.float32)
    libtcod = tcod.path.AStar(costs * ~walls, diagonal=int(king))
    door = tuple(np.argwhere(walls)[0].tolist())  # opened and shut in turn; a peer's edit is taken to be free

    def edit_and_route(start, goal, states=[1, np.inf]):  # noqa: B006
        states.reverse()
        edited.update(door, states[0])
        return edited.route(start, goal).path

    def timed(query, first=False):
        seconds, paths = best(lambda: [query(*pair) for pair in pairs], SECONDS, 2)
        shut = walls.copy()
        shut[door] = False
        paid = [
            path_cost(shut, costs, [pair[0], *path] if first else path, *pair, king)
            for path, pair in zip(paths, pairs, strict=True)
        ]
        return seconds / QUERIES, np.array(paid)

    peers = {
        "tcod": timed(lambda start, goal: libtcod.get_path(*start, *goal), first=True),
        "pyastar2d": timed(
            lambda start, goal: pyastar2d.astar_path(weights, start, goal, allow_diagonal=king)
        ),
    }
    ours = [
        timed(lambda start, goal: router.route(start, goal).path),
        timed(lambda start, goal: mazekit.solve(maze, start=start, goal=goal, diagonal=rule).path),
        timed(edit_and_route),
    ]
    cheapest = peers["pyastar2d"][1]  # tcod's estimate is too high for a king, so it may miss the cheapest
    assert (
        (ours[0][1] == cheapest).all() and (ours[1][1] == cheapest).all() and (ours[2][1] <= cheapest).all()
    )
    fastest = min(peers, key=lambda peer: peers[peer][0])
    ratios = [peers[fastest][0] / seconds for seconds, _ in ours]
    row(
        name,
        fastest,
        duration(peers[fastest][0]),
        duration(ours[0][0]),
        *(f"{ratio:.1f}x" for ratio in ratios),
    )
    return ratios


def race_field(seed):
    random, walls = np.random.default_rng(seed), grids.scattered(256, 0.2, seed)
    costs, goal = random.integers(1, 10, walls.shape, np.int8), grids.far_corners(walls)[0]
    maze, passable = mazekit.Maze(walls, costs=costs), costs * ~walls
    units = random.choice(np.argwhere(mazekit.distances(maze, goal) < np.inf), 200).tolist()

    def libtcod():
        flow = tcod.path.maxarray(walls.shape)
        flow[goal] = 0
        tcod.path.dijkstra2d(flow, passable, 1, None, out=flow)
        return [tcod.path.hillclimb2d(flow, unit, True, False) for unit in units]

    def ours():
        flow = mazekit.field(maze, goal)
        return [flow.path(unit) for unit in units]

    (theirs, expected), (seconds, found) = best(libtcod), best(ours)
    for unit, *paths in zip(units, found, expected, strict=True):
        assert len({path_cost(walls, costs, path, tuple(unit), goal, False) for path in paths}) == 1
    report("a field and 200 paths, costs, 256 x 256", "tcod", theirs, seconds)


def race_hexagons(seed):
    random, side = np.random.default_rng(seed), 200
    for name, share in ("open", 0), ("20% walls", 0.2):
        walls, costs = random.random((side, side)) < share, random.integers(1, 10, (side, side))
        plain, maze = mazekit.Maze(walls, layout="hex"), mazekit.Maze(walls, costs=costs, layout="hex")
        router, peer = mazekit.Router(maze), AStar(HexGrid(np.where(walls, -1, costs).tolist()))
        for length in "long", "short":
            pairs = ends(plain, length == "short", random)
            theirs, ours = time_hexagons(peer, router, pairs, costs)
            report(f"hex `Router`, 200 x 200, costs, {name}, {length}", "w9-pathfinding", theirs, ours)


def time_hexagons(peer, router, pairs, costs):
    swapped = [(start[::-1], goal[::-1]) for start, goal in pairs]  # the peer counts in (x, y)
    theirs, expected = best(lambda: [peer.find_path(*pair) for pair in swapped], SECONDS, 2)
    ours, found = best(lambda: [router.route(*pair).path for pair in pairs], SECONDS, 2)
    for path, peers_path, pair in zip(found, expected, pairs, strict=True):
        steps = np.diff(router.maze.layout.points(path), axis=0)
        assert np.allclose(np.hypot(*steps.T), 1) and (tuple(path[0]), tuple(path[-1])) == pair
        assert costs[tuple(path[1:].T)].sum() == sum(costs[y, x] for x, y in peers_path[1:])
    return theirs / len(pairs), ours / len(pairs)


def race_voxels(seed):
    shape, start, goal = (100, 100, 100), (0, 0, 0), (99, 99, 99)
    costs, walls = np.random.default_rng(seed).integers(1, 10, shape, np.uint8), np.zeros(shape, bool)
    weights = np.asfortranarray(costs)  # the order that the peer works in, so that it copies nothing
    modes = {"plain": {}, "bidirectional": {"bidirectional": True}, "compass": {"compass": True}}
    peers = {
        name: best(partial(dijkstra3d.dijkstra, weights, start, goal, connectivity=6, **mode), 0, 2)
        for name, mode in modes.items()
    }
    seconds, path = best(lambda: mazekit.solve(mazekit.Maze(walls, start, goal, costs)).path)
    assert (np.abs(np.diff(path, axis=0)).sum(axis=1) == 1).all()
    assert (tuple(path[0]), tuple(path[-1])) == (start, goal)
    assert costs[tuple(path[1:].T)].sum() == costs[tuple(peers["plain"][1][1:].T)].sum()
    fastest = min(peers, key=lambda name: peers[name][0])
    report("3-D, 100 a side, costs, with `Maze(...)`", f"dijkstra3d, {fastest}", peers[fastest][0], seconds)


def warehouse(rows, cols):
    """Racks of 1 m by 10 m with aisles of 2 m between them, at 5 cm to a cell."""
    row, col = np.indices((rows, cols))
    walls = (row % 60 >= 40) & (col % 240 >= 40) & (row < rows - 40) & (col < cols - 40)
    walls[[0, -1]] = walls[:, [0, -1]] = True
    return walls


def race_robot(seed, rows, cols):
    """A pallet is put down or taken away, and then the robot asks for a route."""
    random, walls = np.random.default_rng(seed), warehouse(rows, cols)
    # The peer measures to the centre of a wall's cell, and we to its edge. These two block the same cells.
    radius, peers_radius = 0.3, 6.5
    roomy = np.argwhere(distance_transform_edt(~walls) > 12)
    pallet = np.argwhere(np.ones((4, 4)))
    jobs = []
    while len(jobs) < QUERIES:
        place, start, goal = random.choice(roomy, 3)
        if min(np.abs(start - place).max(), np.abs(goal - place).max()) > 12:
            jobs += [
                (place + pallet, cost, tuple(start.tolist()), tuple(goal.tolist())) for cost in (np.inf, 1)
            ]
    router = mazekit.Router(mazekit.Maze(walls, resolution=0.05), radius=radius)

    def peer(cells, cost, start, goal):
        walls[tuple(cells.T)] = cost == np.inf
        weights = np.where(distance_transform_edt(~walls) < peers_radius, np.inf, 1).astype(np.float32)
        return len(pyastar2d.astar_path(weights, start, goal))

    def ours(cells, cost, start, goal):
        router.update(cells, cost)
        return len(router.route(start, goal).path)

    theirs, expected = best(lambda: [peer(*job) for job in jobs], 0, 1)
    seconds, found = best(lambda: [ours(*job) for job in jobs], SECONDS)
    assert found == expected
    name = f"an update and a query with a radius, warehouse of {rows} x {cols}"
    report(name, "SciPy and pyastar2d", theirs / QUERIES, seconds / QUERIES)


def report(work, peer, theirs, ours):
    row(work, peer, duration(theirs), duration(ours), f"{theirs / ours:.1f}x")


def main():
    options = grids.options(__doc__, maps=False)
    keep_freed_memory()
    heading("work", "faster peer", "its time", "`Router`", "ratio", "`solve`", "edit and query")
    ratios = []
    for (place, walls), short, weighted, king in product(maps(options.seed), *[(True, False)] * 3):
        words = "short" if short else "long", "costs" if weighted else "plain", "king" if king else "four-way"
        if options.only(name := ", ".join([place, *words])):
            ratios.append(race(name, walls, short, weighted, king, options.seed))
    for name, summary in [("geometric mean", geometric_mean), ("lowest", min)] if ratios else []:
        row(
            f"**{name}**",
            "",
            "",
            "",
            *(f"**{summary(column):.1f}x**" for column in zip(*ratios, strict=True)),
        )
    heading("work", "peer", "its time", "mazekit", "ratio")
    others = {
        "a field": race_field,
        "hex": race_hexagons,
        "3-D": race_voxels,
        "small warehouse": partial(race_robot, rows=200, cols=300),
        "large warehouse": partial(race_robot, rows=600, cols=1000),
    }
    for name, other in others.items():
        if options.only(name):
            other(options.seed)


if __name__ == "__main__":
    main()
