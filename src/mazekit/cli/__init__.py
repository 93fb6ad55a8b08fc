"""The `mazekit` command. Each subcommand is the `command` of the module of its name."""

import errno
import gc
import io
import os
import sys
import warnings
from importlib import import_module

import click

from mazekit._util.signals import exit_on_termination
from mazekit._util.text import printable
from mazekit.errors import MazeError

COMMANDS = [
    "show",
    "solve",
    "watch",
    "play",
    "generate",
    "book",
    "check",
    "run",
    "debug",
    "mark",
    "assignment",
    "stats",
    "convert",
    "studio",
]

SUCCESS, FAILURE, BAD_INPUT, INTERRUPTED, PIPE_CLOSED = 0, 1, 2, 130, 141
WINDOWS = os.name == "nt"


def print_error(message: object) -> None:
    """Tell the user something on standard error."""
    click.echo(f"mazekit: {printable(message)}", err=True)


def explain(error: MazeError) -> str:
    """An error's message, with each parameter called what the running command calls it."""
    context = click.get_current_context().find_root()
    command = cli.get_command(context, context.invoked_subcommand or "") or cli
    flags = {
        str(each.name): max(each.opts, key=len) if isinstance(each, click.Option) else str(each.name).upper()
        for each in command.params
    }
    return error.as_options(flags)


def is_closed_pipe(error: OSError) -> bool:
    """Windows calls a write to a closed pipe an invalid argument."""
    return isinstance(error, BrokenPipeError) or (
        WINDOWS and error.errno == errno.EINVAL and not error.filename
    )


class Commands(click.Group):
    """Loads only the subcommand that runs, and turns its end into an exit status."""

    def list_commands(self, ctx: click.Context) -> list[str]:
        return COMMANDS

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        return import_module(f"mazekit.cli.{cmd_name}").command if cmd_name in COMMANDS else None

    def invoke(self, ctx: click.Context) -> None:
        try:
            status = super().invoke(ctx) or SUCCESS
            sys.stdout.flush()
        except (KeyboardInterrupt, click.Abort):
            status = INTERRUPTED
        except MazeError as error:
            print_error(explain(error))
            status = BAD_INPUT
        except MemoryError:
            print_error("this machine ran out of memory: try a smaller maze")
            status = BAD_INPUT
        except OSError as error:
            # Whatever is still buffered would fail again at exit, and loudly.
            os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
            status = PIPE_CLOSED if is_closed_pipe(error) else BAD_INPUT
            if status == BAD_INPUT:
                print_error(f"{error.filename or 'output'}: {error.strerror or error}: choose another place")
        ctx.exit(status)


def show_version(ctx: click.Context, _: click.Parameter, wanted: bool) -> None:
    if wanted:
        from mazekit import __version__
        from mazekit.kernels import compiled

        click.echo(f"mazekit {__version__}, kernels {'compiled' if compiled() else 'not compiled'}")
        ctx.exit()


@click.group(cls=Commands, context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100})
@click.option(
    "--version",
    is_flag=True,
    is_eager=True,
    expose_value=False,
    callback=show_version,
    help="Show the version.",
)
def cli() -> None:
    """Read, solve, watch, make and mark mazes.

    \b
    Examples:
      mazekit solve sample:mouse
      mazekit watch maze.txt
      mazekit solve maze.jpg -o solved.png
    """


def prepare_output() -> None:
    """Make standard output take every character, and every byte."""
    if sys.platform == "win32":
        import colorama

        colorama.just_fix_windows_console()  # the old console must be asked for colours
    if not isinstance(sys.stdout, io.TextIOWrapper):
        return
    if isinstance(sys.stdout.buffer, io.RawIOBase):
        # Under PYTHONUNBUFFERED a short write drops the rest in silence. A buffer writes all, or raises.
        buffer = io.BufferedWriter(sys.stdout.buffer)
        sys.stdout = io.TextIOWrapper(buffer, sys.stdout.encoding, line_buffering=True)
    sys.stdout.reconfigure(errors="replace")  # a console that lacks a character gets a stand-in


def main() -> None:
    # NumPy's BLAS starts a thread for each core on import, and mazes need none of them.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    prepare_output()
    warnings.showwarning = lambda message, *_, **__: print_error(message)
    exit_on_termination()
    # Imports make many objects that last to the end. Searching them for cycles is a tenth of a short run.
    gc.set_threshold(100_000)
    try:
        cli(prog_name="mazekit", windows_expand_args=False)  # `Command` knows which words are file names
    finally:
        gc.freeze()
