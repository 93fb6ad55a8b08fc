"""The byte that a search keeps for each cell: wall, visited flag and the way back, all in one.

A cell that a search has reached holds `run * REACHED + heading`: it was entered by a run of one or two
steps in that heading. The sources become `WALL`, where the way back ends.
"""

WALL, REACHED = 1, 8

# Headings go clockwise from north, so the odd ones are diagonal, and a right angle is 2.
DOWN = [-1, -1, 0, 1, 1, 1, 0, -1]
RIGHT = [0, 1, 1, 1, 0, -1, -1, -1]

# The square root of 2, cut short so that sums are exact and equal routes tie.
DIAGONAL = round(2**0.5 * 2**32) / 2**32

GATHER = 0x0102040810204080  # a word of eight cells, times this, has them as its top eight bits
# Each shift of a de Bruijn sequence begins with six other bits, which therefore tell the shift.
DE_BRUIJN = 0x03F79D71B4CB0A89
SHIFTS = sorted(range(64), key=lambda shift: (DE_BRUIJN << shift) % 2**64)
SIGNAL_INTERVAL = 1 << 20  # cells that a search expands between looks at Ctrl-C
