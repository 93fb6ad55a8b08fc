"""Maze files: a module for each family of formats, and one table of them in `catalogue`."""
