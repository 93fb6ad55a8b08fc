"""How much the studio takes on. The command and the library take far more."""

from mazekit.model.maze import Maze
from mazekit.viewers import webpage

MAX_BYTES = 50_000_000  # of the files that are opened together
MAX_PIXELS = 64_000_000  # of a photo, which is searched in coarser cells
MAX_CELLS = 4_100_000  # a little over 2001 x 2001, or 1001 x 1001 rooms
MAX_ROOMS = webpage.MAX_ROOMS  # of any other layout
MAX_SIDE = 1001  # rows or columns of a maze that is made here
MAX_IN_BOOK = 200  # mazes
MAX_ACROSS = 200  # rooms, in a book: on any of its papers, more would be under a millimetre each
MAX_TEXT = 5000  # characters in a field
MAX_SECONDS = 60  # for one job


def checked(maze: Maze) -> Maze:
    webpage.check_fit(maze, MAX_CELLS, "the studio", "use the mazekit command for it")
    return maze
