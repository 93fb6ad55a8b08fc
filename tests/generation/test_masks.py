from hashlib import sha256

import numpy as np
import pytest
from PIL import Image, ImageDraw
from scipy import ndimage

from mazekit import MazeError, generate
from mazekit.generation.alphabet import LETTERS
from mazekit.generation.masks import FIGURES, fitted, mask, silhouette


@pytest.mark.slow
def test_the_built_in_masks_never_change():
    names = [*FIGURES, "word:" + "".join(LETTERS), *(f"word:{letter}" for letter in LETTERS)]
    masks = [mask(name, (23, 600 if len(name) > 9 else 31)) for name in names]
    masks += [silhouette(name, 10, 10) for name in names]
    assert sha256(b"".join(each.tobytes() for each in masks)).hexdigest()[:16] == "2e4d32874521a8cd"


@pytest.mark.parametrize("name", [*FIGURES, *(f"word:{letter}" for letter in LETTERS)])
def test_each_figure_is_in_one_piece(name):
    for side in 16, 21, 40:
        assert ndimage.label(mask(name, (side, side)))[1] == 1


def test_a_word_is_in_one_piece_whatever_its_case_and_accents():
    assert ndimage.label(word := mask("word:Zoë 7", (20, 60)))[1] == 1
    assert (word == mask("WORD:ZOE7", (20, 60))).all()


@pytest.mark.parametrize(
    ("name", "words"), [("hart", "circle, heart"), ("word:Ωμ", "A to Z"), ("word:", "A to Z")]
)
def test_an_unknown_mask_names_those_that_exist(name, words):
    with pytest.raises(MazeError, match=words):
        mask(name, (9, 9))


def test_a_picture_is_shrunk_as_it_was_for_the_released_seeds():
    random, digest = np.random.default_rng(1), sha256()
    for _ in range(200):
        page = np.pad(random.random(random.integers(9, 120, 2)) < 0.5, random.integers(0, 90, (2, 2)))
        digest.update(fitted(page, random.integers(1, 60, 2).tolist()).tobytes())
    assert digest.hexdigest()[:16] == "1b861723ae3b8241"  # as release 0.1.0 gave


def ring(path, width, end=360):
    picture = Image.new("L", (400, 400), 255)
    ImageDraw.Draw(picture).arc((20, 20, 380, 380), 0, end, 0, width)
    picture.save(path)
    return mask(path, (14, 14))


@pytest.mark.parametrize(("width", "end"), [(1, 360), (4, 359), (16, 360)])
def test_a_colouring_book_outline_has_its_inside_filled(tmp_path, width, end):
    assert (ring(tmp_path / "outline.png", width, end) != mask("circle", (14, 14))).sum() <= 8


@pytest.mark.slow
@pytest.mark.parametrize("grain", [0, 0.2])
@pytest.mark.parametrize("corners", [4, 5, 60])
@pytest.mark.parametrize("rooms", [30, 75])
def test_lines_that_hold_a_corridor_are_not_filled(tmp_path, rooms, corners, grain):
    picture, radius = Image.new("L", (600, 600), 255), 300
    for reach, shade in (radius, 0), (radius * (1 - 3 / rooms / np.cos(np.pi / corners)), 255):
        ImageDraw.Draw(picture).regular_polygon((300, 300, reach), corners, 45, shade)
    dark = (np.asarray(picture) == 0) & (np.random.default_rng(1).random((600, 600)) >= grain)
    Image.fromarray(~dark).save(tmp_path / "band.png")
    assert not mask(tmp_path / "band.png", (rooms, rooms))[rooms // 2, rooms // 2]
    assert mask(tmp_path / "band.png", (9, 9))[4, 4]
    assert mask(tmp_path / "band.png", (36, 36), detail=4)[18, 18]


def test_a_thin_line_that_encloses_nothing_is_refused(tmp_path):
    with pytest.raises(MazeError, match="too thin for a corridor"):
        ring(tmp_path / "arc.png", 2, 270)


def test_a_broad_ring_keeps_its_hole(tmp_path):
    band = ring(tmp_path / "ring.png", 70)
    assert band[7, 1] and not band[7, 7]


def test_a_blank_picture_is_refused(tmp_path):
    Image.new("L", (9, 9), 255).save(tmp_path / "blank.png")
    with pytest.raises(MazeError, match="no dark shape"):
        mask(tmp_path / "blank.png", (5, 5))


def test_a_mask_has_no_floors():
    with pytest.raises(MazeError, match="every floor gets the same one"):
        generate(5, 5, floors=2, mask=np.ones((2, 5, 5)))
    with pytest.raises(MazeError, match="rows and columns of one floor"):
        mask("heart", (2, 9, 9))
