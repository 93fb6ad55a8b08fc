import numpy as np
import pytest

import mazekit
from mazekit import Maze, generate
from mazekit.model.cells import floor_cells
from mazekit.studio.document import Document
from mazekit.studio.editing import edit
from mazekit.studio.error_messages import NoChange

LAYOUTS = [
    {},
    {"layout": "hex"},
    {"layout": "triangle"},
    {"layout": "round"},
    {"floors": 2},
    {"weave": 0.5},
    {"wrap": True},
]
layouts = pytest.mark.parametrize("settings", LAYOUTS, ids=str)


def passages(maze):
    return {(tuple(here), tuple(there)) for here, there in maze.passages.tolist()}


def stroke(maze, tool, *points, **settings):
    try:
        return edit(Document(maze), {"tool": tool, "points": points, **settings}).maze
    except NoChange:
        return maze


def centre(maze, position):
    return maze.layout.geometry.centres(maze.layout.cells(position))[0]


def level_pairs(maze):
    """Neighbours that lie side by side on the page, with the middle of the wall between them."""
    geometry = maze.layout.geometry
    for room in floor_cells(maze)[::3]:
        beyond = maze.layout.neighbours(room)[0, geometry.level_sides]
        for other, edge in zip(beyond, geometry.outlines([room])[0], strict=True):
            middle = (edge[:2] + edge[2:4]) / 2
            if other and np.linalg.norm(geometry.centres([other])[0] - middle) < 0.95:
                yield tuple(sorted(maze.layout.position(cell) for cell in (room, other))), middle, edge


@layouts
def test_a_document_holds_a_maze_whole(settings):
    maze = generate(6, 6, seed=1, **settings)
    weighted = maze.with_costs(2.5, maze.goals)
    assert [Document.from_bytes(Document(each).to_bytes()).maze for each in (maze, weighted)] == [
        maze,
        weighted,
    ]


@layouts
def test_a_click_shuts_or_opens_the_nearest_wall_alone(settings):
    maze = generate(6, 6, seed=1, **settings)
    pairs = list(level_pairs(maze))
    assert len(pairs) > 10
    for pair, middle, _ in pairs:
        assert passages(stroke(maze, "wall", middle)) == passages(maze) - {pair}
        assert passages(stroke(maze, "passage", middle)) == passages(maze) | {pair}


@pytest.mark.parametrize("layout", ["square", "hex", "triangle"])
def test_a_drag_opens_the_wall_that_it_crosses_and_shuts_the_one_that_it_follows(layout):
    maze = generate(6, 6, seed=2, braid=1, layout=layout)
    for pair, middle, edge in level_pairs(maze):
        across = stroke(maze, "passage", *(centre(maze, position) for position in pair))
        along = stroke(maze, "wall", (edge[:2] + middle) / 2, (edge[2:4] + middle) / 2)
        assert (passages(across), passages(along)) == (passages(maze) | {pair}, passages(maze) - {pair})


def test_an_unsteady_drag_along_a_line_shuts_no_side_walls():
    hall = Maze(np.zeros((9, 9)), thin=True)
    drawn = stroke(hall, "wall", (0.1, 2.2), (1.4, 1.8), (2.9, 2.1))
    assert passages(hall) - passages(drawn) == {((1, col), (2, col)) for col in range(3)}


def test_a_click_just_outside_a_wrapped_maze_finds_the_wall_at_its_edge():
    maze = generate(4, 4, seed=1, wrap=True)
    edge = centre(maze, (1, 0)) - (0.55, 0)
    assert ((1, 0), (1, 3)) in passages(stroke(maze, "passage", edge))
    assert ((1, 0), (1, 3)) not in passages(stroke(maze, "wall", edge))


def test_stairs_come_and_go():
    maze = generate(3, 3, seed=1, floors=2)
    for place in (0, 1, 1), (1, 2, 0):
        pair = (0, *place[1:]), (1, *place[1:])
        assert passages(stroke(maze, "stairs", centre(maze, place))) == passages(maze) ^ {pair}
    assert stroke(maze, "stairs", (-5, -5)) == maze


def test_a_fast_drag_leaves_no_gaps_and_spares_the_ends():
    maze = mazekit.parse("S....\n.....\n....E")
    drawn = stroke(maze, "wall", (-3, 0.5), (9, 0.5))
    assert drawn.walls.tolist() == [[False, *[True] * 4], [False] * 5, [False] * 5]
    assert stroke(drawn, "passage", (4.5, 0.5), (0.5, 0.5)) == maze


@layouts
def test_costs_are_painted_and_cleared(settings):
    maze = generate(6, 6, seed=1, **settings)
    dear = stroke(maze, "cost", centre(maze, maze.goals[0]), cost=7)
    assert mazekit.solve(dear).cost == mazekit.solve(maze).cost + 6
    assert stroke(dear, "cost", centre(maze, maze.goals[0]), cost=1) == maze


def test_a_wall_without_a_price_opens_as_plain_floor():
    maze = Maze(np.zeros((1, 3)), (0, 0), (0, 2), [[1, np.inf, 4]])
    assert mazekit.solve(stroke(maze, "passage", (1.5, 0.5))).cost == 5


def test_ends_move_to_floor_alone():
    maze = mazekit.parse("S.#\n..E")
    assert stroke(maze, "start", (1.5, 1.5)).start == (1, 1)
    two = stroke(maze, "another-goal", (0.5, 1.5))
    assert two.goals == ((1, 2), (1, 0))
    assert stroke(two, "another-goal", (2.5, 1.5)).goals == ((1, 0),)
    assert stroke(two, "goal", (1.5, 1.5), goal=1).goals == ((1, 2), (1, 1))


@pytest.mark.parametrize(
    ("tool", "point", "words"),
    [
        ("start", (2.5, 0.5), "cannot be in a wall"),
        ("start", (2.5, 1.5), "a goal is there"),
        ("start", (0.5, 0.5), "there already"),
        ("goal", (0.5, 0.5), "the start is there"),
        ("goal", (9, 9), "outside"),
        ("another-goal", (2.5, 1.5), "the only goal"),
        ("wall", (2.5, 0.5), "wall already"),
        ("wall", (0.5, 0.5), "cannot cover the start"),
        ("passage", (1.5, 0.5), "open already"),
        ("cost", (2.5, 0.5), "only floor has a cost"),
    ],
)
def test_a_stroke_that_does_nothing_says_why(tool, point, words):
    with pytest.raises(mazekit.MazeError, match=words):
        edit(Document(mazekit.parse("S.#\n..E")), {"tool": tool, "points": [point], "cost": 3})


def test_a_wall_drag_through_rooms_shuts_the_passages_that_it_crosses():
    hall = Maze(np.zeros((3, 9)), thin=True)
    assert passages(stroke(hall, "wall", (0.5, 0.5), (2.5, 0.5))) == {((0, 2), (0, 3))}


@pytest.mark.parametrize(
    "maze",
    [
        Maze(np.zeros((3, 4)), (0, 0), (2, 3), layout="hex", stagger="odd-q"),
        Maze(np.zeros((2, 3, 4)), (0, 0, 0), (1, 2, 3)),
        Maze(np.zeros((3, 4)), (0, 0), (2, 3), resolution=0.05, origin=(1, -2)),
    ],
    ids=str,
)
def test_tiles_and_a_scale_outlast_an_edit(maze):
    place = (*maze.start[:-1], 1)
    edited = Document(stroke(maze, "wall", centre(maze, place)))
    assert Document.from_bytes(edited.to_bytes()).maze == maze.with_walls(place)
