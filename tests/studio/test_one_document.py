"""The studio keeps what the user did, and all its screens and downloads agree."""

import random

import pytest
from browsing import settle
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

STUDIO = "await import(document.querySelector('script').src)"


def downloaded_maze(page, tmp_path):
    page.click("#download")
    (tmp_path / "got.json").write_bytes(download(page, "#formats [value=json]"))
    press(page, "Escape")
    return mazekit.read(tmp_path / "got.json")


@pytest.mark.parametrize("format", ["PNG", "JPEG"])
def test_ends_that_are_clicked_on_a_picture_are_kept_when_it_is_read_as_rooms(visit, tmp_path, format):
    maze = mazekit.generate(5, 6, seed=3).with_ends((1, 1), (3, 4))
    page = visit()
    surface = begin(page, picture_of(maze, format), "picture")
    expect(page.locator("#facts")).to_contain_text("not found")
    for end in maze.start, *maze.goals:
        drag(page, surface, picture_size(maze), in_picture(end))
    expect(page.locator("#result")).to_have_text("Solved")
    expect(page.locator("#facts")).not_to_contain_text("not found")
    press(page, "c")
    drag(page, surface, picture_size(maze), in_picture((2, 2)))
    expect(page.locator("#toasts")).to_contain_text("choose “Read it as rooms” first")
    assert downloaded_maze(page, tmp_path) == maze

    page.click("text=Read it as rooms >> nth=0")
    expect(page.locator("#result")).to_have_text(f"{mazekit.solve(maze).moves} moves")
    expect(surface.locator("img")).to_be_hidden()
    assert downloaded_maze(page, tmp_path) == maze
    page.click("#undo")
    expect(surface.locator("img")).to_be_visible()


def test_the_candidate_ends_of_a_picture_are_buttons_on_it(visit):
    maze = mazekit.generate(6, 7, seed=3)
    walls = maze.walls.copy()
    walls[0, 3] = walls[-1, 9] = walls[5, 0] = walls[7, -1] = False
    page = visit()
    begin(page, picture_of(mazekit.Maze(walls, thin=True)), "four gates.jpg")
    buttons = page.locator("#candidates button")
    expect(buttons).to_have_text(["1", "2", "3", "4"])
    page.get_by_role("button", name="1: put the start at").click()
    expect(buttons.first).to_be_hidden()
    page.get_by_role("button", name="3: put the goal at").click()
    expect(page.locator("#result")).to_have_text("Solved")
    expect(buttons).to_have_count(0)


def test_another_wall_keeps_the_ends_and_the_edits(visit, tmp_path):
    page = visit()
    choose(page, "#######\n#S.x..#\n#..x..#\n#..x.E#\n#######\n")
    page.get_by_role("button", name="It is floor").click()
    settle(page)
    surface = page.locator("#edit-board .surface")
    for tool, point in ("g", (4.5, 1.5)), ("w", (1.5, 3.5)), ("c", (2.5, 1.5)):
        press(page, tool)
        drag(page, surface, SIZE, point)
    before = downloaded_maze(page, tmp_path)
    page.get_by_role("button", name="Wall is x").click()
    settle(page)
    assert downloaded_maze(page, tmp_path) == before.with_walls([(1, 3), (2, 3), (3, 3)])
    assert before.goals == ((1, 4),) and before.walls[3, 1] and before.costs[1, 2] == 5


def test_the_readers_notes_show_until_the_user_settles_them(visit):
    page, text = visit(), "#.#####\n#.....#\n#.###.#\n#.....#\n#####.#\n"
    surface, source = begin(page, text), mazekit.parse(text).source
    expect(page.locator("#notes li")).to_have_text(list(source.notes))
    press(page, "s")
    drag(page, surface, SIZE, (2.5, 1.5))
    assert source.end_notes
    expect(page.locator("#notes li")).to_have_text(list(source.with_stated_ends().notes))


def test_undo_stops_at_the_beginning_of_a_maze(visit):
    page = visit()
    begin(page, name="earlier.txt")
    press(page, "s ArrowRight Space")
    begin(page)
    press(page, "s ArrowDown Space Control+z Control+z Control+z")
    expect(page.locator("#toasts")).to_contain_text("nothing to undo")
    expect(page.locator("#name")).to_have_text("room.txt")
    expect(page.locator("#result")).to_have_text("6 moves")

    press(page, "1")
    page.get_by_label("Remove room.txt").dblclick()
    settle(page)
    page.get_by_label("Remove earlier.txt").click()
    for name in "room.txt", "earlier.txt":
        page.get_by_label(f"Undo: bring back {name}").click()
        settle(page)
    page.reload()
    expect(page.locator("#entries li")).to_have_count(2)
    page.click("#entries >> text=earlier.txt")
    expect(page.locator("#result")).to_have_text("5 moves")


def test_a_draft_outlasts_a_stray_click_and_a_reload_and_keeps_its_image(visit):
    page = visit()
    yaml = "image: a.pgm\nresolution: fine\norigin: [0, 0, 0]\nfree_thresh: 0.2\n"
    texts = {"a.pgm": "P2 3 1 255 254 0 254", "a.yaml": yaml}
    files = [{"name": name, "mimeType": "text/plain", "buffer": texts[name].encode()} for name in texts]
    page.set_input_files("#file", files)
    page.click("#fix-text")
    page.fill("#pasted", fixed := yaml.replace("fine", "0.5"))
    page.mouse.click(5, 5)
    page.click("#fix-text")
    expect(page.locator("#pasted")).to_have_value(fixed)
    settle(page)
    page.reload()
    expect(page.locator("#pasted")).to_have_value(fixed)
    page.click("#read-pasted")
    expect(page.locator("#maze-words")).to_have_text("1 x 3 cells")
    press(page, "1")
    expect(page.locator("#entries li")).to_have_count(1)


def test_text_opens_at_its_faulty_line(visit):
    page = visit()
    choose(page, "1,1,1,1\n" + "1,0,0,1\n" * 78 + "1,0,0\n" + "1,0,0,1\n" * 40 + "1,1,1,1\n", "short.csv")
    page.click("#fix-text")
    expect(page.locator("#line-numbers mark")).to_have_text("80")
    expect(page.locator("#line-numbers mark")).to_be_in_viewport()


def test_a_maze_that_release_0_2_0_stored_opens_with_its_history(visit):
    history = [
        "eAGNjz0OwjAMhTsxcQeiiDFDIxSBuEqUwaXhR4qaKnFVVSVnhZuADR0Y8fQ+P/k9+VF9Z5aXdGvlUVijxF6JM4TsnRISoQme9t0QAuEI"
        "IWTCWW4hJZhIyvugJVkZfc/W55QYkKAm0Uzo2TCF4BQzMix5vmuZrNVKaOqzdqeEcY6r+2vEyCaFLKH/1h5+auviSvVarTdPevUNgCFD"
        "cg==",
        "eAGNj80KwjAQhHvy5DsYgsccGkpRfJWQw9bGHwhNaVKk1DyrvonOag8e3dN8O+wM+yi+M8vzcG3lQZhaiZ0SJ/LRWSVkosY77LvRe+CN"
        "vI/AWW5pGGiClPdRS1gxuZ6tzymYEqCEaKbk2Kgz4BhiYljyXNcyGaOV0OgzplKispar+0tIgU2ELKH/1u5/astsc/FarTdPvPoGf2tD"
        "cA==",
    ]
    page = visit()
    page.evaluate(
        """([history, text]) => new Promise((done) => (indexedDB.open("mazekit").onsuccess = ({ target }) => {
            const bytes = (each) => Uint8Array.from(atob(each), (letter) => letter.charCodeAt(0));
            const writing = target.result.transaction(["works", "origins"], "readwrite");
            const work = { id: "old", name: "old.txt", words: "", at: 1, diagonal: true, saved: 1 };
            writing.objectStore("works").put({ ...work, history: history.map(bytes) });
            const files = [{ name: "old.txt", data: new TextEncoder().encode(text) }];
            const reading = { facts: [["Goal", "from its marker"]], notes: [], others: [], symbols: [] };
            writing.objectStore("origins").put({ files, options: {}, reading, photo: null }, "old");
            writing.oncomplete = done;
        }))""",
        [history, ROOM],
    )
    page.reload()
    page.click("#entries >> text=old.txt")
    expect(page.locator("#result")).to_have_text("2 moves")  # to the goal that was moved, diagonally
    expect(page.locator("#facts")).to_contain_text("your choice")
    page.click("#undo")
    expect(page.locator("#result")).to_have_text("4 moves")


def act(page, surface, size, chance):
    """One thing that a user might do on the Edit screen. It must change the document, or say why not."""
    state = f"async () => String(({STUDIO}).editor.current.view.document)"
    before = page.evaluate(state)
    page.evaluate("document.querySelector('#toasts').replaceChildren()")
    action = chance.choice("w p p c c s g t undo undo redo diagonal reread reload".split())
    if action == "reload":
        page.reload()
        expect(page.locator("#result")).not_to_be_empty()
        settle(page)
        assert page.evaluate(state) == before
        return
    if action in ("undo", "redo"):
        press(page, "Control+z" if action == "undo" else "Control+y")
    elif action in ("diagonal", "reread"):
        control = page.locator("#diagonal" if action == "diagonal" else "#other-readings button").first
        if not control.is_visible():
            return
        control.click()
        settle(page)
    else:
        press(page, action)
        points = [[chance.uniform(0, side) for side in size] for _ in range(chance.choice([1, 2]))]
        drag(page, surface, size, *points)
    assert page.evaluate(state) != before or page.text_content("#toasts"), action


def check_agreement(page, tmp_path):
    """Edit, Watch and Play show the route that the library finds in the downloaded file."""
    maze = downloaded_maze(page, tmp_path)
    solution = mazekit.solve(maze, diagonal=page.is_checked("#diagonal"))
    expect(page.locator("#result")).to_contain_text(f"{solution.moves} move" if solution else "No way")
    press(page, "3")
    press(page, "End")
    watched = page.locator(".pane", has_text="A*")
    expect(watched).to_contain_text(f"{solution.moves} move" if solution else "no route", ignore_case=True)
    press(page, "4")
    won, cost = page.evaluate(
        f"async () => {{ const best = ({STUDIO}).screens.play.walker.best(); return [best.won, best.cost] }}"
    )
    assert (won, cost) == (solution.solved, pytest.approx(solution.cost or 0))
    press(page, "2")
    return solution.solved


@pytest.mark.parametrize("seed", [3, 2])
def test_after_a_random_walk_every_screen_and_the_download_agree(visit, tmp_path, seed):
    chance, page = random.Random(seed), visit(reduced_motion="reduce")
    if seed % 2:
        text = "S...........\n..##....#...\n..#.....#...\n......###...\n.##.........\n...........E\n"
        surface, size = begin(page, text), (12, 6)
    else:
        maze = mazekit.generate(4, 5, seed=seed, layout="hex", floors=2, braid=1)
        surface, size = begin(page, as_json(maze, tmp_path), "maze.json"), maze.layout.geometry.size
    solved = []
    for _ in range(3):
        for _ in range(7):
            act(page, surface, size, chance)
        solved.append(check_agreement(page, tmp_path))
    assert any(solved)


def test_play_follows_costs_and_diagonal_steps_and_the_download_says_what_it_lacks(visit, tmp_path):
    page = visit()
    surface = begin(page)
    page.check("#diagonal")
    press(page, "c")
    drag(page, surface, SIZE, (2.5, 2.5))
    assert check_agreement(page, tmp_path)
    expect(page.locator("#download-note")).to_contain_text("diagonal steps")
    press(page, "4")
    press(page, "c c d d")
    expect(page.locator("#won")).to_contain_text(
        "4 moves at a cost of 10.49, and the cheapest route costs 4.83"
    )
