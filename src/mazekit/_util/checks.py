"""Checks of arguments. Each error names its parameter."""

import math
from collections.abc import Collection
from numbers import Real

import numpy as np

from mazekit.errors import MazeError


def check_count(value: object, parameter: str, least: int = 1, most: float = math.inf) -> None:
    if not (isinstance(value, int | np.integer) and least <= int(value) <= most):
        limits = f"from {least}" + (f" to {most:,}" if most < math.inf else "")
        raise MazeError(f"must be a whole number {limits}, not {value}", parameter=parameter)


def check_share(value: object, parameter: str) -> None:
    if not (isinstance(value, Real) and 0 <= float(value) <= 1):
        raise MazeError(f"must be a share from 0 to 1, not {value}", parameter=parameter)


def check_choice(value: object, choices: Collection[str], parameter: str) -> None:
    if not (isinstance(value, str) and value in choices):
        raise MazeError(f"must be one of {', '.join(choices)}, not {value or 'nothing'}", parameter=parameter)
