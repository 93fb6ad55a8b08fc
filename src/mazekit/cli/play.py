"""`mazekit play`."""

from mazekit._util.text import count
from mazekit.cli import FAILURE, SUCCESS, options
from mazekit.cli.options.reading import Reading, reading_options
from mazekit.errors import MazeError
from mazekit.search.solve import solve
from mazekit.viewers import is_live, present
from mazekit.viewers.game import Game


@options.subcommand("play")
@options.file
@options.window
@reading_options(costs=False)
def command(file: str | None, window: bool, reading: Reading) -> int:
    """Walk a maze with the arrow keys.

    \b
    Examples:
      mazekit play sample:sized
      mazekit generate 8 16 | mazekit play
    """
    from mazekit.formats.picture_rooms import playable

    maze = playable(reading.load(options.named_or_asked(file)))
    if not (window or is_live()):
        raise MazeError("play needs a terminal: do not redirect its output, or give --window")
    without_costs = maze.with_costs(None)  # a walk is scored by its moves
    game = Game(maze, lambda here: solve(without_costs, start=here).path)
    present(game, window)
    print(game.status if game.over else f"You stopped after {count(game.moves, 'move')}.")
    return SUCCESS if game.over else FAILURE
