"""The classic recursive solver, watched as it runs: python examples/recursive_search.py [FILE]"""

import sys

import mazekit


def search(mouse):
    """Whether the goal can be reached from here. If so, the mouse is left standing on it."""
    if mouse.at_goal:
        return True
    for go in mouse.go_north, mouse.go_west, mouse.go_east, mouse.go_south:
        if go():
            if search(mouse):
                return True
            mouse.back()
    return False


if __name__ == "__main__":
    maze = mazekit.read(sys.argv[1] if sys.argv[1:] else "sample:mouse")
    sys.setrecursionlimit(maze.open + 1000)
    mouse = mazekit.Mouse(maze)
    found = search(mouse)
    mazekit.watch(mouse.solution())
    print("Hooray, cheese!" if found else "Alas, no cheese.")
