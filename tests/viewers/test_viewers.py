"""The real things: a pseudo-terminal, and pygame's pixels."""

import os
import re
import select
import signal
import sys
import time

import numpy as np
import pyte
import pytest
from PIL import Image

from mazekit import Maze, generate, read, solve, watch
from mazekit.viewers.player import Player

MAZEKIT = f"{sys.executable} -m mazekit"
UP, DOWN, RIGHT, LEFT = "\x1b[A", "\x1b[B", "\x1b[C", "\x1b[D"


class Console:
    """A shell command on a pseudo-terminal, and the screen that it draws."""

    def __init__(self, command, rows=30, cols=100):
        import pty
        import termios

        self.screen, self.raw = pyte.Screen(cols, rows), b""
        self.stream = pyte.ByteStream(self.screen)
        self.pid, self.fd = pty.fork()
        if not self.pid:
            termios.tcsetwinsize(0, (rows, cols))
            hidden = ("NO_COLOR", "LINES", "COLUMNS")
            settings = {name: value for name, value in os.environ.items() if name not in hidden}
            os.execvpe("sh", ["sh", "-c", command], settings | {"TERM": "xterm-256color"})
        self.echoes = lambda: bool(termios.tcgetattr(self.fd)[3] & termios.ECHO)

    def pump(self):
        try:
            data = os.read(self.fd, 1 << 16) if select.select([self.fd], [], [], 0.03)[0] else b""
        except OSError:
            return False
        self.raw += data
        self.stream.feed(data)
        return True

    def until(self, text):
        deadline = time.monotonic() + 60
        while text not in "\n".join(self.screen.display):
            assert self.pump() and time.monotonic() < deadline, "\n".join(self.screen.display)
        return self

    def press(self, keys):
        os.write(self.fd, keys.encode())
        return self

    def finish(self):
        """The exit status, and what was printed after the live screen was put away."""
        while self.pump():
            pass
        assert self.echoes() and self.raw.count(b"\x1b[?25l") == self.raw.count(b"\x1b[?25h")
        os.close(self.fd)
        return os.waitstatus_to_exitcode(os.waitpid(self.pid, 0)[1]), self.raw.split(b"\x1b[?1049l")[
            -1
        ].decode()


on_a_terminal = pytest.mark.skipif(os.name == "nt", reason="Windows has no pseudo-terminals")


@on_a_terminal
@pytest.mark.slow
def test_the_mouse_steps_both_ways_and_leaves_no_trail():
    console = Console(f"NO_COLOR=1 exec {MAZEKIT} watch sample:mouse --speed 0.01").until("|O   X")
    console.press(RIGHT).until("|SO  X").press(RIGHT).until("|S O X").until("step 3 of")
    console.press(LEFT).until("|SO  X").press("c").until("|1O  X").press("ce")
    status, after = console.finish()
    assert status == 0 and "|S~~~X" in after and "Hooray" in after and "40 moves" in after
    assert b"38;5" not in console.raw


@on_a_terminal
@pytest.mark.slow
def test_a_blocked_mouse_walks_home_though_its_maze_came_through_a_pipe():
    path = read("sample:mouse-blocked").files[0]
    console = Console(f"cat {path} | {MAZEKIT} watch --speed 1").until("step 1 of").press("+" * 12)
    status, after = console.finish()
    assert status == 1 and "Alas" in after and b"48;5" in console.raw
    assert "|O~~~X" in re.sub(r"\x1b.*?m", "", after)


@on_a_terminal
@pytest.mark.slow
def test_ctrl_c_leaves_the_terminal_as_it_was():
    status, after = (
        Console(f"exec {MAZEKIT} watch sample:mouse --speed 1").until("step 1 of").press("\x03").finish()
    )
    assert status == 130 and "Traceback" not in after and "XXXX" in after


@on_a_terminal
@pytest.mark.slow
def test_a_large_maze_scrolls_after_the_mouse(tmp_path):
    generate(60, 90, "serpentine", 1).save(tmp_path / "maze.txt")
    console = Console(f"exec {MAZEKIT} watch {tmp_path}/maze.txt --speed 0.01", 20, 60).until("| O")
    for step in range(2, 40):
        console.press(RIGHT).until(f"step {step} of")
        assert "O" in console.screen.display[1]
    assert "S" not in console.screen.display[1]
    console.press("q").finish()


@on_a_terminal
def test_the_file_and_a_missing_start_are_asked_for_and_play_keeps_score(tmp_path):
    (tmp_path / "maze.txt").write_text("#####\n#  E#\n# ###\n#####")
    console = Console(f"exec {MAZEKIT} play").until("Maze file").press(f"{tmp_path}/maze.txt\n")
    console.until("Start at").press("1,1\n").until("#O E#").press("h").until("#O*E#")
    status, after = console.press(UP + DOWN + UP + RIGHT + RIGHT).finish()
    assert status == 0 and "You took 4 moves; the shortest route takes 2" in after


@on_a_terminal
def test_a_walk_is_compared_with_the_fewest_moves_and_not_the_cheapest_route(tmp_path):
    Maze(np.zeros((2, 3)), (0, 0), (0, 2), [[1, 9, 1], [1, 1, 1]]).save(tmp_path / "mud.json")
    console = Console(f"exec {MAZEKIT} play {tmp_path}/mud.json").until("q quit")
    assert "You took 2 moves; the shortest route takes 2" in console.press(RIGHT + RIGHT).finish()[1]


@on_a_terminal
def test_sigterm_leaves_the_terminal_as_it_was():
    console = Console(f"exec {MAZEKIT} play sample:sized").until("q quit")
    os.kill(console.pid, signal.SIGTERM)
    status, after = console.finish()
    assert status in (128 + signal.SIGTERM, -signal.SIGTERM) and "Traceback" not in after


@on_a_terminal
@pytest.mark.needs("bash")
@pytest.mark.slow
def test_after_ctrl_z_the_shell_has_its_screen_and_after_fg_the_keys_work(tmp_path):
    (tmp_path / "maze.txt").write_text("S..E")
    console = Console("HISTFILE= PS1=ready: exec bash --norc").until("ready:")
    console.press(f"{MAZEKIT} play {tmp_path}/maze.txt\n").until("O..E").press(RIGHT).until("SO.E")
    console.press("\x1a").until("Stopped")
    assert console.raw.count(b"\x1b[?1049h") == console.raw.count(b"\x1b[?1049l") == 1
    console.raw = b""
    console.press("clear; fg\n").until("q quit").press(RIGHT + RIGHT).until("You took 3 moves")
    assert console.press("exit\n").finish()[0] == 0


@on_a_terminal
@pytest.mark.parametrize("home", ["\x1b[H", "\x1bOH", "\x1b[1~"])
@pytest.mark.slow
def test_home_goes_back_to_the_beginning(home):
    console = Console(f"exec {MAZEKIT} watch sample:mouse --speed 0.01").until("step 1 of")
    console.press(RIGHT * 3).until("step 4 of").press(home).until("step 1 of").press("q").finish()


@on_a_terminal
@pytest.mark.slow
def test_a_dumb_terminal_gets_plain_frames():
    console = Console(f"echo S..E | TERM=dumb {MAZEKIT} watch --speed 3")
    status, after = console.finish()
    assert status == 0 and "\x1b" not in after
    assert after.index("O..E") < after.index("S.OE") < after.index("Hooray")


@on_a_terminal
@pytest.mark.slow
def test_searches_race_side_by_side():
    script = "from mazekit import *; m = read('sample:sized'); "
    script += "watch([solve(m, name, trace=True) for name in ('bfs', 'astar', 'dfs')], speed=0.01)"
    console = Console(f'exec {sys.executable} -c "{script}"').until("clock: 1 of").press(RIGHT * 4)
    lines = console.until("clock: 5 of").screen.display
    assert lines[0].split() == ["bfs", "astar", "dfs"] and lines[1].split() == ["expanded", "5"] * 3
    status, after = console.press("e").finish()
    assert status == 0 and after.count(" moves") == 3


def test_a_long_search_ends_within_a_minute():
    player, seconds = Player({"dfs": solve(generate(100, 100, seed=1), "dfs", trace=True).trace}), 0
    while not player.over:
        player.advance(0.25)
        seconds += 0.25
    assert 40 < seconds < 60 and player.time == player.end


@pytest.fixture
def window(monkeypatch):
    """Press keys in the next window, a frame apart, and collect what each frame showed."""
    monkeypatch.setenv("SDL_VIDEODRIVER", "dummy")
    pygame = pytest.importorskip("pygame")

    def script(*keys):
        frames, presses = [], iter([*keys, "q"])

        def get():
            frames.append(pygame.surfarray.array3d(pygame.display.get_surface()).swapaxes(0, 1))
            return [pygame.event.Event(pygame.KEYDOWN, key=pygame.key.key_code(next(presses)))]

        monkeypatch.setattr(pygame.event, "get", get)
        return frames

    return script


def test_the_window_is_the_png(run, window):
    for command in "show", "solve":
        frames = window("e")
        assert run(command, "sample:sized", "--window", "-o", f"{command}.png").exit_code == 0
        assert frames[0].shape == (13 * 15, 29 * 15, 3)
        assert (frames[0] == Image.open("show.png").convert("RGB")).all()
        assert (frames[1] == Image.open(f"{command}.png").convert("RGB")).all()


def test_the_window_obeys_keys_and_shrinks_a_large_maze(window):
    frames = window("right", "right", "left", "left")
    watch(solve(generate(150, 200, seed=1).blocks(), "dfs", trace=True), window=True)
    assert frames[0].shape == (301 * 3, 401 * 3, 3)
    assert (
        (frames[1] == frames[3]).all() and (frames[0] == frames[4]).all() and (frames[1] != frames[2]).any()
    )


def test_play_in_the_window(run, window):
    window("right", "right")
    assert "You took 2 moves" in run("play", "--window", input="S.E").stdout


@pytest.mark.skipif(sys.platform != "linux", reason="other systems always have a display")
def test_with_no_display_one_line_says_what_to_do(run, monkeypatch):
    for name in "DISPLAY", "WAYLAND_DISPLAY", "SDL_VIDEODRIVER":
        monkeypatch.delenv(name, raising=False)
    result = run("show", "sample:sized", "--window")
    assert result.exit_code == 2 and "-o" in result.stderr and result.stderr.count("\n") == 1


@pytest.mark.parametrize(
    ("shape", "layout", "diagonal", "words"),
    [
        ((3, 3), "hex", False, "3 moves, cost 6"),
        ((3, 3), "square", "king", "2 moves, cost 4"),
        ((3, 3), "square", True, "2 moves, cost 5.65685"),
        ((2, 2, 2), "square", False, "3 moves, cost 6"),
    ],
)
def test_a_race_shows_the_cost_under_the_rule_that_was_followed(shape, layout, diagonal, words):
    ends = np.zeros_like(shape), np.subtract(shape, 1)
    maze = Maze(np.zeros(shape), *ends, np.full(shape, 2), layout=layout)
    names = "astar", "dijkstra"
    player = Player({name: solve(maze, name, diagonal=diagonal, trace=True).trace for name in names})
    player.seek(player.end)
    assert [pane.caption[-1] for pane in player.panes] == [words, words]
