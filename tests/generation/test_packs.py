import zlib
from contextlib import suppress

import numpy as np
import pytest

from mazekit import MazeError, generate, pack, read, solve


def walls_of(mazes):
    return [maze.walls.tobytes() for maze in mazes]


def test_unique_keeps_the_first_of_each():
    first_of_each = list(dict.fromkeys(walls_of(pack(3, 3, 2000, seed=4, algorithm="wilson"))))
    assert len(first_of_each) == 192  # the spanning trees of a 3 x 3 grid
    assert walls_of(pack(3, 3, 192, seed=4, algorithm="wilson", unique=True)) == first_of_each
    with pytest.raises(MazeError, match="only 192 different"):
        list(pack(3, 3, 193, seed=4, algorithm="wilson", unique=True))


def test_unique_holds_after_cutting():
    mazes = list(pack(3, 3, 120, seed=1, algorithm="wilson", unique=True, unsolvable_share=0.5))
    assert len(set(walls_of(mazes))) == 120 and sum(solve(maze).solved for maze in mazes) == 60


@pytest.mark.slow
def test_a_unique_data_set_gives_its_seeds(tmp_path):
    for workers in 1, 2:
        pack(4, 4, 1200, seed=2, unique=True, algorithm="prim").save(
            tmp_path / f"{workers}.npz", workers=workers
        )
    assert (tmp_path / "1.npz").read_bytes() == (tmp_path / "2.npz").read_bytes()
    with np.load(tmp_path / "1.npz") as data:
        assert len(np.unique(data["walls"], axis=0)) == 1200
        assert np.array_equal(generate(4, 4, "prim", data["seeds"][-1]).walls, data["walls"][-1])


@pytest.mark.parametrize(
    ("options", "checksum"),
    [
        ({}, 3487699583),
        ({"layout": "hex"}, 3064534126),
        ({"floors": 2}, 2327096931),
        ({"ends": "random"}, 1945553953),
    ],
)
def test_mazes_with_loops_are_chosen_and_routed_as_in_release_0_2(tmp_path, options, checksum):
    pack(30, 30, 6, seed=3, braid=0.7, hardest_of=2, **options).save(tmp_path / "pack.npz", workers=1)
    with np.load(tmp_path / "pack.npz") as data:
        assert zlib.crc32(data["seeds"].tobytes() + data["routes"].tobytes()) == checksum


def test_saving_replaces_nothing_unasked(tmp_path):
    pack(3, 3, 2, seed=1).save(tmp_path)
    with pytest.raises(MazeError, match="force=True"):
        pack(3, 3, 2, seed=2).save(tmp_path)


def test_a_pack_is_indexed_as_it_is_looped_over():
    mazes = pack(3, 3, 30, seed=1, algorithm="wilson", unique=True, unsolvable_share=0.3)
    assert [mazes[i] for i in (3, np.int64(29), -30)] == [list(mazes)[i] for i in (3, 29, 0)]
    with pytest.raises(IndexError):
        mazes[30]


@pytest.mark.parametrize("name", ["train.npz", "train"])
@pytest.mark.parametrize("options", [{}, {"layout": "hex"}])
def test_an_excluded_maze_is_skipped(tmp_path, name, options):
    training = pack(2, 3, 6, seed=1, algorithm="wilson", unique=True, ends="openings", **options)
    training.save(tmp_path / name)
    known = {maze.passages.tobytes() for maze in training}
    plain = list(pack(2, 3, 200, seed=2, algorithm="wilson", **options))
    expected = [maze for maze in plain if maze.passages.tobytes() not in known][:40]
    assert expected != plain[:40]
    for exclude in tmp_path / name, [training]:
        assert list(pack(2, 3, 40, seed=2, algorithm="wilson", exclude=exclude, **options)) == expected


def test_older_mazes_in_the_folder_are_told_of(tmp_path):
    pack(3, 3, 12, seed=1).save(tmp_path)
    with pytest.warns(UserWarning, match="2 older mazes, from maze-11.txt to maze-12.txt"):
        pack(3, 3, 10, seed=1).save(tmp_path, force=True)


@pytest.mark.parametrize(
    "options",
    [
        {},
        {"braid": 0.5, "ends": "random", "unsolvable_share": 0.5},
        {"algorithm": "caves"},
        {"ends": "bottom-to-top"},
        {"layout": "round", "ends": "openings"},
        {"weave": 1, "floors": 2, "unsolvable_share": 0.5},
        {"layout": "hex", "mask": np.tri(6)},
    ],
)
def test_a_data_set_opens_as_its_mazes(tmp_path, options):
    mazes = pack(6, 6, 4, seed=1, **options)
    mazes.save(path := tmp_path / "data.npz")
    assert [read(path, page=page) for page in (1, 2, 3, 4)] == list(mazes)
    for page in None, 5, "first":
        with pytest.raises(MazeError, match="data set of 4 mazes"):
            read(path, page=page)


@pytest.mark.slow
def test_a_damaged_data_set_is_refused_or_read_whole(tmp_path):
    mazes = pack(3, 3, 2, seed=1, layout="hex")
    mazes.save(path := tmp_path / "data.npz")
    whole = path.read_bytes()
    for place in range(0, len(whole), 23):
        path.write_bytes(whole[:place] + b"\7" + whole[place + 1 :])
        with suppress(MazeError):
            assert read(path, page=2) == mazes[1]
