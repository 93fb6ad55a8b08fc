"""Generated mazes, degraded at random: an answer may be refused, but is never wrong."""

import numpy as np
import pytest
from photographs import photograph, verdict

from mazekit import MazeError, read


@pytest.mark.slow
def test_no_answer_is_wrong_and_few_are_refused():
    found, given = [], []
    for seed in range(60):
        photo = photograph(seed, solvable=seed % 10 != 9)
        start, goal = map(photo.pixel, photo.ends)
        verdicts = verdict(photo), verdict(photo, start=start, goal=goal)
        assert "wrong" not in verdicts, (seed, photo.traits, verdicts)
        if photo.route:
            found.append(verdicts[0] == "right")
            given.append(verdicts[1] == "right")
    assert np.mean(found) >= 0.85 and np.mean(given) >= 0.95


def test_the_judge_sees_a_short_cut():
    photo = photograph(1, size=(9, 9), ends="gaps", square=True)
    true = np.array([photo.pixel(room) for room in photo.route])
    assert photo.is_right(true)
    assert not photo.is_right(np.linspace(true[0], true[-1], 200))
    assert not photo.is_right(true[: len(true) // 2]) and not photo.is_right([])


@pytest.mark.slow
def test_rooms_are_the_maze_that_was_drawn_or_are_refused():
    seeds, recovered = range(20), 0
    for seed in seeds:
        photo = photograph(seed, ends=["gaps", "dots"][seed % 2], square=True)
        try:
            maze = read(photo.picture, rooms=True)
        except MazeError:
            continue
        recovered += 1
        assert maze.shape == photo.shape, seed
        passages = {frozenset(map(tuple, pair)) for pair in maze.passages.tolist()}
        assert passages == set(map(frozenset, photo.rooms.edges)), seed
        assert not maze.start or {maze.start, *maze.goals} == set(photo.ends), seed
    assert recovered >= 0.8 * len(seeds)


@pytest.mark.parametrize("seed", range(3))
def test_a_maze_that_is_not_four_sided_has_no_rooms(seed):
    photos = (photograph(seed + 100 * turn, size=(9, 9), ends="gaps") for turn in range(50))
    photo = next(photo for photo in photos if "square" not in photo.traits)
    with pytest.raises(MazeError, match="no square grid"):
        read(photo.picture, rooms=True)
