"""`mazekit studio`."""

import click

from mazekit.cli import SUCCESS, options
from mazekit.cli.options.reading import Reading, reading_options


@options.subcommand("studio")
@options.file
@click.option("--port", type=click.IntRange(0, 65535), metavar="N", help="Listen on this port; 0 for any.")
@click.option("--no-browser", is_flag=True, help="Only print the address.")
@reading_options()
def command(file: str | None, port: int | None, no_browser: bool, reading: Reading) -> int:
    """Open, edit, watch, play and make mazes in a browser.

    \b
    Examples:
      mazekit studio
      mazekit studio photo.jpg
    """
    import threading
    import webbrowser

    from mazekit.studio.server import Studio
    from mazekit.studio.startup_file import first_maze

    given = {name: value for name, value in vars(reading).items() if value}
    studio = Studio(port, first_maze(file, given, lambda: reading.load(file, ends=False)) if file else None)
    print(f"mazekit studio is at {studio.address}\nPress Ctrl-C to stop it.", flush=True)
    if not no_browser:  # some browsers return only when they are closed
        threading.Thread(target=webbrowser.open, args=[studio.address], daemon=True).start()
    studio.serve()
    return SUCCESS
