"""The page that a student gets back. All that came from the student is escaped, and so stays text."""

from __future__ import annotations

import base64
import shlex
from html import escape
from pathlib import Path
from typing import TYPE_CHECKING
from zlib import crc32

from mazekit.drawing import render
from mazekit.drawing.theme import COLOURS, State
from mazekit.runner.program import MAZE, debug_command
from mazekit.viewers.webpage import embed

if TYPE_CHECKING:
    from mazekit.runner.assignment import Assignment
    from mazekit.runner.cases import Case
    from mazekit.runner.report import Report
    from mazekit.runner.result import Run

MAX_PLAYERS = 5  # each is some 50 kB, and after a few the same bug is being shown again
MAX_PLAYED = 5000  # steps
MAX_DRAWN = 40_000  # cells, past which shapes weigh more than pixels
MAX_ATTACHED = 200_000  # bytes of a maze's file
CLOSE_UP = 21  # cells a side, at which one cell is easy to see
RING = 0.03  # of the maze's longer side
COMPILER_SHOWN = 20_000  # characters; the first errors are the ones that matter
KEY = {State.START: "start", State.GOAL: "goal", State.ROUTE: "your route", State.FAULT: "first wrong step"}


def page(report: Report, cases: list[Case], assignment: Assignment) -> bytes:
    """A page that needs nothing beside it."""
    name, total = escape(report.student), len(report.runs)
    parts = [f'<h1>{name}</h1><p class="score"><b>{report.passed} of {total}</b> mazes passed</p>']
    if assignment.points and report.points is not None:
        parts.append(f"<p>That is {report.points:g} of {sum(report.worth):g} points.</p>")
    if report.to_review:
        parts.append(f'<p class="review">{review_remark(report)}</p>')
    if report.problem:
        parts.append(f'<p class="fault">Your program was not run, because {escape(report.problem)}</p>')
        parts.append(_listing("The compiler said", report.compiler[:COMPILER_SHOWN]))
    else:
        parts += [_remarks(report), _table(report.runs), *_failures(report, cases, assignment)]
        parts.append(_listing("The compiler's warnings", report.compiler[:COMPILER_SHOWN]))
    commands = [shlex.join(_brief(words)) for words in report.commands]
    parts.append(_listing("The commands", "\n".join(commands).replace("'{}'", "MAZE")))
    style = Path(__file__).with_name("feedback.css").read_text("utf-8")
    return (
        '<!doctype html><html lang="en"><meta charset="utf-8">'
        '<meta name="viewport" content="width=device-width, initial-scale=1">'
        f"<title>{name}: {report.passed} of {total}</title><style>{style}</style>"
        f"<main>{''.join(parts)}</main></html>"
    ).encode(errors="replace")


def review_remark(report: Report) -> str:
    if not report.to_review:
        return ""
    cause = (
        "Your program may not have been run as you meant"
        if report.doubt
        else "Some answers could not be judged"
    )
    return f"{cause}, so {report.to_review} of these results need a person to look at them."


def _remarks(report: Report) -> str:
    remarks = []
    if report.convention:
        remarks.append(f"Your positions were read as {report.convention}.")
    if any(run.verdict is not None and run.verdict.spot for run in report.runs):
        remarks.append("This page gives positions as (row, column), from 0.")
    if report.typed:
        remarks.append("Your program asked for the maze's file, and its name was typed in.")
    return f"<p>{' '.join(remarks)}</p>"


def _table(runs: list[Run]) -> str:
    rows = []
    for number, run in enumerate(runs):
        name = escape(run.name) if run else f'<a href="#maze-{number}">{escape(run.name)}</a>'
        rows.append(f"<tr><td>{name}<td>{_badge(run)}<td>{escape(run.reason)}<td>{run.seconds:.2f} s")
    return f"<table><tr><th>Maze<th>Outcome<th>Why<th>Time{''.join(rows)}</table>"


def _failures(report: Report, cases: list[Case], assignment: Assignment) -> list[str]:
    sections, players = [], 0
    for number, run in enumerate(report.runs):
        if run:
            continue
        parts = [f'<h2>{escape(run.name)} {_badge(run)}</h2><p class="fault">{escape(run.reason)}</p>']
        parts.append(_figure(run, cases[number].file))
        trace = run.trace()
        if 1 < len(trace.cells) <= MAX_PLAYED and players < MAX_PLAYERS:
            players += 1
            player = embed({"Your route": trace}, title=run.name)
            parts.append(f"<details><summary>Watch your route</summary>{player}</details>")
        parts.append(_listing("The end of your output", run.stdout))
        parts.append(_listing("The end of standard error", run.stderr))
        if not report.raced and run.outcome != "unreadable":
            typed = assignment.stdin or [MAZE] * report.typed
            command = debug_command(run.name, _brief(report.commands[-1]), typed, assignment.maze_file)
            parts.append(_listing("To watch your program's search, download the maze and run", command))
        sections.append(f'<section id="maze-{number}">{"".join(parts)}</section>')
    return sections


def _figure(run: Run, file: Path) -> str:
    """The maze with the fault drawn in, its key, and its file to try again with."""
    scene, name = run.scene(), escape(run.name)
    if run.maze.grid.size <= MAX_DRAWN:
        picture = _address("image/svg+xml", render(scene, ".svg"))
    else:
        picture = _address("image/png", render(scene, ".png"))
    missed = run.verdict is not None and len(run.verdict.missed)
    caption = [
        f'<span><i style="background: #{bytes(COLOURS[state]).hex()}"></i>{meaning}</span>'
        for state, meaning in (KEY | {State.ROUTE: "the route that you missed"} if missed else KEY).items()
        if (scene.states == state).any()
    ]
    if file.stat().st_size <= MAX_ATTACHED:
        address = _address("application/octet-stream", file.read_bytes())
        caption.append(f'<a download="{name}" href="{address}">Download this maze</a>')
    return f"<figure>{_views(run, picture)}<figcaption>{''.join(caption)}</figcaption></figure>"


def _views(run: Run, picture: str) -> str:
    """The picture. In a large grid the fault is ringed, and a second view shows it close up."""
    image, spot = (
        f'<img alt="{escape(run.name)}" src="{picture}">',
        run.verdict is not None and run.verdict.spot,
    )
    if not (spot and run.maze.layout.on_grid and max(run.maze.shape) > CLOSE_UP):
        return image
    rows, cols = run.maze.shape
    row, col = (min(max(at, 0), size - 1) + 0.5 for at, size in zip(spot, run.maze.shape, strict=True))
    top, left = (max(min(at - CLOSE_UP / 2, size - CLOSE_UP), 0) for at, size in ((row, rows), (col, cols)))
    whole, near = f"0 0 {cols} {rows}", f"{left} {top} {CLOSE_UP} {CLOSE_UP}"
    label = f"view-{crc32(run.name.encode(errors='replace')):x}"
    ring = f'<circle cx="{col}" cy="{row}" r="%g"/>'
    drawing = (
        f'<image id="{label}" href="{picture}" width="{cols}" height="{rows}" preserveAspectRatio="none"/>'
    )
    return (
        f'<div class="views"><svg role="img" aria-label="{escape(run.name)}" viewBox="{whole}">'
        f"{drawing}{ring % (max(rows, cols) * RING)}</svg>"
        f'<svg role="img" aria-label="The fault, close up" viewBox="{near}">'
        f'<use href="#{label}"/>{ring % 1.2}</svg></div>'
    )


def _address(kind: str, data: bytes) -> str:
    return f"data:{kind};base64,{base64.b64encode(data).decode()}"


def _badge(run: Run) -> str:
    return f'<span class="badge {run.outcome}">{run.outcome}</span>'


def _listing(title: str, text: str) -> str:
    return f"<h3>{title}</h3><pre>\n{escape(text)}</pre>" if text.strip() else ""


def _brief(words: list[str]) -> list[str]:
    """A command without the teacher's folders."""
    return [Path(words[0]).name if Path(words[0]).is_absolute() else words[0], *words[1:]]
