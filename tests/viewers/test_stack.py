"""The call stack of the built-in depth-first search, against a search that really recurses."""

import numpy as np
import pytest
from PIL import Image

import mazekit
from mazekit.drawing.replay import Replay
from mazekit.viewers.player import Player
from mazekit.viewers.stack import CallTrace, with_stack


def recursive_events(maze):
    """The stack and the result at each call and return, trying north, east, south and west."""
    events, seen = [], set()

    def search(stack):
        here = stack[-1]
        events.append((stack, None))
        seen.add(here)
        around = [(here[0] + down, here[1] + right) for down, right in [(-1, 0), (0, 1), (1, 0), (0, -1)]]
        found = here in maze.goals or any(
            search([*stack, there]) for there in around if there not in seen and not maze.walls[there]
        )
        events.append((stack, str(found)))
        return found

    search([maze.start])
    return events


def traced(name):
    return CallTrace.of(mazekit.solve(mazekit.read(f"sample:{name}"), "dfs", order="NESW", trace=True).trace)


@pytest.mark.parametrize("name", ["mouse", "mouse-blocked", "dollar"])
def test_the_calls_are_those_of_real_recursion(name):
    trace = traced(name)
    shown = [
        ([each.position for each in call.stack()][::-1], call.result if returns else None)
        for call, returns in trace.events
    ]
    assert shown == recursive_events(trace.maze)


def test_stepping_out_goes_to_the_return_of_the_running_call():
    player = Player({"dfs": (trace := traced("mouse"))})
    player.seek(20)
    running, _ = trace.events[19]
    player.press("o")
    assert trace.events[player.time - 1] == (running, True)
    player.press("o")
    assert trace.events[player.time - 1] == (running.caller, True)
    player.press("e")
    player.advance(60)
    assert not player.over, "it waits for someone who has pressed a key"
    replay = Replay(trace)
    replay.seek(replay.end)
    assert np.array_equal(player.panes[0].scene.states, replay.states)


def test_a_pipe_and_a_gif_have_the_stack_beside_the_maze(capsys, tmp_path):
    maze = mazekit.parse("S.\n#E")
    mazekit.watch(maze, stack=True)
    assert "1  search(position=(0, 0))  returns True\n" in capsys.readouterr().out
    trace = mazekit.solve(maze, "dfs", trace=True).trace
    CallTrace.of(trace).draw(tmp_path / "stack.gif")
    with Image.open(tmp_path / "stack.gif") as gif:
        assert gif.n_frames == 2 * 3 + 2  # the bare maze, three calls and their returns, and the result


def test_only_one_depth_first_search_has_a_stack():
    maze = mazekit.read("sample:sized")
    traces = {name: mazekit.solve(maze, name, trace=True).trace for name in ("dfs", "bfs", "tremaux")}
    for names in ["bfs"], ["tremaux"], ["dfs", "bfs"]:
        with pytest.raises(mazekit.MazeError, match="one depth-first search"):
            with_stack({name: traces[name] for name in names})
