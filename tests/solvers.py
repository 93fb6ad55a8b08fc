"""Right solvers that print in different styles. Each reads a maze with a header of its rows and columns."""

PRELUDE = """
import sys
grid = [list(line) for line in open(sys.argv[1]).read().splitlines()[1:]]
cells = {(r, c): symbol for r, row in enumerate(grid) for c, symbol in enumerate(row)}
start, goal = (next(cell for cell in cells if cells[cell] == end) for end in "SE")
MOVES = (-1, 0), (0, 1), (1, 0), (0, -1)
def show(joiner=""): print("\\n".join(map(joiner.join, grid)))
"""
BREADTH_FIRST = f"""{PRELUDE}
paths, queue = {{start: [start]}}, [start]
for r, c in queue:
    for cell in ((r + dr, c + dc) for dr, dc in MOVES):
        if cells.get(cell, "#") != "#" and cell not in paths:
            paths[cell] = [*paths[r, c], cell]
            queue.append(cell)
path = paths.get(goal, [])
NAMES = {{(-1, 0): "up", (0, 1): "right", (1, 0): "down", (0, -1): "left"}}
moves = [NAMES[b[0] - a[0], b[1] - a[1]] for a, b in zip(path, path[1:])]
def draw(symbol):
    for r, c in path[1:-1]: grid[r][c] = symbol
"""
RECURSIVE = f"""{PRELUDE}
def solve(r, c):
    if (r, c) == goal: return True
    if (r, c) not in cells or grid[r][c] not in ".S": return False
    grid[r][c] = "*"
    for dr, dc in MOVES:
        if solve(r + dr, c + dc): return True
    grid[r][c] = DEAD_END
"""
PRINTING = {
    "positions": "print(path or 'No path found')",
    "contest": "print(*(['YES', len(moves), ''.join(move[0].upper() for move in moves)] "
    "if path else ['NO']), sep='\\n')",
    "logged": "print('Visited:', queue); "
    "print(f'Shortest path: {path}' if path else 'Goal is unreachable.'); print('Time: 2 s')",
    "a line a step": "[print('Move', move) for move in moves] if path else print('The mouse gives up')",
    "silent": "path and print(' -> '.join(f'({r},{c})' for r, c in path))",
    "raises": "if not path:\n    raise Exception('no solution')\nprint('Solution:'); draw('*'); show()",
    "before and after": "print('Maze:'); show(); draw('o'); "
    "print('Solved:' if path else 'Unsolvable'); show(' ')",
    "spanish": "print('Camino: ' + ' '.join(map(str, path)) if path else 'No hay camino')",
    "json": "import json; print(json.dumps({'explored': len(queue), 'path': path or None}))",
    "tagged": "print('I think (1, 1) is open.', "
    'f\'<answer>{", ".join(moves) or "no path"}</answer> Done\')',
    "unwinding": "print(*path[::-1], sep='\\n') if path else print('没有路')",
    "without its ends": "[print(row) for row in grid]; print('Route:', path[1:-1] if path else None)",
    "summary": "print(f'Path from {start} to {goal}:', *path, f'cost {len(moves)}') if path else print(-1)",
}
SOLVERS = {name: BREADTH_FIRST + code for name, code in PRINTING.items()}
SOLVERS["dead ends"] = f"{RECURSIVE}DEAD_END = 'v'\nsolve(*start); show()"
SOLVERS["textbook"] = (
    f"{RECURSIVE}DEAD_END = 'V'\nprint('Found a way' if solve(*start) else 'No way out!'); show()"
)
