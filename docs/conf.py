"""Builds the manual: `uv run sphinx-build -W docs build/manual`."""

import click
from pygments.lexer import RegexLexer, bygroups
from pygments.lexers import TextLexer
from pygments.token import Generic

import mazekit
from mazekit.cli import cli

project, release = "mazekit", mazekit.__version__
extensions = ["myst_parser", "sphinx.ext.autodoc", "sphinx.ext.napoleon"]
myst_heading_anchors = 3
autodoc_member_order = "bysource"
autodoc_preserve_defaults = True
autodoc_typehints = "none"  # the docstrings give each type in a user's terms
default_role = "code"
napoleon_use_ivar = True
napoleon_use_param = napoleon_use_rtype = False
html_theme, html_title = "furo", f"mazekit {release}"
html_show_copyright = False


class ConsoleLexer(RegexLexer):
    """Commands and their output. The usual lexer would take a maze's row of # for a root prompt."""

    tokens = {  # noqa: RUF012
        "root": [(r"([$>] )(.*\n)", bygroups(Generic.Prompt, Generic.Strong)), (r".*\n", Generic.Output)]
    }


def add_commands(app, page, source):
    """End the page cli.md with the help of every command."""
    if page != "cli":
        return
    root = click.Context(cli, info_name="mazekit", terminal_width=84, **cli.context_settings)
    for name in cli.list_commands(root):
        context = click.Context(cli.get_command(root, name), root, name)
        source[0] += f"\n## mazekit {name}\n\n```text\n{context.get_help()}\n```\n"


def setup(app):
    app.add_lexer("console", ConsoleLexer)
    app.add_lexer("maze", TextLexer)
    app.connect("source-read", add_commands)
