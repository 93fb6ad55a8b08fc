"""Judging other people's routes."""

from mazekit.marking.judge import Verdict as Verdict
from mazekit.marking.judge import check as check
