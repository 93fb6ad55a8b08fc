"""The built-in pictures. Each is drawn in a square of 100, with y running down.

An outline is written in PDF's own path operators: `x y m` moves the pen, `x y l` draws a line, six numbers
and `c` draw a Bézier curve, and `h` closes the shape.
"""

import cmath
import math

from mazekit.drawing.pdf import BLACK, WHITE, Artwork, Patch
from mazekit.drawing.theme import Colour

PINK, RED, ORANGE, YELLOW = (255, 170, 190), (238, 72, 66), (255, 150, 45), (255, 214, 60)
GREEN, BLUE, SKY, PURPLE = (96, 196, 84), (66, 150, 240), (190, 230, 255), (176, 130, 235)
BROWN, TAN, CREAM, GREY = (160, 104, 60), (232, 182, 122), (255, 240, 205), (196, 200, 210)
QUARTER_TURN_HANDLE = 0.5523  # the length of a Bézier curve's handles that comes nearest to a circle


def oval(colour: Colour, x: float, y: float, across: float, down: float = 0, degrees: float = 0) -> Patch:
    """An ellipse with these radii, turned clockwise. With one radius it is a circle."""
    quarter = 1 + QUARTER_TURN_HANDLE * 1j, QUARTER_TURN_HANDLE + 1j, 1j
    circle = [1, *(point * 1j**turns for turns in range(4) for point in quarter)]
    turn = cmath.rect(1, math.radians(degrees))
    points = [complex(x, y) + turn * complex(across * z.real, (down or across) * z.imag) for z in circle]
    numbers = [f"{point.real:.1f} {point.imag:.1f}" for point in points]
    return Patch(("{} m " + "{} {} {} c " * 4 + "h").format(*numbers), colour)


def eye(x: float, y: float) -> Artwork:
    return oval(BLACK, x, y, 2.6, 3.4), Patch(oval(WHITE, x + 1, y - 1.6, 1.3).path, WHITE, outlined=False)


# fmt: off
PICTURES: dict[str, Artwork] = {
    "mouse": (
        oval(GREY, 23, 28, 20), oval(PINK, 24, 29, 12), oval(GREY, 77, 28, 20), oval(PINK, 76, 29, 12),
        Patch("50 30 m 70 30 81 44 81 59 c 81 77 62 92 50 92 c 38 92 19 77 19 59 c 19 44 30 30 50 30 c h",
              GREY),
        *eye(38, 56), *eye(62, 56), oval(PINK, 50, 69, 5.5, 4.5),
        Patch("41 78 m 46 84 54 84 59 78 c 32 69 m 7 65 l 33 75 m 10 81 l 68 69 m 93 65 l 67 75 m 90 81 l"),
    ),
    "cheese": (
        Patch("5 48 m 62 16 l 78 18 92 28 95 42 c h", CREAM),
        Patch("5 48 m 95 42 l 95 80 l 5 87 l 5 74 l 15 73 15 60 5 60 c h", YELLOW),
        oval(ORANGE, 31, 68, 7), oval(ORANGE, 54, 57, 5), oval(ORANGE, 76, 64, 8), oval(ORANGE, 53, 75, 3.5),
        oval(ORANGE, 62, 32, 8, 3.5),
    ),
    "rabbit": (
        oval(WHITE, 34, 27, 10, 25, -12), oval(PINK, 34, 28, 4.5, 17, -12),
        oval(WHITE, 66, 27, 10, 25, 12), oval(PINK, 66, 28, 4.5, 17, 12),
        oval(WHITE, 50, 70, 31, 27), *eye(38, 64), *eye(62, 64),
        Patch("45 82 m 45 90 l 55 90 l 55 82 l 50 78 l h", WHITE), oval(PINK, 50, 73, 4.5, 3.2),
        Patch("39 79 m 42 84 49 83 50 77 c 51 83 58 84 61 79 c"),
        Patch("29 74 m 8 71 l 30 80 m 11 85 l 71 74 m 92 71 l 70 80 m 89 85 l"),
    ),
    "carrot": (
        oval(GREEN, 62, 19, 6.5, 16, 3), oval(GREEN, 81, 38, 6.5, 16, 87), oval(GREEN, 77, 23, 7, 21, 45),
        Patch("46 31 m 58 23 77 42 69 54 c 58 70 24 91 11 94 c 7 95 5 93 6 89 c 9 76 30 42 46 31 c h",
              ORANGE),
        Patch("37 40 m 46 48 l 52 70 m 44 62 l 23 58 m 31 65 l 32 84 m 26 78 l"),
    ),
    "bee": (
        oval(SKY, 30, 28, 12, 19, -28), oval(SKY, 51, 25, 12, 19, 14),
        Patch("14 58 m 3 65 l 14 71 l h", BLACK), oval(YELLOW, 44, 64, 32, 24),
        Patch("26 45 m 22 58 22 70 26 83 c 33 86 l 29 72 29 56 33 42 c h", BLACK),
        Patch("44 40 m 40 56 40 72 44 88 c 51 87 l 47 72 47 56 51 41 c h", BLACK),
        Patch("72 42 m 72 34 71 30 69 25 c 83 43 m 85 36 87 32 91 28 c"),
        oval(BLACK, 69, 24, 2.5), oval(BLACK, 91, 27, 2.5), oval(YELLOW, 77, 60, 20),
        *eye(72, 56), *eye(86, 56), Patch("72 67 m 76 73 83 73 87 66 c"),
    ),
    "flower": (
        Patch("50 55 m 50 98 l"),
        Patch("50 93 m 50 78 64 70 82 72 c 80 86 68 94 50 93 c h", GREEN),
        Patch("50 93 m 50 78 36 70 18 72 c 20 86 32 94 50 93 c h", GREEN),
        *(oval(PINK, 50 + 20 * math.sin(turn), 36 - 20 * math.cos(turn), 13)
          for turn in (petal * math.tau / 5 for petal in range(5))),
        oval(YELLOW, 50, 36, 13),
    ),
    "dog": (
        Patch("50 12 m 72 12 79 30 79 52 c 79 74 68 85 50 85 c 32 85 21 74 21 52 c 21 30 28 12 50 12 c h",
              TAN),
        Patch("32 16 m 14 12 2 40 4 56 c 6 68 20 66 23 54 c 26 42 26 28 32 16 c h", BROWN),
        Patch("68 16 m 86 12 98 40 96 56 c 94 68 80 66 77 54 c 74 42 74 28 68 16 c h", BROWN),
        *eye(38, 42), *eye(62, 42), oval(CREAM, 50, 68, 20, 16),
        Patch("43 74 m 42 96 58 96 57 74 c 50 69 l h", RED), oval(BLACK, 50, 59, 6.5, 4),
        Patch("37 70 m 41 77 49 75 50 67 c 51 75 59 77 63 70 c 50 62 m 50 68 l"),
    ),
    "bone": (
        Patch("29 57 m 59 33 l 54 20 64 10 74 14 c 80 16 83 22 82 28 c 90 27 97 33 96 42 c "
              "95 53 80 57 72 48 c 42 72 l 47 85 36 95 26 91 c 20 89 17 83 18 77 c "
              "10 78 3 72 4 63 c 5 52 21 48 29 57 c h", CREAM),
    ),
    "cat": (
        Patch("16 50 m 14 8 l 44 28 l h 84 50 m 86 8 l 56 28 l h", ORANGE),
        Patch("22 40 m 21 20 l 36 30 l h 78 40 m 79 20 l 64 30 l h", PINK),
        oval(ORANGE, 50, 58, 38, 33), *eye(35, 54), *eye(65, 54),
        Patch("45 63 m 55 63 l 50 69 l h", PINK),
        Patch("38 73 m 42 79 49 77 50 69 c 51 77 58 79 62 73 c"),
        Patch("50 26 m 50 39 l 41 27 m 42 36 l 59 27 m 58 36 l"),
        Patch("26 66 m 3 63 l 27 72 m 6 79 l 74 66 m 97 63 l 73 72 m 94 79 l"),
    ),
    "fish": (
        Patch("70 52 m 80 40 88 33 97 31 c 92 45 92 59 97 73 c 88 71 80 64 70 52 c h", YELLOW),
        Patch("30 32 m 38 16 56 14 66 19 c 61 26 60 32 61 40 c h", YELLOW),
        Patch("38 72 m 42 84 52 88 60 86 c 56 80 55 74 56 66 c h", YELLOW),
        Patch("3 53 m 16 22 56 20 77 52 c 56 84 16 82 3 53 c h", BLUE), *eye(22, 47),
        Patch("33 37 m 40 47 40 59 33 69 c 12 59 m 16 62 20 62 23 60 c"),
        Patch("48 43 m 54 45 54 51 48 53 c 54 55 54 61 48 63 c 58 48 m 64 50 64 56 58 58 c"),
    ),
    "rocket": (
        Patch("39 74 m 36 86 45 91 50 98 c 55 91 64 86 61 74 c h", YELLOW),
        Patch("34 50 m 20 58 16 72 17 86 c 37 73 l h 66 50 m 80 58 84 72 83 86 c 63 73 l h", RED),
        Patch("50 2 m 72 20 73 52 63 76 c 37 76 l 27 52 28 20 50 2 c h", WHITE),
        Patch("50 2 m 57 8 62 15 65 23 c 56 26 44 26 35 23 c 38 15 43 8 50 2 c h", RED),
        oval(SKY, 50, 42, 9), Patch("34 66 m 44 68 56 68 66 66 c"),
    ),
    "planet": (
        oval(YELLOW, 50, 50, 49, 16, -20), oval(WHITE, 50, 49, 38, 8, -20), oval(PURPLE, 50, 50, 30),
        oval(PINK, 41, 36, 6), oval(PINK, 61, 39, 3.5), oval(PINK, 35, 52, 2.5),
        Patch("4 66.8 m 7 75 30 74 55.5 65 c 81 56 99 41.5 96 33.2 c 85.7 36 l "
              "87 40 72.5 49.4 52.7 56.5 c 33 63.7 16 66 14.3 62 c h", YELLOW),
    ),
    "car": (
        Patch("4 70 m 3 56 6 48 18 46 c 22 30 30 22 46 22 c 62 22 68 32 74 46 c 92 48 97 56 96 70 c h", RED),
        Patch("27 46 m 29 36 34 30 43 30 c 43 46 l h 50 30 m 58 30 62 37 66 46 c 50 46 l h", SKY),
        oval(YELLOW, 89, 57, 4), Patch("50 54 m 56 54 l"),
        oval(BLACK, 26, 72, 11), oval(GREY, 26, 72, 6), oval(BLACK, 73, 72, 11), oval(GREY, 73, 72, 6),
    ),
    "house": (
        Patch("68 34 m 68 13 l 80 13 l 80 42 l h", BROWN), Patch("16 44 m 84 44 l 84 94 l 16 94 l h", CREAM),
        Patch("4 47 m 50 6 l 96 47 l h", RED), oval(SKY, 50, 32, 6.5),
        Patch("26 94 m 26 68 l 26 55 46 55 46 68 c 46 94 l h", GREEN), oval(BLACK, 41, 78, 0.8),
        Patch("56 58 m 76 58 l 76 78 l 56 78 l h", SKY), Patch("66 58 m 66 78 l 56 68 m 76 68 l"),
    ),
    "boat": (
        Patch("48 70 m 48 3 l"), Patch("48 3 m 64 8 l 48 14 l h", RED),
        Patch("53 18 m 72 28 84 44 88 62 c 53 62 l h", YELLOW), Patch("43 24 m 43 62 l 14 62 l h", WHITE),
        Patch("8 69 m 92 69 l 88 80 82 88 76 91 c 24 91 l 18 88 12 80 8 69 c h", RED),
        Patch("3 88 m 11 93 19 93 26 86 c 34 93 42 93 50 86 c 58 93 66 93 74 86 c 81 93 89 93 97 88 c "
              "92 100 8 100 3 88 c h", BLUE),
    ),
    "island": (
        oval(BLUE, 50, 87, 47, 10), Patch("14 86 m 26 62 74 62 86 86 c 66 92 34 92 14 86 c h", YELLOW),
        Patch("42 76 m 48 60 49 44 47 28 c 54 28 l 58 44 58 60 55 76 c h", BROWN),
        Patch("50 26 m 42 8 26 2 14 10 c 26 14 38 20 50 26 c h", GREEN),
        Patch("50 26 m 58 8 74 2 86 10 c 74 14 62 20 50 26 c h", GREEN),
        Patch("50 26 m 32 16 14 26 12 46 c 24 36 36 31 50 26 c h", GREEN),
        Patch("50 26 m 68 16 86 26 88 46 c 76 36 64 31 50 26 c h", GREEN),
        oval(TAN, 45, 32, 5), oval(TAN, 56, 32, 5),
    ),
}
# fmt: on
