"""The exported page, opened from disk in Chromium, against `Replay`."""

import io

import numpy as np
import pytest
from browsing import Chromium, looks, pixel, settle
from PIL import Image
from playwright.sync_api import expect

import mazekit
from mazekit.drawing.replay import Replay
from mazekit.generation.recipe import Recipe
from mazekit.layouts.signs import stairs_in
from mazekit.model.cells import floor_cells
from mazekit.viewers import webpage
from mazekit.viewers.board import STATE_NAMES

pytestmark = [pytest.mark.needs("chromium"), pytest.mark.slow]


@pytest.fixture(scope="module")
def chromium():
    with Chromium() as browser:
        yield browser


@pytest.fixture
def show(chromium, tmp_path):
    """Open some HTML from a file. It may not raise, or load anything."""
    page, path = chromium.page(), tmp_path / "page.html"

    def opened(html, ready=".pane"):
        path.write_text(html, "utf-8")
        page.goto(path.as_uri())
        page.wait_for_selector(ready)
        settle(page)
        return page

    yield opened
    page.context.close()
    assert page.faults == []
    assert {url for url in page.requests_made if not url.startswith("data:")} == {path.as_uri()}


def traced(maze, *algorithms):
    return {name: mazekit.solve(maze, name, trace=True).trace for name in algorithms}


@pytest.mark.parametrize(
    ("maze", "algorithm"),
    [
        (lambda: mazekit.read("sample:mouse"), "dfs"),
        (lambda: mazekit.generate(7, 9, seed=1, braid=0.5), "astar"),
        (lambda: mazekit.generate(6, 6, seed=1, layout="hex"), "tremaux"),
        (lambda: mazekit.generate(4, 6, seed=1, layout="round"), "bfs"),
    ],
)
def test_any_jump_paints_what_a_replay_has(show, maze, algorithm):
    maze = maze()
    traces, geometry, rooms = traced(maze, algorithm), maze.layout.geometry, floor_cells(maze)
    page, replay = show(webpage.page(traces)), Replay(traces[algorithm])
    beside_marks = geometry.centres(rooms) + 0.19
    for time in replay.end, 3, replay.end // 2, replay.end // 2 - 1, 0:
        page.fill("[type=range]", str(time))
        settle(page)
        replay.seek(time)
        expected = [STATE_NAMES[state].replace("mouse", "route") for state in replay.states[rooms]]
        assert looks(page.locator(".surface"), geometry.size, beside_marks) == expected


@pytest.mark.parametrize(("shape", "layout"), [((5, 7), "hex"), ((3, 4, 5), "square"), ((2, 4, 5), "hex")])
def test_a_map_of_tiles_shows_its_walls(show, shape, layout):
    walls = np.random.default_rng(1).random(shape) < 0.3
    start, *_, goal = np.argwhere(~walls)
    maze = mazekit.Maze(walls, start, goal, layout=layout)
    page, geometry = show(webpage.page(traced(maze, "bfs"))), maze.layout.geometry
    seen = looks(page.locator(".surface"), geometry.size, geometry.centres(maze.layout.rooms()) + 0.25)
    assert [look == "wall" for look in seen] == walls.reshape(-1).tolist()


def test_the_controls_and_keys_wherever_the_focus_is(show):
    traces = traced(mazekit.read("sample:mouse"), "dfs")
    steps = len(traces["dfs"])
    page = show(webpage.page(traces, speed=0.01))
    assert page.title() == "mouse.txt: Depth-first"
    expect(page.locator(".key li")).to_have_text(["Start", "Goal", "Mouse", "Its trail", "Dead end", "Route"])
    page.keyboard.press("Space")
    expect(page.get_by_role("button", name="Play")).to_be_visible()
    page.get_by_role("button", name="Step forward").click()
    page.keyboard.press("ArrowRight")
    page.get_by_role("slider").press("ArrowRight")
    expect(page.get_by_role("slider")).to_have_attribute("aria-valuetext", f"Step 3 of {steps}")
    page.keyboard.press("End")
    expect(page.locator(".ending")).to_have_text("Hooray! The goal is reached.")
    page.get_by_role("button", name="Restart").click()
    expect(page.locator(".time")).to_have_text(f"Step 0 of {steps}")


def test_it_plays_to_the_end_by_itself(show):
    page = show(webpage.page(traced(mazekit.read("sample:mouse-blocked"), "bfs", "dfs"), speed=1000))
    expect(page.locator(".ending")).to_have_text(["Alas, there is no route."] * 2)


def test_a_small_maze_fills_the_screen_and_a_large_one_shows_its_ends(show):
    page = show(webpage.page(traced(mazekit.parse("S.#\n#.E"), "bfs")))
    assert page.locator(".surface .pin.start").bounding_box()["width"] > 150
    page = show(webpage.page(traced(mazekit.generate(300, 300, seed=1), "bfs")))
    stage = page.locator(".surface").bounding_box()
    for end in "start", "goal":
        pin = page.locator(f".surface .pin.{end}").bounding_box()
        assert pin["width"] >= 18 and stage["y"] <= pin["y"] <= stage["y"] + stage["height"] - pin["height"]


def test_counts_too_small_to_read_get_a_notice_until_they_are_not(show):
    page = show(webpage.page(traced(mazekit.generate(120, 120, seed=1), "dfs"), counts=True))
    expect(page.locator(".notice")).to_be_visible()
    for _ in range(3):
        page.keyboard.press("+")
    expect(page.locator(".notice")).to_be_hidden()


def test_a_maze_being_carved_loses_its_walls(show):
    page = show(webpage.page({"": Recipe(5, 5, layout="hex").trace(1)}))
    ink = """canvas => canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height).data
        .filter((value, at) => at % 4 === 3 && value).length"""
    inked = []
    for key in "Home", "End":
        page.keyboard.press(key)
        settle(page)
        inked.append(page.locator("canvas").nth(1).evaluate(ink))
    assert np.divide(*inked) == pytest.approx(94 / 70, abs=0.1)  # of 94 walls, a tree of 25 rooms opens 24


def test_a_route_leaves_the_signs_of_stairs_clear(show):
    maze = mazekit.generate(3, 3, seed=4, floors=2)
    page, path = show(webpage.page(traced(maze, "bfs"))), mazekit.solve(maze).path
    page.keyboard.press("End")
    settle(page)
    surface, geometry = page.locator(".surface"), maze.layout.geometry
    page.locator(".cells").evaluate("canvas => canvas.remove()")  # the trail has crumbs of the same blue
    seen = Image.open(io.BytesIO(page.screenshot())).convert("RGB")
    for room in path[1:-1]:
        red, _, blue = seen.getpixel(
            pixel(surface, geometry.size, *geometry.centres(maze.layout.cells(room))[0])
        )
        has_stairs = stairs_in(maze.layout, maze.grid, maze.layout.cells(room)).any()
        assert (blue > red + 100) != has_stairs


def test_in_a_frame_a_wrong_route_shows_its_fault_and_text_stays_text(show):
    maze, name = mazekit.parse("S.#\n#.E"), "</script><b>$title</b>"
    trace = mazekit.check(maze, "RR").trace(maze)
    frame = show(webpage.embed({name: trace}, title=name), "iframe").frame_locator("iframe")
    expect(frame.locator("h1")).to_have_text(f"{name}: {name}")
    expect(frame.locator(".ending")).to_have_text(trace.status)
    expect(frame.locator(".key")).to_contain_text("Fault")
    assert frame.locator("b").count() == 0


def test_in_a_race_the_mazes_get_the_space_and_no_description_is_cut(show):
    page = show(webpage.page(traced(mazekit.generate(9, 9, seed=1), "bfs", "dfs", "astar", "greedy")))
    for width, height in (375, 553), (1280, 800), (900, 700):
        page.set_viewport_size({"width": width, "height": height})
        settle(page)
        for pane in page.locator(".pane").all():
            assert pane.locator(".surface").bounding_box()["height"] > 0.6 * pane.bounding_box()["height"]
            assert pane.locator(".about").evaluate("about => about.scrollHeight <= about.clientHeight")
