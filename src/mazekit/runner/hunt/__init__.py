"""The search for the smallest maze on which a program fails."""

LARGEST = 999  # rows and columns: a corridor that fills them overflows any usual stack
