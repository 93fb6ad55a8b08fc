"""What the symbols of a grid mean.

`wall` and `endpoints` each hold one ordered table of rules, and `grid.interpret` applies both.
"""
