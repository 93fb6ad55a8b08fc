"""The studio's main paths in Firefox. Playwright drives only its own build, so this uses Mozilla's driver."""

import shutil
import socket

import pypdfium2
import pytest
from browsing import PATIENCE, studio
from marionette_driver import Wait
from marionette_driver.marionette import Marionette
from studio_pages import ROOM, SIZE, picture_of

import mazekit

pytestmark = [pytest.mark.needs("firefox-esr"), pytest.mark.slow]

WATCH_FOR_FAULTS = """window.faults = [];
    addEventListener("error", (event) => faults.push(event.message));
    addEventListener("unhandledrejection", (event) => faults.push(String(event.reason)));"""


class Firefox:
    def __init__(self, driver, folder):
        self.driver, self.folder = driver, folder

    def run(self, script):
        return self.driver.execute_script(script, sandbox=None)

    def until(self, condition):
        return Wait(self.driver, PATIENCE, interval=0.05).until(lambda _: condition())

    def find(self, selector):
        """An element, once the page is idle."""
        self.until(lambda: self.run("return !!document.querySelector('body:not(.busy) [aria-current]')"))
        return self.driver.find_element("css selector", selector)

    def expect(self, selector, words):
        self.until(lambda: words in self.find(selector).text)

    def open(self, name, data):
        (self.folder / name).write_bytes(data)
        self.find("#file").send_keys(str(self.folder / name))

    def press(self, keys):
        self.find("body")
        self.driver.actions.sequence("key", "keyboard").send_keys(keys).perform()

    def drag(self, *points):
        """Through points of ROOM, on the Edit screen."""
        surface = self.find("#edit-board .surface")
        scale = min(
            (surface.rect[side] - 24) / size for side, size in zip(("width", "height"), SIZE, strict=True)
        )
        mouse = self.driver.actions.sequence("pointer", "mouse", {"pointerType": "mouse"})
        for number, (x, y) in enumerate(points):
            mouse.pointer_move(int((x - SIZE[0] / 2) * scale), int((y - SIZE[1] / 2) * scale), origin=surface)
            if not number:
                mouse.pointer_down()
        mouse.pointer_up().perform()

    def download(self, selector, name):
        self.find(selector).click()
        path = self.folder / name
        self.until(lambda: path.exists() and path.stat().st_size and not any(self.folder.glob("*.part")))
        return path


@pytest.fixture(scope="module")
def firefox(tmp_path_factory):
    folder, workspace = tmp_path_factory.mktemp("downloads"), tmp_path_factory.mktemp("firefox")
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    prefs = {"browser.download.dir": str(folder), "browser.download.folderList": 2, "pdfjs.disabled": True}
    prefs["browser.download.alwaysOpenPanel"] = False
    driver = Marionette(
        bin=shutil.which("firefox-esr"),
        port=port,
        prefs=prefs,
        headless=True,
        workspace=str(workspace),
        gecko_log=str(workspace),
        startup_timeout=PATIENCE,
    )
    try:
        driver.start_session({"strictFileInteractability": False})
        driver.set_window_rect(width=1280, height=900)
        driver.timeout.implicit = PATIENCE
        driver.navigate(studio().address)
        yield Firefox(driver, folder)
    finally:
        driver.cleanup()


@pytest.fixture(autouse=True)
def no_script_fails(firefox):
    firefox.run(WATCH_FOR_FAULTS)
    yield
    assert firefox.run("return window.faults") == []


def test_edit_reload_watch_play_and_download(firefox):
    firefox.open("room.txt", ROOM.encode())
    firefox.expect("#result", "6 moves")
    firefox.press("w")
    firefox.drag((3.5, 1.5), (3.5, 3.5))
    firefox.expect("#result", "No way through")
    firefox.find("#undo").click()
    firefox.press("v")
    firefox.drag((5.5, 3.5), (4.5, 2.5))
    firefox.expect("#result", "4 moves")
    firefox.driver.refresh()
    firefox.run(WATCH_FOR_FAULTS)
    firefox.expect("#result", "4 moves")
    firefox.press("3")
    firefox.expect(".pane", "4 moves")
    firefox.press("4")
    firefox.find("#play-board .pin.mouse")
    firefox.press("ddds")
    firefox.expect("#won", "You took 4 moves, and no route is shorter.")
    firefox.find("#download").click()
    saved = firefox.download("#formats [value=json]", "room.json")
    assert mazekit.read(saved) == mazekit.parse(ROOM).with_ends(goal=(2, 4))
    firefox.find("#download-dialog header button").click()


def test_a_photo_and_a_file_that_needs_fixing(firefox):
    firefox.open("photo.jpg", picture_of(mazekit.generate(6, 8, seed=3, ends="openings")))
    firefox.expect("#result", "Solved")
    firefox.open("short.csv", b"1,1,1,1\n1,0,0,1\n1,0,0\n1,0,0,1\n1,1,1,1\n")
    firefox.expect("#refusal-cause", "Line 3")
    firefox.find("#fix-text").click()
    firefox.press(",1")
    firefox.find("#read-pasted").click()
    firefox.expect("#facts", "5 x 4 cells")


def test_make_a_maze_and_a_book(firefox):
    firefox.find("nav [href='#make']").click()
    firefox.find("#layouts [value=hex]").click()
    firefox.expect("#make-words", "hex rooms")
    firefox.find("#kind-book").click()
    firefox.find("#design [name=count]").clear()
    firefox.find("#design [name=count]").send_keys("3")
    firefox.expect("#make-words", "Page 1 of 5")
    assert len(pypdfium2.PdfDocument(firefox.download("#download-book", "A Book of Mazes.pdf"))) == 5
