"""The file that was named on the command line. It is read once, before any request is taken."""

from collections.abc import Callable
from dataclasses import replace
from pathlib import Path
from typing import Any

import numpy as np

from mazekit.errors import MazeError
from mazekit.formats.opening import opened
from mazekit.model.maze import Maze
from mazekit.studio import error_messages, jobs, photos, uploads
from mazekit.studio.document import Edits, costs_of
from mazekit.studio.limits import MAX_BYTES


def first_maze(file: str, given: dict[str, Any], load: Callable[[], Maze]) -> dict[str, Any]:
    """What the page would have got, had the file been dropped on it. `load` may read the files beside it."""
    with opened(file) as (stream, path):
        data = stream.read(MAX_BYTES + 1)
        if len(data) > MAX_BYTES:
            raise MazeError(f"the studio takes files of up to {MAX_BYTES:,} bytes: use mazekit solve")
    files: Any = [{"name": Path(file).name if path else "Standard input", "data": data}]
    options: Any = {name: value for name, value in given.items() if name in error_messages.OPTIONS}
    try:
        # A pipe cannot be read twice.
        maze = load() if path and path.is_file() else uploads.read_upload(files, options)
        # Ends and costs from the command line count as edits, which another reading keeps.
        document = uploads.document_of(maze, options | {"start": None, "goal": None})
    except MazeError as error:
        return {"files": files, "options": options, "refusal": error_messages.refusal(error)}
    painted = np.argwhere((costs_of(document.maze) != 1) & ("costs" in given))
    edits = Edits(costs=document.maze.layout.cells(painted), start="start" in given, goal="goal" in given)
    view = jobs.view(replace(document, edits=edits)) | {"photo": photos.photo_of(maze, document)}
    return {"files": files, "options": options, "view": view}
