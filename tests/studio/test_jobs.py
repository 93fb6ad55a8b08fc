"""The jobs, without a server."""

import io
import json

import numpy as np
import pytest
from PIL import Image
from studio_pages import in_picture, picture_of, picture_size

import mazekit
from mazekit.formats.catalogue import FORMATS
from mazekit.generation.masks import mask
from mazekit.search.named import NAMED
from mazekit.studio import downloads, jobs, photos
from mazekit.studio.document import Document
from mazekit.studio.playing import play
from mazekit.studio.watching import watch
from mazekit.viewers import recording, wire


def refusal(job, **message):
    done, answer = jobs.run(job, wire.pack(message))
    assert not done
    return json.loads(answer)


def upload(data, **options):
    return {"files": [{"name": "maze", "data": data}], "options": options}


def test_every_search_has_a_name_and_a_line():
    assert recording.SEARCHES.keys() == NAMED.keys()


def test_a_search_that_ignores_costs_is_shown_what_its_route_costs():
    maze = mazekit.Maze(np.zeros((2, 3)), (0, 0), (0, 2), [[1, 9, 1], [1, 1, 1]])
    recordings = watch(Document(maze).to_bytes(), ["bfs", "dijkstra"], False)["recordings"]
    assert [each["result"] for each in recordings] == ["2 moves, cost 10", "4 moves, cost 4"]
    assert [each["name"] for each in recordings] == ["Breadth-first (ignores costs)", "Dijkstra"]


@pytest.mark.parametrize("settings", [{"braid": 1}, {"layout": "round"}, {"floors": 3, "wrap": True}])
def test_a_game_leads_from_every_room_by_a_shortest_route(settings):
    maze = mazekit.generate(4, 5, seed=1, **settings)
    table = play(Document(maze).to_bytes())
    for room, position in enumerate(maze.layout.positions(table["cells"])):
        moves = 0
        while (onward := table["onward"][room]) != room:
            assert onward in table["exits"][room]
            room, moves = onward, moves + 1
        assert moves == mazekit.solve(maze, start=position).moves


def test_a_game_with_no_route_has_no_hint():
    table = play(Document(mazekit.parse("S.#.E")).to_bytes())
    assert table["onward"].tolist() == [-1, -1, 3, 3]


def test_every_format_that_is_offered_downloads_the_same_walls_or_says_why_not(tmp_path):
    maze = mazekit.generate(4, 5, seed=1)
    shown, saved = jobs.view(Document(maze)), []
    for name in shown["formats"]:
        try:
            data = downloads.maze_file(shown["document"], name)["data"]
        except mazekit.MazeError as error:
            assert name in str(error)
            continue
        (path := tmp_path / f"maze{FORMATS[name].suffix}").write_bytes(data)
        assert np.array_equal(mazekit.read(path).walls, maze.walls)
        saved.append(name)
    assert {"json", "lines", "grid", "png"} <= set(saved)


def test_a_shape_is_never_the_name_of_a_file(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Image.new("L", (9, 9)).save("ab", "PNG")
    recipe = {"rows": 20, "cols": 40, "seed": "1", "layout": "square"}
    spelled = jobs.make(recipe | {"mask": "ab"})
    assert Document.from_bytes(spelled["document"]).maze == mazekit.generate(
        20, 40, seed=1, mask=mask("word:ab", (20, 40))
    )


@pytest.mark.parametrize("layout", ["square", "hex", "triangle"])
def test_a_shaped_maze_is_the_one_that_the_command_makes(run, tmp_path, layout):
    path = tmp_path / "heart.json"
    run("generate", 16, 18, "--seed", 4, "--layout", layout, "--mask", "heart", "-o", path)
    made = jobs.make({"rows": 16, "cols": 18, "seed": "4", "layout": layout, "mask": "heart"})
    assert Document.from_bytes(made["document"]).maze == mazekit.read(path)


@pytest.mark.parametrize(
    ("recipe", "limit"),
    [
        ({"rows": 1002, "cols": 5, "layout": "square"}, "at most 1,001"),
        ({"rows": 600, "cols": 600, "layout": "hex"}, "250,000 rooms"),
        ({"rows": 900, "cols": 8, "layout": "round"}, "250,000 rooms"),
        ({"rows": 9, "cols": 9, "layout": "square", "floors": 10**9}, "250,000 rooms"),
    ],
)
def test_a_maze_past_the_limits_is_not_made(recipe, limit):
    assert limit in refusal("make", recipe=recipe | {"seed": "1"})["cause"]


def test_a_file_past_the_limits_is_refused():
    np.save(file := io.BytesIO(), np.zeros((2100, 2100), bool))
    assert "4,100,000 cells" in refusal("open", **upload(file.getvalue()))["cause"]


def test_suggestions_become_options_that_work():
    levels = b"#####\n#S.E#\n#####\n\nLevel 2\n\n######\n#S..E#\n######\n"
    suggestions = refusal("open", **upload(levels))["suggestions"]
    results = [
        jobs.open_files(**upload(levels, **suggestion["options"]))["result"] for suggestion in suggestions
    ]
    assert results == ["2 moves", "3 moves"]


def test_ends_that_the_file_gets_wrong_can_be_clicked():
    text = b"start: 0, 0\ngoal: 9, 9\n#####\n#...#\n#####\n"
    (suggestion,) = refusal("open", **upload(text))["suggestions"]
    shown = jobs.open_files(**upload(text, **suggestion["options"]))
    for tool, x in ("start", 1.5), ("goal", 3.5):
        shown = jobs.edit(shown["document"], {"tool": tool, "points": [[x, 1.5]]})
    assert shown["result"] == "2 moves"


@pytest.mark.slow
def test_on_a_photo_ends_are_clicked_and_walls_are_drawn():
    maze = mazekit.generate(5, 6, seed=3)
    origin = upload(picture_of(maze))
    shown = jobs.open_files(**origin)
    assert shown["result"] == "No start yet"

    def use(tool, *places):
        scale = shown["board"]["box"][2] / picture_size(maze)[0]
        points = [np.multiply(in_picture(place), scale) for place in places]
        return jobs.edit(shown["document"], {"tool": tool, "points": points}, origin["files"])

    shown = use("start", maze.start)
    shown = use("goal", *maze.goals)
    assert shown["result"] == "Solved"
    assert photos.walkable(Document.from_bytes(shown["document"])) == maze
    middle = mazekit.solve(maze).path[4]
    shown = use("wall", *(middle + corner for corner in [(-0.5, -0.5), (0.5, 0.5), (0.5, -0.5), (-0.5, 0.5)]))
    assert shown["result"] == "No way through"


@pytest.mark.parametrize("layout", ["square", "hex", "round"])
def test_a_document_keeps_any_weave(layout):
    more = [{}, {"floors": 2}, {"braid": 1}, {} if layout == "round" else {"wrap": True}]
    for seed in range(40):
        rows, cols = (12 if layout == "round" else 4) + seed % 3 * 2, 4 + seed % 5
        maze = mazekit.generate(rows, cols, seed=seed, layout=layout, weave=1, **more[seed % 4])
        kept = Document.from_bytes(Document(maze).to_bytes()).maze
        assert kept == maze
        assert Document(kept).to_bytes() == Document(maze).to_bytes()


def test_the_preview_has_the_goal_and_the_rooms_of_the_download():
    made = jobs.make({"rows": 6, "cols": 8, "seed": "1", "layout": "round", "ends": "centre"})
    assert made["board"]["goals"] == [pytest.approx([side / 2 for side in made["board"]["box"][2:]])]
    made = jobs.make({"rows": 9, "cols": 8, "seed": "1", "layout": "round", "mask": "star"})
    assert made["board"]["words"] == f"{Document.from_bytes(made['document']).maze.open} rooms in a shape"


def test_a_reading_that_buries_the_files_own_ends_asks_for_others():
    files = upload(b'{"maze": [[0, 1, 1], [0, 0, 1]], "start": [0, 0], "goal": [1, 1]}')["files"]
    shown = jobs.reread(jobs.open_files(files, {})["document"], files, {"wall": "0"})
    assert shown["result"] == "No start yet"
    assert Document.from_bytes(shown["document"]).maze.open == 3


def test_a_format_that_cannot_hold_the_maze_says_so_plainly():
    document = Document(mazekit.parse("S..\n..E")).to_bytes()
    cause = refusal("file", document=document, format="mouse")["cause"]
    assert "outer wall" in cause and "<" not in cause
