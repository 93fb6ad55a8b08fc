"""A solution as plain data: the object that `mazekit solve --json` prints."""

from mazekit._util.tables import Row
from mazekit.model.solution import Solution

PLACES = 6  # of a metre: finer than any map, and clear of rounding noise


def as_row(solution: Solution) -> Row:
    """The result's fields, for `tables.json_line`."""
    maze, path = solution.maze, solution.path
    row = {
        "format": maze.source.format if maze.source else None,
        "algorithm": solution.algorithm,
        "shape": maze.shape,
        "start": maze.start,
        "goal": path[-1].tolist() if solution.solved else solution.goals[0],
        "solved": solution.solved,
        "status": solution.status,
        "moves": solution.moves,
        "cost": solution.cost,
        "path": path,
        "visited": solution.visited,
        "open": maze.open,
        "notes": list(maze.source.notes) if maze.source else [],
    }
    if solution.smoothed is not None:
        row |= {"waypoints": solution.waypoints, "length": solution.length}
    if metres := solution.metres:
        row["metres"] = {"length": metres.length, "waypoints": metres.waypoints.round(PLACES).tolist()}
    return row
