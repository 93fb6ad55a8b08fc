"""`inflate`: costs that keep a route away from the walls where there is room."""

import numpy as np

from mazekit.errors import MazeError, Suggestion
from mazekit.model.cells import given_costs
from mazekit.model.costs import length
from mazekit.model.maze import Maze, check_maze

# The figures of nav2's inflation layer.
INSCRIBED, HIGHEST = 253, 252  # its cost within the robot's radius, and just outside it
REACH, DECAY = 0.55, 10.0  # its defaults, in metres and for each metre
ROUNDING = 1 + 1e-9  # three cells of 0.05 m are within 0.15 m


def inflate(
    maze: Maze, radius: float, reach: float | None = None, decay: float | None = None, multiplier: float = 2
) -> Maze:
    """Make the cells near walls cost more, as the inflation layer of ROS nav2 does.

    A route then keeps to the middle where there is room, and still passes narrow places. The walls do not
    change, so give `solve` or `Router` the same `radius` to rule out the gaps that the robot cannot pass.

    At a distance `d` from the centre of the nearest wall cell, nav2's cost is 253 within the radius, and
    `252 * exp(-decay * (d - radius))` from there out to the reach. The cell's own cost is multiplied by
    `1 + multiplier * cost / 252`. Lengths are in metres if the maze has a scale, and otherwise in cells.

    Parameters
    ----------
    maze : Maze
        A maze of square blocks, flat or 3-D.
    radius : float
        The robot's inscribed radius.
    reach : float, optional
        How far from a wall the cost is raised: nav2's `inflation_radius`. With a scale, the default is 0.55.
    decay : float, optional
        How fast the cost falls: nav2's `cost_scaling_factor`. With a scale, the default is 10.
    multiplier : float
        How much the cost counts against length: nav2's `cost_travel_multiplier`.

    Returns
    -------
    Maze
        A copy with the new costs.

    Raises
    ------
    MazeError
        If a number is negative, or the maze is not made of square blocks.

    Examples
    --------
    >>> corridor = Maze([[1, 0, 0, 0, 0, 0, 1]])
    >>> inflate(corridor, radius=0.5, reach=2, decay=1).costs.round(2).tolist()
    [[inf, 2.21, 1.45, 1.0, 1.45, 2.21, inf]]
    """
    from scipy.ndimage import distance_transform_edt

    check_maze(maze)
    if maze.thin or maze.layout.stagger:
        fix = "use maze.blocks()" if maze.layout.on_grid else "set its costs with with_costs"
        raise MazeError(f"inflate needs square blocks, and this maze has {maze.layout}: {fix}")
    if not maze.resolution and (reach is None or decay is None):
        raise MazeError(
            "the maze has no scale, so the defaults in metres do not apply",
            Suggestion("in cells", reach=..., decay=...),
        )
    radius, multiplier = length(radius, "radius"), length(multiplier, "multiplier")
    reach = length(REACH if reach is None else reach, "reach")
    decay = length(DECAY if decay is None else decay, "decay")
    walls, costs = maze.walls, given_costs(maze)
    if not walls.any():
        return maze
    distance = np.asarray(distance_transform_edt(~walls), float) * (maze.resolution or 1)
    inflation = HIGHEST * np.exp(-decay * np.maximum(distance - radius, 0)) * (distance <= reach * ROUNDING)
    inflation[distance <= radius * ROUNDING] = INSCRIBED
    return maze.replace(costs=(1 if costs is None else costs) * (1 + multiplier * inflation / HIGHEST))
