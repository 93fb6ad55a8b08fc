"""Students' solvers in many styles, right and wrong, as the text of Python programs."""

from textwrap import dedent

# Each program begins so. It takes any grid of S, an end symbol, and X, x or # for walls.
PRELUDE = """\
import sys
lines = open(sys.argv[1]).read().splitlines()
grid = [list(line) for line in lines if any(wall in line for wall in "#Xx-")]
H, W = len(grid), len(grid[0])
def find(symbols, default=None):
    return next(((r, c) for r in range(H) for c in range(W) if grid[r][c] in symbols), default)
start, goal = find("S", (1, 1)), find("EF$")
MOVES = (-1, 0), (0, 1), (1, 0), (0, -1)
seen = set()
def is_open(r, c):
    return 0 <= r < H and 0 <= c < W and grid[r][c] not in "#Xx|-"
"""


def program(body):
    return PRELUDE + dedent(body)


PROBING = """
def search(row, col):
    if not (0 <= row < H and 0 <= col < W):
        return False
    if grid[row][col] in "#X|-":
        return False
    if (row, col) in seen:
        return False
    if (row, col) == goal:
        return True
    seen.add((row, col))
    for dr, dc in MOVES:
        if search(row + dr, col + dc):
            return True
    return False
print(search(*start))
"""

CORRECT = {
    "probes": PROBING,
    "looks before it calls": """
        def solve(maze, pos, path):
            if pos == goal:
                return path
            for dr, dc in MOVES:
                step = pos[0] + dr, pos[1] + dc
                if is_open(*step) and step not in path:
                    found = solve(maze, step, path + [step])
                    if found:
                        return found
        print(solve(grid, start, [start]) or "No path")
        """,
    "column first": """
        def walk(depth, x, y):
            if not is_open(y, x) or (x, y) in seen:
                return False
            seen.add((x, y))
            return (y, x) == goal or any(walk(depth + 1, x + a, y + b) for a, b in MOVES)
        print(walk(1, start[1], start[0]))
        """,
    "x is the row, counted from 1": """
        def go(x, y):
            if not is_open(x - 1, y - 1) or (x, y) in seen:
                return 0
            seen.add((x, y))
            return int((x - 1, y - 1) == goal) or go(x + 1, y) or go(x, y + 1) or go(x - 1, y) or go(x, y - 1)
        print("found" if go(start[0] + 1, start[1] + 1) else "lost")
        """,
    "a method, with point objects": """
        from dataclasses import dataclass
        @dataclass(frozen=True)
        class Point:
            x: int
            y: int
        class Solver:
            def __init__(self):
                self.height, self.width, self.calls = H, W, 0
            def __visit(self, here, end):
                self.calls += 1
                if not is_open(here.y, here.x) or here in seen:
                    return False, []
                if here == end:
                    return True, [here]
                seen.add(here)
                for dy, dx in MOVES:
                    found, path = self.__visit(Point(here.x + dx, here.y + dy), end)
                    if found:
                        return True, [here] + path
                return False, []
            def solve(self):
                return self.__visit(Point(*start[::-1]), Point(*goal[::-1]))
        print(Solver().solve()[0])
        """,
    "a flag, and no results": """
        found = False
        def explore(r, c):
            global found
            seen.add((r, c))
            for dr, dc in MOVES:
                found = found or (r + dr, c + dc) == goal
                if not found and is_open(r + dr, c + dc) and (r + dr, c + dc) not in seen:
                    explore(r + dr, c + dc)
        explore(*start)
        print(found)
        """,
    "returns True, but reports by printing": """
        def explore(r, c):
            if (r, c) == goal:
                print("Hooray")
                return True
            if is_open(r, c) and (r, c) not in seen:
                seen.add((r, c))
                for dr, dc in MOVES:
                    explore(r + dr, c + dc)
        explore(*start)
        """,
    "the shortest of all paths": """
        def length(r, c):
            if (r, c) == goal:
                return 0
            if not is_open(r, c) or (r, c) in seen:
                return float("inf")
            seen.add((r, c))
            best = 1 + min(length(r + dr, c + dc) for dr, dc in MOVES)
            seen.remove((r, c))
            return best
        print("best", length(*start))
        """,
    "never marks its start": """
        def solve(r, c):
            if not is_open(r, c) or grid[r][c] == "v":
                return False
            if (r, c) == goal:
                return True
            if (r, c) != start:
                grid[r][c] = "v"
            return solve(r, c - 1) or solve(r - 1, c) or solve(r + 1, c) or solve(r, c + 1)
        print(solve(*start))
        """,
    "a generator": """
        def paths(path):
            if path[-1] == goal:
                yield path
            for dr, dc in MOVES:
                step = path[-1][0] + dr, path[-1][1] + dc
                if is_open(*step) and step not in path:
                    yield from paths(path + [step])
        print(min(paths([start]), key=len, default="No path"))
        """,
    "raises at the goal": """
        class Found(Exception):
            pass
        def search(cell):
            if tuple(cell) == goal:
                raise Found
            if is_open(*cell) and tuple(cell) not in seen:
                seen.add(tuple(cell))
                for dr, dc in MOVES:
                    search([cell[0] + dr, cell[1] + dc])
        try:
            search(list(start))
        except Found:
            print("Hooray")
        """,
    "a wall follower": """
        def follow(r, c, heading):
            if (r, c) == goal or (r, c, heading) in seen:
                return (r, c) == goal
            seen.add((r, c, heading))
            for turn in 1, 0, 3, 2:
                dr, dc = MOVES[(heading + turn) % 4]
                if is_open(r + dr, c + dc):
                    return follow(r + dr, c + dc, (heading + turn) % 4)
        print(follow(*start, 3))
        """,
    "backwards, decorated, in a thread": """
        import functools, threading
        def counted(function):
            @functools.wraps(function)
            def wrapper(*arguments):
                return function(*arguments)
            return wrapper
        @counted
        def back(row, col):
            if not is_open(row, col) or (row, col) in seen:
                return []
            seen.add((row, col))
            if (row, col) == start:
                return [start]
            for dr, dc in MOVES:
                if path := back(row + dr, col + dc):
                    return path + [(row, col)]
            return []
        threading.Thread(target=lambda: print(back(*goal) or "No path")).start()
        """,
    "a default start, and a second recursion": """
        def show(items, index=0, indent=0):
            return "" if index == len(items) else f"{items[index]} " + show(items, index + 1, indent + 1)
        def solve(row=None, col=None, came_row=-1, came_col=-1):
            if row is None:
                row, col = start
            if not is_open(row, col) or (row, col) in seen:
                return None
            seen.add((row, col))
            if (row, col) == goal:
                return [goal]
            for dr, dc in MOVES:
                if path := solve(row + dr, col + dc, row, col):
                    return [(row, col)] + path
        print(show(solve() or ["No path"]))
        """,
    "cells that know their neighbours": """
        class Cell:
            def __init__(self, x, y):
                self.x, self.kind, self.y, self.neighbours, self.parent = x, 0, y, [], None
            def find(self):
                seen.add(self)
                for cell in self.neighbours if (self.y, self.x) != goal else ():
                    if cell not in seen:
                        cell.parent = self
                        if found := cell.find():
                            return found
                return self if (self.y, self.x) == goal else None
        cells = {(r, c): Cell(c, r) for r in range(H) for c in range(W) if is_open(r, c)}
        for (r, c), cell in cells.items():
            cell.neighbours = [cells[r + dr, c + dc] for dr, dc in MOVES if (r + dr, c + dc) in cells]
        print(bool(cells[start].find()))
        """,
    "recurses over the directions too": """
        def go(r, c, d=0):
            if (r, c) == goal or d == 4:
                return (r, c) == goal
            seen.add((r, c))
            step = r + MOVES[d][0], c + MOVES[d][1]
            return (is_open(*step) and step not in seen and go(*step)) or go(r, c, d + 1)
        print(go(*start))
        """,
    "counts its visits, as the dollar program does": """
        visits, path = {}, []
        def search(start_row, start_col, end_row, end_col):
            here = start_row, start_col
            visits[here] = 1
            path.append(here)
            if here == (end_row, end_col):
                print(path)
                sys.exit()
            for dr, dc in MOVES:
                if is_open(start_row + dr, start_col + dc) and (start_row + dr, start_col + dc) not in visits:
                    search(start_row + dr, start_col + dc, end_row, end_col)
                    visits[here] += 1
            path.pop()
        search(*start, *goal)
        print("No path")
        """,
    "False means stop": """
        def keep_going(r, c):
            seen.add((r, c))
            steps = [(r + dr, c + dc) for dr, dc in MOVES if is_open(r + dr, c + dc)]
            return goal not in steps and all(step in seen or keep_going(*step) for step in steps)
        unsolved = keep_going(*start)
        """,
    "deepens step by step": """
        def limited(r, c, left, best):
            if not is_open(r, c) or best.get((r, c), -1) >= left:
                return False
            best[r, c] = left
            return (r, c) == goal or any(limited(r + dr, c + dc, left - 1, best) for dr, dc in MOVES)
        print(any(limited(*start, limit, {}) for limit in (0, 1, 2, 5, 200)))
        """,
}

# Carrano's functions call one another, and the creature carries the position.
TEXTBOOK = """
import sys
(width, height), (exit_col, exit_row), (col, row), *rows = [
    line.split() if line[0].isdigit() else list(line) for line in open(sys.argv[1]).read().splitlines()
]
class Creature:
    def __init__(self):
        self.row, self.col = int(row), int(col)
def move(creature, down, right, onward):
    r, c = creature.row + down, creature.col + right
    if not (0 <= r < len(rows)) or rows[r][c] != " ":
        return False
    creature.row, creature.col, rows[r][c] = r, c, "*"
    if (r, c) == (int(exit_row), int(exit_col)) or any(go(creature) for go in onward):
        return True
    creature.row, creature.col, rows[r][c] = r - down, c - right, "v"
    return False
def go_north(creature): return move(creature, -1, 0, [go_west, go_north, go_east])
def go_south(creature): return move(creature, 1, 0, [go_west, go_east, go_south])
def go_west(creature): return move(creature, 0, -1, [go_west, go_north, go_south])
def go_east(creature): return move(creature, 0, 1, [go_north, go_east, go_south])
print(go_north(Creature()))
"""

QUEUE = """
def neighbours(cell):
    return [(cell[0] + dr, cell[1] + dc) for dr, dc in MOVES if is_open(cell[0] + dr, cell[1] + dc)]
queue = [start]
for cell in queue:
    if cell == goal:
        break
    queue += [each for each in neighbours(cell) if each not in queue]
"""

BUGS = {  # each is PROBING with one change
    "through-wall": ('if grid[row][col] in "#X|-":', "if False:"),
    "off-grid": ("0 <= row < H and 0 <= col < W", "-H < row < H and -W < col < W"),
    "revisits": ("seen.add((row, col))", "pass"),
    "missed-move": ("for dr, dc in MOVES:", "for dr, dc in MOVES[:3]:"),
    "result-lost": ("            return True", "            pass"),
}
