"""The studio in Chromium: from a click to its new route, frames a second, and jumps in a search.

It needs Playwright and `chromium` on the path. Name some of edits, make, blocks and rooms to run only those.
Without a graphics card every frame is drawn by the processor, so a desktop does better.
"""

import shutil
import statistics
import subprocess
import sys

from playwright.sync_api import sync_playwright
from timing import heading, row

import mazekit
from mazekit.formats.writing import encode

SCREEN = {"width": 1440, "height": 900}
SETUP = """async () => {
    window.studio = await import(document.querySelector("script").src);
    window.frame = () => new Promise(requestAnimationFrame);
    window.drawn = async () => { await frame(); await new Promise(done => setTimeout(done)); };
    window.rate = async (each) => {
        for (let n = 0; n < 20; n++) await frame(); // until the view before has been painted in full
        const began = await frame();
        let now;
        for (let n = 0; n < 60; n++) { each(n); now = await frame(); }
        return 60_000 / (now - began);
    };
}"""
NEXT_EDIT = """() => { window.edit = new Promise(done => addEventListener("pointerdown", ({ timeStamp }) => {
    const changed = async () => { await drawn(); done(performance.now() - timeStamp); };
    studio.editor.addEventListener("change", changed, { once: true });
}, { once: true, capture: true })); }"""
PIXEL = """([x, y]) => {
    const { view, surface } = studio.screens.edit.stage, box = surface.getBoundingClientRect();
    return [box.x + view.left + x * view.scale, box.y + view.top + y * view.scale];
}"""
NEXT_SEED = """async (form) => {
    const idle = async () => { do await drawn(); while (document.body.matches(".busy")); };
    await idle();
    const began = performance.now();
    document.querySelector(`#${form} [name=shuffle]`).click();
    await idle();
    return performance.now() - began;
}"""
MOVES = {
    "pan": "rate(n => camera.lookAt([camera.box[2] * (0.3 + n / 150), camera.y]))",
    "zoom": "rate(n => camera.zoomBy(n < 30 ? 1.12 : 1 / 1.12, stage.view))",
}
JUMPS = """async () => {
    const { player } = studio.screens.watch, last = Math.max(...player.panes.map(pane => pane.playhead.last));
    const times = [];
    for (const share of [1, 0, 0.5, 1, 0.1, 0.9, 0]) {
        await drawn();
        const began = performance.now();
        player.stopAt(Math.round(share * last));
        await drawn();
        times.push(performance.now() - began);
    }
    player.stopAt(last);
    return Math.max(...times);
}"""


def show(page, maze):
    name, layout = str(maze.layout), maze.layout
    data = encode(maze, "json" if not layout.on_grid else "lines" if layout.thin else "grid")
    upload = {"name": name, "mimeType": "text/plain", "buffer": data}
    page.set_input_files("#file", upload)
    page.wait_for_function("name => studio.editor.current.entry.name === name", arg=name)
    page.click("nav >> text=Edit")
    check(page, "#result", maze)


def check(page, selector, maze):
    solution = mazekit.solve(maze)
    expected = f"{solution.moves:,} moves" if solution.solved else "No way through"
    assert expected in page.locator(selector).first.text_content(), expected


def edits(page):
    """Shut a passage or a cell on the route, ten times over."""
    kinds = {"algorithm": "caves"}, {"braid": 1}, {"braid": 1, "layout": "hex"}, {"braid": 1, "weave": 0.3}
    for maze in (mazekit.generate(100, 100, seed=1, **kind) for kind in kinds):
        show(page, maze)
        page.keyboard.press("w")
        times = []
        while len(times) < 10 and (solution := mazekit.solve(maze)).solved:
            step = solution.path[len(solution.path) // 2 :][: 2 if maze.thin else 1]
            here, there = maze.layout.geometry.centres(maze.layout.cells(step))[[0, -1]]
            point = here + 0.45 * (there - here).clip(-1, 1)  # just inside the wall, or the tunnel's mouth
            page.evaluate(NEXT_EDIT)
            page.mouse.click(*page.evaluate(PIXEL, point.tolist()))
            times.append(page.evaluate("edit"))
            maze = maze.with_walls([step] if maze.thin else step)
            check(page, "#result", maze)
        row("an edit", maze.layout, f"{statistics.median(times):.0f} ms, at worst {max(times):.0f}", "50 ms")


def make(page):
    """From a change of the seed to the new preview: of a maze, a book's page with pictures, and its cover."""
    page.click("nav >> text=Make")
    page.locator("#design details").evaluate_all("all => all.forEach((part) => (part.open = true))")

    def measure(form, subject, words):
        times = [page.evaluate(NEXT_SEED, form) for _ in range(7)]
        assert words in page.text_content("#make-words"), words
        row("a preview", subject, f"{statistics.median(times):.0f} ms", "")

    measure("recipe", "16 x 22 rooms", "16 x 22 rooms")
    page.check("#kind-book")
    page.select_option("[name=themes]", "all")
    measure("design", "a page of a book of 24", "Page 2 of 31")
    page.check("[name=cover]")
    measure("design", "its cover", "The cover")


def large(page, maze):
    show(page, maze)
    for name, move in MOVES.items():
        prepare = "const { stage } = studio.screens.edit, { camera } = stage; camera.fit();"
        closer = "camera.zoomBy(3, stage.view);" if name == "pan" else ""
        frames = page.evaluate(f"() => {{ {prepare} {closer} return {move} }}")
        row(name, maze.layout, f"{frames:.0f} frames/s", 60)
    page.click("nav >> text=Watch")
    page.wait_for_function(
        "words => studio.screens.watch.player.playback?.board.words === words", arg=str(maze.layout)
    )
    row("play two searches", maze.layout, f"{page.evaluate('rate(() => {})'):.0f} frames/s", 60)
    row("the longest jump", maze.layout, f"{page.evaluate(JUMPS):.0f} ms", "100 ms")
    check(page, ".pane .figures", maze)


PARTS = {
    "edits": edits,
    "make": make,
    "blocks": lambda page: large(page, mazekit.generate(500, 500, seed=1).blocks()),
    "rooms": lambda page: large(page, mazekit.generate(1001, 1001, seed=1)),
}


def main():
    command = [sys.executable, "-m", "mazekit", "studio", "--port", "0", "--no-browser"]
    with (
        subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server,
        sync_playwright() as playwright,
    ):
        try:
            flags = ["--disable-gpu", "--disable-background-networking"]
            browser = playwright.chromium.launch(executable_path=shutil.which("chromium"), args=flags)
            page = browser.new_page(viewport=SCREEN, bypass_csp=True)
            page.goto(server.stdout.readline().split()[-1])
            page.evaluate(SETUP)
            heading("work", "maze", "measured", "target")
            for part in sys.argv[1:] or PARTS:
                PARTS[part](page)
        finally:
            server.terminate()


if __name__ == "__main__":
    main()
