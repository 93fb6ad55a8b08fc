import io
import struct
import zlib

import numpy as np
import pytest
from PIL import Image
from PIL.PngImagePlugin import PngInfo

from mazekit import MazeError, generate, read, solve
from mazekit.drawing import render

BLOCKS = generate(4, 6, seed=1, ends="bottom-to-top")


@pytest.mark.parametrize("suffix", ["png", "gif", "bmp", "webp", "pgm"])
def test_one_pixel_a_cell(tmp_path, suffix):
    picture = Image.fromarray(~BLOCKS.walls).convert("L")
    picture.save(tmp_path / f"maze.{suffix}", lossless=True)
    assert (
        read(tmp_path / f"maze.{suffix}") == read(picture) == BLOCKS.with_ends(BLOCKS.goals[0], BLOCKS.start)
    )


def test_transparency_and_rotation(tmp_path):
    ink = np.zeros((*BLOCKS.shape, 4), np.uint8)
    ink[..., 3] = 255 * BLOCKS.walls
    exif = Image.Exif()
    exif[0x0112] = 6
    Image.fromarray(ink).rotate(90, expand=True).save(tmp_path / "turned.png", exif=exif)
    assert (read(tmp_path / "turned.png").walls == BLOCKS.walls).all()


@pytest.mark.parametrize(
    ("wall", "floor", "options"),
    [(9000, 60000, {}), (300, 4000, {}), (40, 1000, {}), (9000, 0, {"transparency": 0})],
)
def test_sixteen_bits(tmp_path, wall, floor, options):
    pixels = np.where(BLOCKS.walls, wall, floor).astype(np.uint16)
    Image.fromarray(pixels).save(tmp_path / "deep.png", **options)
    assert (read(tmp_path / "deep.png").walls == BLOCKS.walls).all()


@pytest.mark.parametrize("exif", [b"Exif\0\0nonsense", b"Exif\0\0II*\0\xff\xff\xff\x7f"])
def test_exif_that_does_not_parse(tmp_path, exif):
    Image.fromarray(~BLOCKS.walls).save(tmp_path / "maze.png", exif=exif)
    assert (read(tmp_path / "maze.png").walls == BLOCKS.walls).all()


def test_a_false_size_is_refused_before_decoding(tmp_path):
    Image.new("1", (8, 8)).save(tmp_path / "bomb.png")
    data = bytearray((tmp_path / "bomb.png").read_bytes())
    data[16:24] = struct.pack(">II", 30_000, 30_000)
    data[29:33] = struct.pack(">I", zlib.crc32(data[12:29]))
    (tmp_path / "bomb.png").write_bytes(data)
    with pytest.raises(MazeError, match="too large"):
        read(tmp_path / "bomb.png")
    (tmp_path / "cut.png").write_bytes(data[:20])
    with pytest.raises(MazeError, match="damaged"):
        read(tmp_path / "cut.png")


def test_a_page_of_a_pdf(tmp_path):
    mazes = [generate(5, size, seed=size, ends="openings") for size in (6, 8)]
    first, second = (Image.open(io.BytesIO(render(maze, ".png"))).convert("RGB") for maze in mazes)
    first.save(tmp_path / "two.pdf", save_all=True, append_images=[second])
    assert read(tmp_path / "two.pdf", page=2, rooms=True) == mazes[1]
    with pytest.raises(MazeError, match="has 2 pages: give page="):
        read(tmp_path / "two.pdf")
    with pytest.raises(MazeError, match="no page 3"):
        read(tmp_path / "two.pdf", page=3)
    with pytest.raises(MazeError, match="no page 'cover'"):
        read(tmp_path / "two.pdf", page="cover")


def test_a_drawn_pdf_reads_back(tmp_path):
    maze = generate(7, 9, seed=4, ends="openings")
    maze.draw(tmp_path / "maze.pdf")
    assert solve(read(tmp_path / "maze.pdf", rooms=True)).path.tolist() == solve(maze).path.tolist()


def test_heic(request):
    """The file is this maze's PNG, halved and put through libheif's encoder."""
    assert read(request.path.with_name("maze.heic"), rooms=True) == generate(5, 6, seed=1, ends="openings")


@pytest.mark.parametrize("order", [[3, 1, 0, 2], "RGB"])
def test_a_saved_png_goes_by_colour_and_not_by_index(tmp_path, order):
    from PIL.PngImagePlugin import PngInfo

    BLOCKS.save(tmp_path / "maze.png")
    picture, notes = Image.open(tmp_path / "maze.png"), PngInfo()
    notes.add_text("mazekit", picture.info["mazekit"])
    optimised = picture.convert("RGB") if order == "RGB" else picture.remap_palette(order)
    optimised.save(tmp_path / "optimised.png", pnginfo=notes)
    assert read(tmp_path / "optimised.png") == BLOCKS


def test_a_png_whose_start_is_its_goal_opens_as_release_0_1_0_saved_it(tmp_path):
    picture = Image.fromarray(np.array([[1, 2, 1], [1, 0, 1]], np.uint8))
    picture.putpalette([255, 255, 255, 0, 0, 0, 0, 255, 0, 255, 0, 0])
    (notes := PngInfo()).add_text("mazekit", "one pixel a cell")
    picture.save(tmp_path / "old.png", pnginfo=notes)
    maze = read(tmp_path / "old.png")
    assert (maze.start, maze.goals) == ((0, 1), ((0, 1),))
