"""Maze files: a module for each family of formats, and one table of them in `catalogue`."""

from mazekit.formats.reading import parse as parse
from mazekit.formats.reading import read as read
from mazekit.formats.writing import write as write
