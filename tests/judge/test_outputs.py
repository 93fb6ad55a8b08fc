"""Every style of output, among other lines, for right routes and for subtly wrong ones."""

import random
from itertools import pairwise

import numpy as np
import pytest
from oracles import graph
from outputs import CHATTER, DIRECTIONS, DRAWINGS, LETTERS, POSITIONS, moves, picture

from mazekit import Maze, check, generate, parse, solve
from mazekit.judge import Judge
from mazekit.judge.answer import AnswerFormat

KINDS = {"positions": POSITIONS, "directions": DIRECTIONS, "drawing": DRAWINGS}
STYLES = [(kind, name) for kind, styles in KINDS.items() for name in styles]
# The grammar does not cover these. They may be unreadable, but are never misjudged.
UNKNOWN = {"indexed", "column first", "costs", "leftwards", "reversed", "enum", "joined", "robot"}
UNKNOWN |= {"dots and dead stars", "one line", "one line of rows"}


def as_file(maze, floor):
    return parse("\n".join(map("".join, picture(maze, [], floor=floor))))


def route(maze):
    return list(map(tuple, solve(maze).path.tolist()))


def is_right(maze, path):
    steps = graph(maze)
    return path[-1] in maze.goals and all(steps.has_edge(*step) for step in pairwise(path))


def among_chatter(text, maze, chance):
    lines = [line.format(start=maze.start, goal=maze.goals[0]) for line in chance.sample(CHATTER, 4)]
    above = chance.randint(0, 2)
    return "\n".join([*lines[:above], text, *lines[2 : 2 + chance.randint(0, 2)]])


@pytest.mark.parametrize(("kind", "name"), STYLES)
def test_a_right_route_passes_and_a_wrong_one_never_does(kind, name):
    style, chance = KINDS[kind][name], random.Random(name)
    for seed in range(4):
        rooms = generate(chance.randint(3, 5), chance.randint(4, 6), seed=seed, braid=seed % 2 / 2)
        maze = as_file(rooms.blocks(), chance.choice(" ."))
        judge, path = Judge(maze, AnswerFormat(shortest=True)), route(maze)
        text = among_chatter(style(maze, path), maze, chance)
        assert judge(text).outcome == "passed" or (name in UNKNOWN and judge(text).outcome == "unreadable"), (
            text
        )

        skipped = chance.randrange(2, len(path) - 1)
        wrongs = [path[:-2], route(Maze(np.zeros(maze.shape), maze.start, maze.goals))]
        wrongs += [path[:skipped] + path[skipped + 1 :]] if kind == "positions" else []
        for wrong in (wrong for wrong in wrongs if not is_right(maze, wrong)):
            text = among_chatter(style(maze, wrong), maze, chance)
            assert not judge(text), text


@pytest.mark.parametrize("seed", range(12))
def test_the_smallest_mazes_are_never_misjudged(seed):
    chance = random.Random(seed)
    walls = np.array([[chance.random() < 0.2 for _ in range(2 + seed % 3)] for _ in range(2 + seed % 2)])
    walls[0, :2] = False
    walls = np.pad(walls, seed % 4 // 2, constant_values=True)
    start, *others = map(tuple, np.argwhere(~walls).tolist())
    goal = chance.choice([goal for goal in others if solve(Maze(walls, start, goal)).solved])
    maze = as_file(Maze(walls, start, goal), ".")
    for style in *POSITIONS.values(), *DIRECTIONS.values(), DRAWINGS["on dots"], DRAWINGS["spaced"]:
        text = style(maze, route(maze))
        assert Judge(maze, AnswerFormat(shortest=True))(text).outcome != "wrong", text


@pytest.mark.parametrize("text", ["S./.E", ".S/.E", "S../..E", "ES/../..", "S#E", "S.E", "S/./E", ".E./#.S"])
def test_no_wrong_list_passes_for_a_drawing_of_a_tiny_maze(text):
    maze, chance = parse(text.replace("/", "\n")), random.Random(text)
    styles = [style for name, style in DIRECTIONS.items() if name not in ("turns", "spoken turns", "robot")]
    styles += [*POSITIONS.values(), moves("Go {l}", "\n"), moves("{l}", "\n"), moves("{arrow}", "\n")]
    for style in styles:
        path = [maze.start]
        for down, across in chance.choices(list(LETTERS), k=chance.randint(2, 3)):
            path.append((path[-1][0] + down, path[-1][1] + across))
        if not any(is_right(maze, path[:stop]) for stop in range(2, 5)):
            assert not Judge(maze, AnswerFormat())(style(maze, path)), style(maze, path)


def test_chatter_alone_is_no_answer():
    maze = parse("#########\n#S  # # #\n# # # # #\n# #   # #\n# ##### #\n#   #  E#\n#########")
    for line in CHATTER:
        text = line.format(start=maze.start, goal=maze.goals[0])
        assert Judge(maze, AnswerFormat())(text).outcome == "unreadable", text
        assert Judge(maze, AnswerFormat())(f"{text}\nNo path found.").outcome == "passed", text


def test_no_jumble_of_outputs_raises_or_passes_where_there_is_no_route():
    maze, chance = parse("#######\n#S  # #\n# # #E#\n#######"), random.Random(1)
    through = [(1, 1), (1, 2), (1, 3), (1, 4), (1, 5), (2, 5)]
    texts = [style(maze, through) for styles in KINDS.values() for style in styles.values()]
    texts += ["-", "٣,٤", "9" * 30, "²E", "\0", "(", "\ud800", "path" + " after" * 30]
    judge = Judge(maze, AnswerFormat())
    for _ in range(600):
        pieces = [
            text[chance.randrange(len(text)) :][: chance.randrange(60)] for text in chance.sample(texts, 3)
        ]
        assert not judge(chance.choice(["", " ", "\n"]).join(pieces))


@pytest.mark.parametrize("label", ["col,row\n", "Route (column, row):\n"])
@pytest.mark.parametrize("xy", [False, True])
def test_a_list_that_says_its_column_comes_first_is_read_so(label, xy):
    maze = parse("S..\n##E")
    assert check(maze, f"{label}0,0\n1,0\n2,0\n2,1", xy=xy).outcome == "passed"
    assert not check(maze, f"{label}0,0\n1,0\n1,1\n2,1", xy=xy)


@pytest.mark.parametrize("text", ["S U E", "S up E"])
def test_south_and_east_round_stairs_are_moves(text):
    assert check(generate(2, 2, seed=184, floors=2), text).outcome == "passed"
