import runpy
from pathlib import Path

import numpy as np
import pytest
from drawings import KINDS, maze_of, picture
from hypothesis import given, settings
from hypothesis import strategies as st
from oracles import events, mazes

from mazekit import MazeError, Mouse, Step, generate, parse, read, solve
from mazekit.drawing import render
from mazekit.drawing.canvas import canvas
from mazekit.drawing.replay import Replay, clock
from mazekit.drawing.scene import Scene
from mazekit.drawing.theme import State
from mazekit.generation.recipe import Recipe
from mazekit.search.named import NAMED

search = runpy.run_path(str(Path(__file__).parents[2] / "examples/recursive_search.py"))["search"]


@given(mazes(largest=12))
def test_the_recursive_mouse_and_dfs_leave_the_same_trace(maze):
    search(mouse := Mouse(maze))
    theirs, ours = mouse.solution(), solve(maze, "dfs", trace=True)
    assert (events(theirs.trace), theirs, theirs.visited) == (events(ours.trace), ours, ours.visited)


def test_a_mouse_that_stops_early_has_given_up():
    mouse = Mouse(parse("S..E"))
    assert [mouse.go_east(), mouse.go_west(), mouse.go_west(again=True), mouse.position] == [
        True,
        False,
        True,
        (0, 0),
    ]
    assert mouse.solution().status == "gave-up"
    mouse.back()
    mouse.back()
    with pytest.raises(MazeError, match="no move to undo"):
        mouse.back()


def folded(trace, time):
    """Each position's state and count after so many steps, one step at a time."""
    states, counts, route, mouse = {}, np.zeros(trace.maze.shape, int), [], None
    for step, position in events(trace)[:time]:
        counts[position] += step != Step.DISCOVER
        states[position] = State.FRONTIER if step == Step.DISCOVER else State.DEAD_END
        route = (
            [*route, position] if step == Step.ADVANCE else route[:-1] if step == Step.BACKTRACK else route
        )
        mouse = position if step <= Step.BACKTRACK else None
    route = map(tuple, trace.path.tolist()) if time > len(trace) else route
    states |= dict.fromkeys(route, State.ROUTE) | dict.fromkeys(trace.maze.goals, State.GOAL)
    states |= {trace.maze.start: State.START} | ({mouse: State.MOUSE} if mouse else {})
    expected = trace.maze.layout.units(Scene(trace.maze).states)
    expected[tuple(np.array(list(states)).T)] = list(states.values())
    return expected, counts


@settings(max_examples=300)
@given(
    mazes(largest=9),
    st.sampled_from(sorted({*NAMED} - {"wall-follower"})),
    st.lists(st.floats(0, 1), max_size=5),
)
@pytest.mark.slow
def test_seeking_either_way_is_folding_from_the_start(maze, algorithm, times):
    trace = solve(maze, algorithm, trace=True).trace
    replay = Replay(trace)
    replay.count(True)
    picture = canvas(replay, 200, 200)
    for time in (round(share * replay.end) for share in times):
        picture.paint(replay.seek(time))
        states, counts = folded(trace, time)
        assert (maze.layout.units(replay.states) == states).all() and (
            maze.layout.units(replay.counts) == counts
        ).all()
        assert replay.visited == len(set(trace.cells[:time]))
        fresh = Replay(trace)
        fresh.seek(time)
        fresh.count(True)
        assert (picture.pixels == canvas(fresh, 200, 200).pixels).all()
    assert (trace.counts == folded(trace, len(trace))[1]).all()


def test_the_textbooks_published_run():
    solution = solve(read("sample:textbook"), "dfs", order="WNES", trace=True)
    assert render(solution, ".txt").decode().splitlines()[1:5] == [
        "x~~~~~x*******xxxx*x",
        "x~xxxxx*xxxxx***xx*x",
        "x~xxxxx*xxxxxxx*xx*x",
        "x~~~~~~******xx*xx*x",
    ]


def test_the_route_never_looks_like_the_walls():
    assert render(solve(parse("*****\n*S E*\n*****")), ".txt") == b"*****\n*SoE*\n*****\n"


@pytest.mark.parametrize("kind", KINDS)
@pytest.mark.parametrize("algorithm", ["tremaux", "bfs", "carving"])
def test_a_picture_that_follows_a_replay_is_one_painted_afresh(kind, algorithm):
    if algorithm == "carving":
        trace = Recipe(6, 6, **KINDS[kind]).trace(1)
    else:
        trace = solve(maze_of(kind, braid=0.5), algorithm, trace=True).trace
    replay = Replay(trace)
    following, seen = canvas(replay, 250, 250), set()
    for time in 1, 9, replay.end, len(trace) // 2, 0:
        before = following.pixels.copy()
        top, left, bottom, right = following.paint(replay.seek(time)) or (0, 0, 0, 0)
        before[top:bottom, left:right] = following.pixels[top:bottom, left:right]
        fresh = canvas(replay, 250, 250).pixels
        assert (before != fresh).mean() < 1e-4  # a pixel on the very edge of two rooms may go to either
        seen.add(fresh.tobytes())
    assert len(seen) >= 4


@pytest.mark.parametrize("kind", KINDS)
def test_a_carving_ends_on_the_finished_maze(kind):
    trace = Recipe(6, 6, **KINDS[kind]).trace(2)
    assert (picture(Replay(trace).result()) == picture(trace.maze)).all()


@pytest.mark.parametrize("algorithm", ["dfs", "bfs", "astar", "dead-end-fill"])
def test_the_clock_counts_cells_expanded(algorithm):
    trace = solve(generate(7, 7, seed=1, braid=0.3), algorithm, trace=True).trace
    expanding = np.isin(trace.steps, (Step.ADVANCE, Step.EXPAND, Step.FILL))
    times = clock(trace)
    assert [expanding[:time].sum() for time in times] == list(range(expanding.sum() + 1))
    assert times[-1] == len(trace)
