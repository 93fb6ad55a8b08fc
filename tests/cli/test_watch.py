import pytest
from PIL import Image

import mazekit


@pytest.mark.parametrize("options", ["-a bfs,astar", "-a bfs -a astar"])
def test_several_searches_are_compared(run, options):
    result = run("watch", "sample:sized", *options.split())
    rows = [line.split() for line in result.stdout.splitlines()[-3:]]
    assert rows[0] == ["algorithm", "result", "moves", "cost", "expanded", "visited"]
    for row, name in zip(rows[1:], ("bfs", "astar"), strict=True):
        solution = mazekit.solve(mazekit.read("sample:sized"), name, trace=True)
        expanded = (solution.trace.steps == mazekit.Step.EXPAND).sum()
        assert row == [name, "solved", *map(str, [solution.moves] * 2 + [expanded, solution.visited])]


def test_a_race_is_recorded_and_may_be_replaced(run, tmp_path):
    for output in "race.html", "race.html", "race.gif", "race.gif":
        assert run("watch", "sample:sized", "-a", "bfs,dfs,astar", "-o", output).exit_code == 0
    assert "<title>sized.txt: Breadth-first, Depth-first, A*</title>" in (tmp_path / "race.html").read_text()
    assert Image.open(tmp_path / "race.gif").n_frames > 10


def test_five_searches_are_too_many(run, tmp_path):
    for output in [], ["-o", "race.html"], ["-o", "race.gif"]:
        result = run("watch", "sample:sized", "-a", "bfs,dfs,astar,greedy,dijkstra", *output)
        assert result.exit_code == 2 and "4" in result.stderr
    assert list(tmp_path.iterdir()) == []


def test_a_maze_is_replaced_only_by_force(run, tmp_path):
    picture = Image.fromarray(~mazekit.generate(5, 5, seed=1, ends="openings").walls).resize((110, 110))
    picture.convert("L").save(tmp_path / "maze.gif")
    before = (tmp_path / "maze.gif").read_bytes()
    assert run("watch", "sample:sized", "-o", "maze.gif").exit_code == 2
    assert (tmp_path / "maze.gif").read_bytes() == before
    assert run("watch", "sample:sized", "-o", "maze.gif", "--force").exit_code == 0
    assert Image.open(tmp_path / "maze.gif").n_frames > 10


def test_a_picture_is_searched_in_rooms(run, tmp_path):
    maze = mazekit.generate(6, 8, seed=1, ends="openings")
    maze.draw(tmp_path / "drawn.png")
    Image.open(tmp_path / "drawn.png").convert("RGB").save(tmp_path / "photo.jpg")
    result = run("watch", "photo.jpg", "-a", "bfs")
    assert "It is searched as 6 x 8 rooms." in result.stdout
    assert f" {mazekit.solve(maze).moves} moves" in result.stdout


def test_a_layout_without_text_says_where_to_look(run, tmp_path):
    mazekit.generate(4, 4, seed=1, layout="hex").save(tmp_path / "hex.json")
    result = run("watch", "hex.json")
    assert result.exit_code == 0 and "-o out.html" in result.stdout


def test_the_closest_approach_to_a_goal_in_a_wall_is_watched_as_it_is_solved(run):
    for command in "solve", "watch":
        done = run(command, "sample:level", "--closest", "--goal", "6,11", "-a", "bfs")
        assert "12 moves, to (6, 9), the closest approach" in done.stdout
