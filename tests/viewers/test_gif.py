"""GIFs, and searches side by side."""

import numpy as np
import pytest
from drawings import KINDS, maze_of, picture
from PIL import Image, ImageSequence

from mazekit import MazeError, generate, parse, read, solve, watch
from mazekit.drawing.replay import Replay
from mazekit.viewers import record
from mazekit.viewers.player import Player

RIVALS = "bfs", "dfs", "astar", "greedy"


def race(maze, algorithms=RIVALS):
    return [solve(maze, algorithm, trace=True) for algorithm in algorithms]


def last_frame(path):
    with Image.open(path) as recording:
        recording.seek(recording.n_frames - 1)
        return np.asarray(recording.convert("RGB"))


@pytest.mark.parametrize("kind", ["blocks", *KINDS])
def test_a_gif_ends_on_the_solved_maze(tmp_path, kind):
    solution = solve(read("sample:mouse") if kind == "blocks" else maze_of(kind), "bfs", trace=True)
    solution.trace.draw(tmp_path / "search.gif", speed=100)
    last, still = last_frame(tmp_path / "search.gif"), picture(solution)
    if last.shape == still.shape:
        assert (last != still).mean() < 1e-4
    assert (last == (30, 100, 235)).all(axis=2).any()


@pytest.mark.parametrize("speed", [7, 15, 120])
def test_a_gif_plays_at_its_speed(tmp_path, speed):
    trace = solve(generate(9, 9, seed=1), "bfs", trace=True).trace
    trace.draw(tmp_path / "search.gif", speed=speed)
    with Image.open(tmp_path / "search.gif") as recording:
        delays = [frame.info["duration"] for frame in ImageSequence.Iterator(recording)][1:-1]
    steps = len(delays) * round(len(trace) / len(delays))
    assert min(delays) >= 20 and abs(sum(delays) - 1000 * steps / speed) <= 10


def test_a_search_that_expands_fewer_cells_finishes_first():
    player = Player({each.algorithm: each.trace for each in race(read("sample:sized"), ["bfs", "astar"])})
    slow, quick = player.searches
    player.seek(quick.ticks + 1)
    assert quick.ticks < slow.ticks == player.end - 1
    assert quick.caption == ("astar", f"expanded {quick.ticks}", f"{len(quick.scene.path) - 1} moves")
    assert slow.caption[:2] == ("bfs", f"expanded {quick.ticks + 1}") and not len(slow.scene.path)


def test_a_pipe_gets_the_end_of_a_race_side_by_side(capsys):
    watch(race(parse("S..\n.#.\n..E"), ["bfs", "dfs"]))
    assert [line.split() for line in capsys.readouterr().out.splitlines()][:4] == [
        ["bfs", "dfs"],
        ["expanded", "8", "expanded", "5"],
        ["4", "moves", "4", "moves"],
        ["S**", "S**"],
    ]


def test_a_gif_of_a_race_shows_each_search_whole(tmp_path):
    searches = race(read("sample:sized"))
    record(searches, tmp_path / "race.gif", speed=200)
    frame = last_frame(tmp_path / "race.gif")
    green = (frame == (0, 255, 0)).all(axis=2)
    corners = np.argwhere(green & ~np.roll(green, 1, axis=0) & ~np.roll(green, 1, axis=1))
    for (top, left), search in zip(corners, searches, strict=True):
        recording = Replay(search.trace)
        recording.seek(recording.end)
        still, (row, col) = picture(recording), 15 * np.array(search.maze.start)
        assert (frame[top - row :, left - col :][: len(still), : still.shape[1]] == still).all()


def test_five_searches_are_too_many():
    with pytest.raises(MazeError, match="1 to 4"):
        watch(race(read("sample:sized"), [*RIVALS, "tremaux"]))


def test_a_maze_can_be_watched_as_it_is(capsys):
    watch(parse("S.\n#E"))
    assert capsys.readouterr().out == "S*\n#O\n"
    with pytest.raises(MazeError, match="window=True"):
        watch(maze_of("hex"))
    with pytest.raises(MazeError, match="not str"):
        watch("maze.txt")
