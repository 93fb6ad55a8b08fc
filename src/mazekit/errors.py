"""The one error that bad input raises."""


class MazeError(ValueError):
    """Bad input. The message gives the place, the cause and the cure."""
