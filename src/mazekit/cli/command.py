"""What every subcommand has: options under headings in its help, and words that are read alike."""

from __future__ import annotations

import os
from collections.abc import Callable
from itertools import pairwise
from typing import Any

import click

Decorator = Callable[[Callable[..., Any]], Callable[..., Any]]

HEADINGS: dict[click.Parameter, str] = {}
DEFAULT_HEADING = "Options"


class OptionalChoice(click.Option):
    """An option that may be followed by one of its choices. Alone, it means the first of them."""

    def with_values(self, words: list[str]) -> list[str]:
        """The command line with that first choice written out, so that no file name is taken for it."""
        assert isinstance(self.type, click.Choice)
        choices = self.type.choices
        return [
            f"{word}={choices[0]}" if word in self.opts and following.lower() not in choices else word
            for word, following in pairwise([*words, ""])
        ]


class Command(click.Command):
    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        for option in self.params:
            if isinstance(option, OptionalChoice):
                args = option.with_values(args)
        return super().parse_args(ctx, self.expanded(args) if os.name == "nt" else args)

    def expanded(self, words: list[str]) -> list[str]:
        """Patterns such as *.txt as file names, as Windows leaves that undone. `--wall *` stays as it is."""
        from glob import glob

        options = (each for each in self.params if isinstance(each, click.Option) and not each.is_flag)
        take_text = {flag for each in options if not isinstance(each.type, click.Path) for flag in each.opts}
        result = []
        for before, word in pairwise(["", *words]):
            names = [] if before in take_text else sorted(glob(word))  # noqa: PTH207
            result += names or [word]
        return result

    def sections(self, ctx: click.Context) -> dict[str, list[tuple[str, str]]]:
        """The flags and the help of each option, by heading."""
        sections: dict[str, list[tuple[str, str]]] = {DEFAULT_HEADING: []}
        for option in self.get_params(ctx):
            if isinstance(option, click.Option) and (record := option.get_help_record(ctx)):
                help = f"{option.help} Required." if option.required else option.help or ""
                sections.setdefault(HEADINGS.get(option, DEFAULT_HEADING), []).append((record[0], help))
        return sections

    def format_options(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        for title, rows in self.sections(ctx).items():
            with formatter.section(title):
                formatter.write_dl(rows)


def subcommand(name: str) -> Callable[[Callable[..., Any]], Command]:
    return click.command(name, cls=Command)


def heading(title: str, count: int | None = None) -> Decorator:
    """Put the options that are declared below under a heading: so many, or all that have none yet."""

    def decorate(function: Any) -> Any:
        for option in function.__click_params__[::-1][:count]:
            HEADINGS.setdefault(option, title)
        return function

    return decorate
