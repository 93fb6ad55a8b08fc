"""Making mazes, and measuring them."""

from mazekit.generation.recipe import generate as generate
from mazekit.generation.statistics import stats as stats
