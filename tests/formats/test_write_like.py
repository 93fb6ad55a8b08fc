import pytest

from mazekit import MazeError, generate, parse, read
from mazekit.formats.write_like import write_like

OTHER = parse("####\n#S.#\n##.#\n#E.#\n####")


def model(tmp_path, text):
    (tmp_path / "model").write_bytes(text.encode())
    return read(tmp_path / "model")


@pytest.mark.parametrize(
    ("text", "imitated"),
    [
        ("Maze\r\n4 3\r\nwwww\r\nwa.b\r\nwwww", "Maze\r\n4 5\r\nwwww\r\nwa.w\r\nww.w\r\nwb.w\r\nwwww"),
        ("1, 0, 1\n1, 0, 1\n1, 0, 1\n", "1, 1, 1, 1\n1, 0, 0, 1\n1, 1, 0, 1\n1, 0, 0, 1\n1, 1, 1, 1\n"),
        ("# # #\nS   E\n# # #\n", "# # # #\n# S   #\n# #   #\n# E   #\n# # # #\n"),
        ("5 3\n3 0\n1 2\nxxx x\nx   x\nx xxx\n", "4 5\n1 3\n1 1\nxxxx\nx  x\nxx x\nx  x\nxxxx\n"),
        ("3 5\n2 2\n2 5\n#####\n#....\n#####\n", "5 4\n2 2\n4 2\n####\n#..#\n##.#\n#..#\n####\n"),
        (" -- \n|SX|\n| F|\n -- \n", " -- \n|S |\n|X |\n|F |\n -- \n"),
    ],
)
def test_the_symbols_separator_and_header_are_kept(tmp_path, text, imitated):
    assert write_like(OTHER, model(tmp_path, text)).decode() == imitated


def test_a_drawing_keeps_its_posts_and_width(tmp_path):
    maze = generate(1, 2, seed=1).with_ends((0, 0), (0, 1))
    assert write_like(maze, model(tmp_path, "o-o\n|A|\no o\n|B|\no-o\n")) == b"o-o-o\n|A B|\no-o-o\n"


def test_a_program_is_not_imitated(tmp_path):
    with pytest.raises(MazeError, match="literal"):
        write_like(OTHER, model(tmp_path, "maze = [[2, 0], [1, 3]]"))
