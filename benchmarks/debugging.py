"""What the debugger adds to a solver's time and memory, and the page's frame rate with a deep stack."""

import json
import shutil
import sys
import tempfile
from pathlib import Path

import numpy as np
from playwright.sync_api import sync_playwright
from timing import best, duration, heading, peak, process, row

import mazekit

SOLVER = """
import sys
sys.setrecursionlimit(10**6)
grid = [list(line) for line in open(sys.argv[1]).read().split()]
calls = 0

def is_open(row, col):
    return 0 <= row < len(grid) and 0 <= col < len(grid[0]) and grid[row][col] not in "#v"

def search(row, col):
    global calls
    calls += 1
    if not is_open(row, col):
        return False
    if grid[row][col] == "E":
        return True
    grid[row][col] = "v"
    return search(row - 1, col) or search(row, col - 1) or search(row, col + 1) or search(row + 1, col)

search(0, 0)
print("calls:", calls, file=sys.stderr)
"""
# It plays from the deepest stack at one event a frame, and gives the frames that it drew in two seconds.
FRAMES = """async (tick) => {
    const slider = document.querySelector("[type=range]"), began = performance.now();
    let frames = 0;
    for (; performance.now() - began < 2000; frames++) {
        slider.value = tick - frames;
        slider.dispatchEvent(new Event("input"));
        await new Promise(requestAnimationFrame);
    }
    return frames / ((performance.now() - began) / 1000);
}"""


def winding(corridors, length):
    """One corridor that winds from the top left to the bottom."""
    cells = np.full((2 * corridors - 1, length), ".")
    cells[1::2] = "#"
    cells[1::4, -1] = cells[3::4, 0] = "."
    cells[0, 0], cells[-1, length // 2] = "S", "E"
    return "\n".join(map("".join, cells))


with tempfile.TemporaryDirectory() as folder:
    solver, maze, page = (Path(folder, name) for name in ("solver.py", "maze.txt", "page.html"))
    solver.write_text(SOLVER)
    maze.write_text(winding(201, 200))
    command = f"{sys.executable} {solver} {{}}"
    diagnosis = mazekit.debug(maze, command)
    assert diagnosis.calls >= 100_000 and diagnosis.output == f"calls: {diagnosis.calls}"
    assert diagnosis.finding is None

    alone, _ = best(process(solver, maze))
    debugged, printed = best(process("-m", "mazekit", "debug", maze, "--program", command, "--json"))
    assert json.loads(printed)["calls"] == diagnosis.calls
    call = f"import mazekit; diagnosis = mazekit.debug({str(maze)!r}, {command!r})"
    _, recording = peak(call)
    seconds, writing = peak(f"{call}; diagnosis.trace.draw({str(page)!r})")

    events = diagnosis.trace.events
    deepest = max(range(len(events)), key=lambda at: events[at].call.depth) + 1
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"), args=["--disable-gpu"])
        tab = browser.new_page(viewport={"width": 1280, "height": 800})
        tab.goto(page.as_uri())
        tab.wait_for_selector(".frames li")
        rate = tab.evaluate(FRAMES, deepest)
        shown = tab.locator(".frames li").first.get_attribute("data-number")
        assert int(shown) >= 10_000

heading(f"{diagnosis.calls:,} calls, {diagnosis.depth:,} deep", "measured", "allowed")
row("the solver alone", duration(alone), "")
row("what `debug --json` adds, with mazekit's start", duration(debugged - alone), "2 s")
row("mazekit's peak memory", f"{recording:.0f} MB", "200 MB")
row("recording it and writing the page", f"{duration(seconds)}, {writing:.0f} MB", "")
row(f"the page, with a stack {int(shown):,} deep", f"{rate:.0f} frames a second", "60")
