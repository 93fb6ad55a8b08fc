"""Each part of the studio, driven in Chromium."""

import base64
import functools
import io
from itertools import pairwise

import numpy as np
import pypdfium2
import pytest
from browsing import PHONE, Running, looks, pixel, settle, studio
from PIL import Image
from playwright.sync_api import expect
from studio_pages import (
    ROOM,
    SIZE,
    as_json,
    begin,
    choose,
    download,
    drag,
    in_picture,
    picture_of,
    picture_size,
    press,
)

import mazekit

pytestmark = [pytest.mark.needs("chromium"), pytest.mark.slow]


def painted(surface):
    """The canvases of the cells and of the walls, over white."""
    addresses = surface.locator("canvas").evaluate_all("all => all.slice(0, 2).map(each => each.toDataURL())")
    layers = [Image.open(io.BytesIO(base64.b64decode(each.partition(",")[2]))) for each in addresses]
    paper = Image.new("RGBA", layers[0].size, "white")
    return np.asarray(functools.reduce(Image.alpha_composite, layers, paper).convert("L"), int)


def test_dropping_pasting_and_samples(visit):
    page = visit()
    send = """([kind, text]) => {
        const transfer = new DataTransfer();
        if (kind === "drop") transfer.items.add(new File([text], "<img src=x onerror=alert(1)>.txt"));
        else transfer.setData("text/plain", text);
        const event = kind === "drop" ? new DragEvent(kind, { dataTransfer: transfer, bubbles: true })
            : new ClipboardEvent(kind, { clipboardData: transfer, bubbles: true });
        document.body.dispatchEvent(event);
    }"""
    page.evaluate(send, ["drop", ROOM])
    expect(page.locator("#name")).to_have_text("<img src=x onerror=alert(1)>.txt")
    expect(page.locator("#result")).to_have_text("6 moves")
    expect(page.locator("#facts")).to_contain_text("5 x 7 cells")
    page.evaluate(send, ["paste", "S..\n##.\nE..\n"])
    expect(page.locator("#name")).to_have_text("Pasted maze")
    page.click("nav >> text=Open")
    expect(page.locator("#entries li")).to_have_count(2)
    page.click("#samples >> text=The mouse")
    expect(page.locator("#result")).to_have_text(f"{mazekit.solve(mazekit.read('sample:mouse')).moves} moves")
    assert page.locator("img[src=x]").count() == 0


def test_only_a_ros_map_comes_as_several_files(visit):
    page = visit()
    yaml = "image: a.pgm\nresolution: 0.5\norigin: [0, 0, 0]\nfree_thresh: 0.2\n"
    texts = {"a.pgm": "P2 3 1 255 254 0 254", "a.yaml": yaml, "a.txt": ROOM, "b.txt": "S.E"}
    files = [{"name": name, "mimeType": "text/plain", "buffer": texts[name].encode()} for name in texts]
    page.set_input_files("#file", files[2:])
    expect(page.locator("#refusal-cause")).to_contain_text("Open one at a time")
    page.set_input_files("#file", files[:2])
    expect(page.locator("#name")).to_have_text("a.yaml")


def test_a_refusal_points_at_its_place(visit):
    page = visit()
    choose(page, "1,1,1,1\n1,0,0,1\n1,0,0\n1,0,0,1\n1,1,1,1\n", "short.csv")
    expect(page.locator("#refusal-cause")).to_contain_text("Line 3")
    expect(page.locator("#refusal .faulty code")).to_have_text("1,0,0")
    page.click("#fix-text")
    page.keyboard.type(",1")
    page.click("#read-pasted")
    expect(page.locator("#facts")).to_contain_text("5 x 4 cells")
    expect(page.locator("#name")).to_have_text("short.csv")


def test_clicks_settle_the_wall_and_the_ends(visit):
    page = visit()
    choose(page, "abab\nbbba\nabab\naaba\n", "letters.txt")
    page.get_by_role("button", name="Wall is “a”").click()
    expect(page.locator("#facts")).to_contain_text("'a'")
    expect(page.locator("#advice")).to_have_text("Click where the maze starts.")
    surface = page.locator("#edit-board .surface")
    settle(page)
    drag(page, surface, (4, 4), (0.5, 1.5))
    expect(page.locator("#advice")).to_have_text("Click where the maze ends.")
    drag(page, surface, (4, 4), (1.5, 2.5))
    expect(page.locator("#result")).to_have_text("2 moves")


def test_a_photo_shows_its_route_over_the_original(visit):
    maze = mazekit.generate(6, 8, seed=3, ends="openings")
    page = visit()
    surface = begin(page, picture_of(maze), "photo.jpg")
    expect(page.locator("#result")).to_have_text("Solved")
    expect(surface.locator("img")).to_be_visible()
    seen = np.asarray(Image.open(io.BytesIO(page.screenshot())).convert("RGB")).astype(int)
    route = mazekit.solve(maze).path.tolist()
    for row, col in np.ndindex(6, 8):
        x, y = map(round, pixel(surface, picture_size(maze), *in_picture((row, col))))
        patch = seen[y - 20 : y + 20, x - 20 : x + 20]
        if [row, col] not in (route[0], route[-1]):
            assert (patch[..., 2] > patch[..., 0] + 100).any() == ([row, col] in route)
    page.click("#download")
    assert Image.open(io.BytesIO(download(page, "#pictures >> text=PNG"))).width >= 650
    (sheet,) = pypdfium2.PdfDocument(download(page, "#pictures >> text=PDF"))
    assert np.asarray(sheet.render().to_pil().convert("L")).mean() > 200
    press(page, "Escape 3")
    expect(page.locator(".pane")).to_have_count(2)


def test_drawing_undoing_and_reloading(visit):
    page = visit()
    surface = begin(page)
    page.click("#tools >> text=Wall", force=True)
    drag(page, surface, SIZE, (3.5, 1.5), (3.5, 3.5))
    expect(page.locator("#result")).to_have_text("No way through")
    assert looks(surface, SIZE, [(3.5, 2.5), (2.5, 2.5)]) == ["wall", "floor"]
    press(page, "p")
    drag(page, surface, SIZE, (3.5, 2.5))
    press(page, "c")
    drag(page, surface, SIZE, (3.5, 2.5))
    expect(page.locator("#figures dd").first).to_have_text("10")
    press(page, "v")
    drag(page, surface, SIZE, (5.5, 3.5), (4.5, 2.5))
    expect(page.locator("#result")).to_have_text("4 moves")

    page.reload()
    expect(page.locator("#result")).to_have_text("4 moves")
    for result in "6 moves", "6 moves", "No way through", "6 moves":  # a drag is one step
        page.click("#undo")
        settle(page)
        expect(page.locator("#result")).to_have_text(result)
    expect(page.locator("#undo")).to_be_disabled()
    press(page, "Control+Shift+z")
    expect(page.locator("#result")).to_have_text("No way through")


@pytest.mark.parametrize("settings", [{"layout": "round"}, {"weave": 1}])
def test_an_edit_repaints_all_that_it_changes(visit, tmp_path, settings):
    maze = mazekit.generate(9, 9, seed=1, **settings)
    page, size = visit(), maze.layout.geometry.size
    surface = begin(page, as_json(maze, tmp_path), "maze.json")
    bare = painted(surface)
    for tool, *points in ("w", (4, 1), (4, 8)), ("p", (1.5, 5.5), (7.5, 5.5)), ("s", (6.5, 2.5)):
        press(page, tool)
        drag(page, surface, size, *points)
    press(page, "v")
    patched = painted(surface)
    page.evaluate("document.dispatchEvent(new Event('theme'))")
    settle(page)
    repainted = painted(surface)
    page.reload()
    expect(surface.locator(".pin.start")).to_be_attached()
    settle(page)
    afresh, seam = painted(surface), 100  # lines that are drawn in other batches have other fringes
    assert (abs(bare - afresh) > seam).sum() > 300
    assert (abs(patched - afresh) > seam).sum() < 10 and (repainted == afresh).all()


def test_two_tabs_do_not_overwrite_each_other(visit):
    page = visit()
    surface = begin(page)
    other = page.context.new_page()
    other.goto(studio().address)
    other.click("#entries >> text=room.txt")
    expect(other.locator("#result")).to_have_text("6 moves")
    press(other, "s ArrowRight Space")
    expect(other.locator("#result")).to_have_text("5 moves")
    press(page, "g")
    drag(page, surface, SIZE, (2.5, 1.5))
    for tab, result in (page, "1 move"), (other, "5 moves"):
        settle(tab)
        tab.reload()
        expect(tab.locator("#result")).to_have_text(result)


def test_editing_by_keyboard_alone(visit):
    page = visit()
    begin(page)
    press(page, "w ArrowRight Space Shift+ArrowDown Shift+ArrowDown")
    expect(page.locator("#result")).to_have_text("No way through")
    press(page, "p Enter")
    expect(page.locator("#result")).to_have_text("6 moves")


def test_a_phone_fits_every_screen_and_draws_by_touch(visit):
    page = visit(viewport=PHONE, has_touch=True, is_mobile=True, color_scheme="dark")
    surface = begin(page)
    page.tap("[value=start]")
    page.touchscreen.tap(*pixel(surface, SIZE, 4.5, 3.5))
    expect(page.locator("#result")).to_have_text("1 move")
    for screen in "Open", "Edit", "Watch", "Make", "Play":
        page.tap(f"nav >> text={screen}")
        settle(page)
        assert page.evaluate("document.documentElement.scrollWidth") == PHONE["width"]
    page.tap("#pad [aria-label=Right]")
    expect(page.locator("#won")).to_contain_text("You took 1 move, and no route is shorter.")


def test_one_finger_draws_and_two_zoom(visit):
    page = visit(viewport=PHONE, has_touch=True, is_mobile=True)
    surface, device = begin(page), page.context.new_cdp_session(page)
    page.tap("[value=wall]")

    def gesture(*moments):
        for kind, points in zip(
            ["Start", *["Move"] * (len(moments) - 1), "End"], [*moments, []], strict=True
        ):
            fingers = [dict(zip("xy", pixel(surface, SIZE, *point), strict=True)) for point in points]
            device.send("Input.dispatchTouchEvent", {"type": f"touch{kind}", "touchPoints": fingers})
        settle(page)

    gesture([(3.5, 1.5)], [(3.5, 3.5)])
    expect(page.locator("#result")).to_have_text("No way through")
    pin = surface.locator(".pin.start")
    before = pin.bounding_box()["width"]
    gesture([(2.5, 2.5), (4.5, 2.5)], [(1.5, 2.5), (5.5, 2.5)])
    assert pin.bounding_box()["width"] == pytest.approx(2 * before, rel=0.05)
    page.tap("#undo")  # the pinch drew nothing, so this takes back the wall
    expect(page.locator("#result")).to_have_text("6 moves")


def test_four_searches_share_a_clock_of_cells_expanded(visit):
    page = visit(reduced_motion="reduce")
    begin(page)
    press(page, "3")
    for name in "Depth-first", "Greedy":
        page.click(f"#searches >> text={name}")
    at_once = "chip => { chip.click(); return document.querySelector('#toasts').textContent }"  # they fade
    assert "Up to 4" in page.locator("#searches >> text=Dijkstra").evaluate(at_once)
    expect(page.locator(".pane h2")).to_have_text(["Breadth-first", "A*", "Depth-first", "Greedy"])
    press(page, "Home" + " ArrowRight" * 8)
    expect(page.locator(".time")).to_have_text("8 of 15 cells expanded")
    endings = page.locator(".ending").all_text_contents()
    assert endings[0] == "" and endings[1].startswith("Hooray")


@pytest.mark.parametrize("settings", [{"layout": "round"}, {"floors": 2, "weave": 0.5}])
def test_the_hints_lead_a_player_to_the_goal(visit, tmp_path, settings):
    maze = mazekit.generate(4, 5, seed=2, **settings)
    page = visit()
    begin(page, as_json(maze, tmp_path), "maze.json")
    press(page, "4")
    expect(page.locator("#play-board .pin.mouse")).to_be_attached()
    press(page, "h")
    expect(page.locator("#hints")).to_have_text("1")
    geometry, cells = maze.layout.geometry, maze.layout.cells(mazekit.solve(maze).path)
    surface = page.locator("#play-board .surface")
    dot = page.locator(".pin.hint").first
    dot.evaluate("dot => dot.getAnimations().forEach(animation => animation.finish())")
    box = dot.bounding_box()
    middle = box["x"] + box["width"] / 2, box["y"] + box["height"] / 2
    assert middle == pytest.approx(pixel(surface, geometry.size, *geometry.centres(cells[1:2])[0]), abs=2)
    for here, there in pairwise(cells):
        side = maze.layout.sides[maze.layout.headings([here], [there])[0]]
        if side in ("U", "D"):
            page.keyboard.press("PageUp" if side == "U" else "PageDown")
        else:
            page.mouse.click(*pixel(surface, geometry.size, *geometry.centres([there])[0]))
    expect(page.locator("#won")).to_contain_text(f"You took {len(cells) - 1} moves, and no route is shorter.")


def test_arrow_keys_walk_and_walls_stop_them(visit):
    page = visit()
    begin(page)
    press(page, "4")
    expect(page.locator("#play-board .pin.mouse")).to_be_attached()
    press(page, "ArrowUp")
    expect(page.locator("#remark")).to_have_text("There is a wall that way.")
    press(page, "ArrowLeft ArrowDown ArrowUp d d d d s s")
    expect(page.locator("#won")).to_contain_text("You took 8 moves, and the shortest route takes 6.")


def test_the_arrows_take_every_passage_of_a_round_maze(visit, tmp_path):
    page = visit()
    begin(page, as_json(mazekit.generate(8, 8, seed=3, layout="round"), tmp_path), "round.json")
    press(page, "4")
    untaken = page.evaluate("""async () => {
        const { walker } = (await import(document.querySelector("script").src)).screens.play;
        return [...walker.graph.cells.keys()].flatMap((room) => {
            const taken = [[1, 0], [0, 1], [-1, 0], [0, -1]].flatMap((arrow) => [1, 2, 3].map(() => {
                walker.room = room;
                const next = walker.towards(arrow);
                if (next >= 0) { walker.enter(next); walker.enter(room); }
                return next;
            }));
            return walker.exits.filter((exit) => !taken.includes(exit.room));
        });
    }""")
    assert untaken == []


def test_a_drag_goes_on_through_a_wrapped_edge(visit, tmp_path):
    ring = mazekit.generate(3, 5, seed=1, wrap=True)
    ring = ring.with_walls(ring.passages).with_walls([((1, 0), (1, 4)), ((1, 0), (1, 1))], wall=False)
    page, geometry = visit(), ring.layout.geometry
    begin(page, as_json(ring.with_ends((1, 4), (1, 1)), tmp_path), "ring.json")
    press(page, "4")
    ((x, y),) = geometry.centres(ring.layout.cells((1, 4)))
    drag(page, page.locator("#play-board .surface"), geometry.size, (x, y), (x + 1.6, y))
    expect(page.locator("#won")).to_contain_text("You took 2 moves")


def test_a_game_and_its_hints_outlast_a_move_and_a_reload(visit):
    page = visit()
    begin(page, "S......E\n.#######\n")
    press(page, "4")
    expect(page.locator("#play-board .pin.mouse")).to_be_attached()
    press(page, "h d d")
    expect(page.locator(".pin.hint")).to_have_count(4)
    page.evaluate(
        "document.querySelector('#again').click(), document.querySelector('#toasts button').click()"
    )
    page.reload()
    expect(page.locator(".score dd:visible")).to_have_text(["2", "1"])
    press(page, "d d d d d")
    expect(page.locator("#won")).to_contain_text("You took 7 moves")
    press(page, "5")
    expect(page.locator("#make-words")).to_contain_text("moves")
    page.click("#play-made")
    expect(page.locator("#play-screen")).to_be_visible()
    expect(page.locator(".score dd:visible")).to_have_text(["0", "0"])


def test_the_named_file_opens_once_and_the_page_says_when_the_server_has_gone(visit, tmp_path):
    (tmp_path / "room.txt").write_text(ROOM)
    with Running("room.txt", "--goal", "1,3", cwd=tmp_path) as own:
        page = visit(own)
        expect(page.locator("#result")).to_have_text("2 moves")
        press(page, "g ArrowDown Space")
        expect(page.locator("#result")).to_have_text("1 move")
        page.reload()
        expect(page.locator("#result")).to_have_text("1 move")
    expect(page.locator("#gone")).to_contain_text("The studio has stopped")
    assert (tmp_path / "room.txt").read_text() == ROOM
