"""What a user does on the studio's pages, and the files that the tests give it."""

import io

import numpy as np
from browsing import pixel, settle
from PIL import Image, ImageDraw
from playwright.sync_api import expect

ROOM = "#######\n#S....#\n#.....#\n#....E#\n#######\n"
SIZE = 7, 5
PITCH, BORDER = 60, 90  # pixels in a picture, from room to room and round the maze


def choose(page, data, name="room.txt"):
    data = data.encode() if isinstance(data, str) else data
    page.set_input_files("#file", {"name": name, "mimeType": "application/octet-stream", "buffer": data})


def begin(page, data=ROOM, name="room.txt"):
    choose(page, data, name)
    expect(page.locator("#name")).to_have_text(name)
    expect(page.locator("#edit-screen")).to_be_visible()
    settle(page)
    return page.locator("#edit-board .surface")


def drag(page, surface, size, *points):
    page.mouse.move(*pixel(surface, size, *points[0]))
    page.mouse.down()
    for point in points[1:]:
        page.mouse.move(*pixel(surface, size, *point), steps=3)
    page.mouse.up()
    settle(page)


def press(page, keys):
    for key in keys.split():
        page.keyboard.press(key)
    settle(page)


def download(page, selector):
    with page.expect_download() as arrival:
        page.click(selector)
    return arrival.value.path().read_bytes()


def as_json(maze, tmp_path):
    maze.save(tmp_path / "maze.json")
    return (tmp_path / "maze.json").read_bytes()


def picture_of(maze, format="JPEG"):
    """A square maze as it is printed, with nothing to mark its ends. A PNG is pure black on white."""
    paper, ink = ("white", "black") if format == "PNG" else ((235, 225, 200), (40, 40, 60))
    picture = Image.new("RGB", picture_size(maze), paper)
    for row, col in np.argwhere(maze.walls).tolist():
        x, y = BORDER + PITCH // 2 * col, BORDER + PITCH // 2 * row
        wide, high = (PITCH // 2 if along % 2 else 3 for along in (col, row))
        ImageDraw.Draw(picture).rectangle((x - wide, y - high, x + wide, y + high), ink)
    picture.save(file := io.BytesIO(), format)
    return file.getvalue()


def picture_size(maze):
    return tuple(2 * BORDER + PITCH * rooms for rooms in reversed(maze.shape))


def in_picture(room):
    """The x and y of a room's centre."""
    return tuple(BORDER + PITCH * (along + 0.5) for along in reversed(room))
