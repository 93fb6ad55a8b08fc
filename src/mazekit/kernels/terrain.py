"""A map and a rule of movement, as the fast searches see them. terrain.pxd gives the C types."""

from typing import Any

import cython
import numpy as np

from mazekit.kernels import _states

if cython.compiled:
    from cython.cimports.mazekit.kernels._inputs import Ints, Table
else:
    from mazekit.kernels._inputs import Ints, Table

DOWN = cython.declare(cython.int[8], _states.DOWN)
RIGHT = cython.declare(cython.int[8], _states.RIGHT)
DIAGONAL = cython.declare(cython.double, _states.DIAGONAL)

NO_POSTS = cython.declare(cython.const[cython.int], -1)
SAMPLES = cython.declare(cython.Py_ssize_t, 61)  # of the costs; a prime, which falls in with no pattern
SCATTER = cython.declare(cython.longlong, 2654435761)  # a prime near 2**32 over the golden ratio
NO_BYTES = cython.declare(cython.uchar[::1], np.empty(0, np.uint8).data)
NO_FLOATS = cython.declare(cython.double[::1], np.empty(0).data)

# Looked up once: a small maze is made and solved in about the time of fifty lookups.
ARRAY = cython.declare(object, np.ndarray)
ONE_BYTE = cython.declare(object, (np.dtype(bool), np.dtype(np.uint8)))
BYTE = cython.declare(object, np.dtype(np.uint8))
WORD = cython.declare(object, np.dtype(np.ulonglong))
LITTLE_ENDIAN = cython.declare(cython.bint, np.little_endian)
contiguous = cython.declare(object, np.ascontiguousarray)
empty = cython.declare(object, np.empty)


@cython.freelist(4)
@cython.cclass
class Terrain:
    """The grid and costs of a maze, held ready so that a query converts no array.

    `layout` is a `Layout`, and `moves` a `Moves`. On the square grid a move is one of eight `offsets`.
    On any other layout it is looked up in the layout's table of `steps`.
    """

    def __init__(self, layout: Any, grid: Any, costs: Any, min_cost: float, moves: Any) -> None:
        # Kernels read the typed views, which are constant; `paint` writes through the plain ones.
        self.grid_view: Any = grid.ravel()
        self.grid: Any = self.grid_view if cython.compiled else self.grid_view.data
        self.layout, self.moves, self.square = layout, moves, layout.on_grid
        self.rows, self.cols = layout.floor_shape
        self.stride, self.width, self.size = layout.stride, layout.width, layout.span
        self.posts = NO_POSTS  # or twice the row's parity, plus the column's
        if self.square:
            self.read_grid()
        else:
            self.read_table()
        self.diagonal, self.cuts_corners, self.diagonal_cost = moves
        self.exact_diagonal_cost = DIAGONAL if 1 < self.diagonal_cost < 2 else self.diagonal_cost
        self.set_costs(costs, min_cost)
        self.sample_costs()

        # What others work out for this map, and keep here.
        self.walls: Any = object()  # a token, which changes when they do
        self.graph: Any = None  # a prepared map's subgoals
        self.landmark_count = 0
        self.regions: Any = None  # a prepared map's region for each cell
        self.idle: Any = None  # the workspaces that no query is using
        self.readers: Any = []  # an entry for each of a Router's queries that is under way

    def read_grid(self) -> cython.int:
        self.axes, self.hexagons, self.has_words, self.thin = 2, 0, False, False
        if not cython.compiled:
            self.offsets = [0] * 8
        for heading in range(8):
            self.offsets[heading] = DOWN[heading] * self.width + RIGHT[heading]
        # Most drawn mazes are a lattice: wall wherever the row and the column have a certain parity.
        posts: cython.int
        for posts in (3, 0, 1, 2):
            if self.stride == 2 or self.has_posts(posts >> 1, posts & 1):
                self.posts = posts
                break
        return 0

    def read_table(self) -> cython.int:
        layout = self.layout
        self.steps: Any = layout.steps.ravel().data
        self.gates: Any = layout.gates.data
        self.sides, self.step_mask, self.thin = layout.pitch, layout.step_mask, layout.thin
        self.axes, self.first_cell = len(layout.shape), layout.first_cell
        self.shape, self.strides, self.padded_lengths = [0] * 3, [0] * 3, [0] * 3
        for axis in range(self.axes):
            self.shape[axis], self.strides[axis] = layout.shape[axis], layout.strides[axis]
            self.padded_lengths[axis] = layout.padded_lengths[axis]
        # For hexagons, 1 if the odd lines are shifted and 2 if the even ones are; otherwise 0.
        self.hexagons = 1 + layout.stagger.startswith("even") if layout.stagger else 0
        return 0

    def copy(self) -> Any:
        """The same map, unprepared and free to change. It shares read-only costs until one changes."""
        costs = None if self.plain else np.array(self.cost_view, copy=not self.cost_view.readonly)
        return Terrain(self.layout, self.grid_view.copy(), costs, self.min_cost, self.moves)

    def variant(self, grid: Any, moves: Any) -> Any:
        """The same costs with another rule, or with a grid that has more walls. It copies no array."""
        costs = None if self.plain else np.asarray(self.cost_view)
        other: Terrain = Terrain(self.layout, grid, costs, self.min_cost, moves)
        other.idle = self.idle
        if self.landmark_count and moves == self.moves:  # more walls make no route cheaper
            other.landmarks, other.landmark_count = self.landmarks, self.landmark_count
            other.landmark_unit, other.landmark_error = self.landmark_unit, self.landmark_error
        return other

    def set_costs(self, costs: Any, min_cost: cython.double) -> cython.int:
        """Take costs in bytes or in doubles, or None where every step costs its length."""
        self.min_cost, self.plain = min_cost, costs is None
        self.cost_view: Any = None if self.plain else costs.ravel().data
        self.byte_costs: Any = NO_BYTES
        self.float_costs: Any = NO_FLOATS
        small = not self.plain and costs.itemsize == 1
        if small:
            self.byte_costs = self.cost_view
        elif not self.plain:
            self.float_costs = self.cost_view
        self.whole = (small or self.plain) and self.exact_diagonal_cost != DIAGONAL  # as routes' costs are
        return 0

    def sample_costs(self) -> cython.int:
        """Find a `typical_cost`, which about a third of the floor is below. Only speed depends on it."""
        self.typical_cost, self.edits = self.min_cost, 0  # the edits since then
        if self.plain:
            return 0
        costs = []
        for i in range(SAMPLES):
            # Each row a little lower than the last, and the columns in another order.
            cell: cython.Py_ssize_t = self.cell_at(
                i * self.rows // SAMPLES, i * i % SAMPLES * self.cols // SAMPLES
            )
            if not self.square:
                cell = i * SCATTER % self.size
            if not self.grid[cell]:
                costs.append(self.cell_cost(cell))
        self.typical_cost = sorted(costs)[len(costs) // 3] if costs else self.min_cost
        return 0

    def set_landmarks(self, table: Any, unit: float, error: float) -> None:
        """Keep the cost from each cell to each landmark and back, in units and to within `error`."""
        self.landmarks: Any = table.ravel().data
        self.landmark_count, self.landmark_unit, self.landmark_error = table.shape[1], unit, error

    def unprepare(self) -> cython.void:
        self.graph = self.regions = self.landmarks = None
        self.landmark_count = 0

    def read_words(self) -> cython.int:
        """For the searches that need them, see the grid as `words` of eight cells, the first the lowest."""
        if not self.has_words:
            words = self.grid_view.view(WORD) if LITTLE_ENDIAN else self.grid_view.view(WORD).byteswap()
            self.words: Any = words if cython.compiled else words.data
            self.has_words = True
        return 0

    def has_posts(self, row: cython.int, col: cython.int) -> cython.bint:
        first: cython.Py_ssize_t = row * self.width + col
        while first < self.size:
            wall: cython.uchar = 1
            for i in range(self.width // 2):
                wall &= self.grid[first + 2 * i]
            if not wall:
                return False
            first += 2 * self.width
        return True

    def is_lattice(self) -> bool:
        """Whether every route goes from room to room between posts, at one cost."""
        return bool(self.posts != NO_POSTS and self.plain and not self.cuts_corners)

    def along(self, cell: cython.Py_ssize_t) -> cython.Py_ssize_t:
        """On a lattice, the step from a passage to the room below it or to its right; 0 from a room."""
        if cell // self.width & 1 == self.posts >> 1:
            return self.width
        return cell & 1 == self.posts & 1

    def in_passages(self, cells: Ints) -> cython.Py_ssize_t:
        """How many of these cells of a lattice are in passages."""
        count: cython.Py_ssize_t = 0
        for i in range(len(cells)):
            count += self.along(cells[i]) != 0
        return count

    def cell_at(self, row: cython.Py_ssize_t, col: cython.Py_ssize_t) -> cython.Py_ssize_t:
        if 0 <= row < self.rows and 0 <= col < self.cols:
            return ((row + 1) * self.width + col + 1) * self.stride
        return 0

    def cell(self, position: Any) -> cython.Py_ssize_t:
        """The cell of one position on the map, wall or floor; 0 for anything else."""
        if type(position) is ARRAY and position.shape == (self.axes,):
            position = position.tolist()
        if not self.square:
            return self.cell_in_table(position)
        # The same twice, as Cython unpacks faster what it knows the type of.
        if type(position) is tuple and len(cython.cast(tuple, position)) == 2:
            row, col = cython.cast(tuple, position)
        elif type(position) is list and len(cython.cast(list, position)) == 2:
            row, col = cython.cast(list, position)
        else:
            return 0
        if not (is_whole(row) and is_whole(col)):
            return 0
        if not cython.compiled:
            row, col = int(row), int(col)  # NumPy's would wrap round
        try:
            return self.cell_at(row, col)
        except OverflowError:
            return 0

    def cell_in_table(self, position: Any) -> cython.Py_ssize_t:
        if (type(position) is not tuple and type(position) is not list) or len(position) != self.axes:
            return 0
        cell: cython.Py_ssize_t = self.first_cell
        for axis in range(self.axes):
            index = position[axis]
            if not (is_whole(index) and 0 <= index < self.shape[axis]):
                return 0
            cell += cython.cast(cython.Py_ssize_t, int(index)) * self.strides[axis]
        if self.thin and self.grid[cell]:  # it may be no room at all, as the inner rings are short
            cell = self.layout.cell(tuple(map(int, position)))
        return cell

    def cells(self, positions: Any) -> Any:
        """The cells of one position or several, as an array; None unless each is on the map."""
        found: cython.int[::1]
        i: cython.Py_ssize_t = 0
        cell: cython.Py_ssize_t = self.cell(positions)
        if cell:
            cells = np.empty(1, np.intc)
            cells[0] = cell
            return cells
        kind = type(positions)
        if self.square and kind is ARRAY and positions.shape[1:] == (2,) and positions.dtype.kind in "iu":
            pairs: cython.longlong[:, ::1] = np.array(positions, np.longlong, order="C")
            found = cells = np.empty(len(positions), np.intc)
            for i in range(len(found)):
                found[i] = self.cell_at(pairs[i, 0], pairs[i, 1])
                if not found[i]:
                    return None
            return cells
        if kind is not list and (kind is not tuple or (positions and type(positions[0]) is ARRAY)):
            return None  # a tuple of arrays may be rows and columns
        listed: tuple[Any, ...] = tuple(positions)
        found = cells = np.empty(len(listed), np.intc)
        for i in range(len(found)):
            found[i] = self.cell(listed[i])
            if not found[i]:
                return None
        return cells

    def cell_cost(self, cell: cython.Py_ssize_t) -> cython.double:
        return 1 if self.plain else self.float_costs[cell] if len(self.float_costs) else self.byte_costs[cell]

    def allows(self, cell: cython.Py_ssize_t, heading: cython.int) -> cython.bint:
        """Whether the rule and the walls allow a move from this cell."""
        if self.grid[cell + self.offsets[heading]] or self.grid[cell + self.stride * self.offsets[heading]]:
            return False
        if not heading & 1 or self.cuts_corners:
            return True
        return self.diagonal and not (
            self.grid[cell + self.offsets[heading - 1]] or self.grid[cell + self.offsets[(heading + 1) & 7]]
        )

    def paint(self, cells: list[Any], costs: list[Any]) -> None:
        """Give cells positive costs, or make them wall with inf. The grid must be this terrain's own."""
        for i in range(len(cells)):
            cell: cython.Py_ssize_t = cells[i]
            cost: cython.double = costs[i]
            wall: cython.bint = cost == float("inf")
            if not wall and cost != self.cell_cost(cell):
                self.set_cost(cell, cost)
            self.min_cost = min(self.min_cost, cost)
            if wall != self.grid[cell]:
                self.flip(cell)
        self.edits += len(cells)
        if self.edits > SAMPLES:  # so each edit pays for one sample
            self.sample_costs()

    def note_new_walls(self) -> Any:
        """Drop what was worked out from the walls, as they have changed."""
        self.unprepare()
        self.walls, self.posts = object(), NO_POSTS

    def flip(self, cell: cython.Py_ssize_t) -> cython.int:
        self.grid_view[cell] = 1 - self.grid[cell]
        posts: cython.int = self.posts
        self.note_new_walls()
        if posts != 2 * (cell // self.width & 1) + (cell & 1):
            self.posts = posts
        return 0

    def set_cost(self, cell: cython.Py_ssize_t, cost: cython.double) -> cython.int:
        self.unprepare()
        if self.plain:
            self.set_costs(np.ones(self.size, np.uint8), 1)
        if len(self.byte_costs) and (cost > 255 or cost % 1):
            self.set_costs(np.array(self.cost_view, float), self.min_cost)
        if self.cost_view.readonly:
            self.set_costs(np.array(self.cost_view), self.min_cost)
        self.cost_view[cell] = cost if len(self.float_costs) else cython.cast(cython.int, cost)
        return 0


def padded(walls: Any, shape: Any) -> Any:
    """A new grid of these walls, as 0 for floor and 1 for anything else, inside a border of wall."""
    blocks: Table = contiguous(walls if walls.dtype in ONE_BYTE else walls != 0)
    grid: cython.uchar[:, ::1]
    grid = result = empty(shape, BYTE)
    rows: cython.Py_ssize_t = blocks.shape[0]
    cols: cython.Py_ssize_t = blocks.shape[1]
    for col in range(grid.shape[1]):
        grid[0, col] = grid[rows + 1, col] = 1
    for row in range(rows):
        grid[row + 1, 0] = 1
        for col in range(8):  # a row is whole words, and the border fills the last one
            grid[row + 1, grid.shape[1] - 8 + col] = 1
        for col in range(cols):
            grid[row + 1, col + 1] = blocks[row, col] != 0
    return result


def plain_ends(layout: Any, grid: Any, start: Any, goal: Any) -> cython.bint:
    """Whether both are tuples of two plain ints, on the floor of a square grid, as most ends are."""
    if type(start) is not tuple or type(goal) is not tuple or not layout.on_grid:
        return False
    rows, cols = layout.shape
    width: cython.Py_ssize_t = layout.width
    stride: cython.Py_ssize_t = layout.stride
    end: tuple[Any, ...]
    for end in start, goal:
        if len(end) != 2 or type(end[0]) is not int or type(end[1]) is not int:
            return False
        row, col = end
        if not (0 <= row < rows and 0 <= col < cols):
            return False
        first: cython.Py_ssize_t = row + 1
        if grid.item((first * width + cython.cast(cython.Py_ssize_t, col) + 1) * stride):
            return False
    return True


@cython.cfunc
@cython.inline
def is_whole(number: Any) -> cython.bint:
    return type(number) is int or isinstance(number, np.integer)
