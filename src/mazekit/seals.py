"""Moved to checksum; this goes once its callers have moved."""

from mazekit.checksum import is_result, with_checksum

sealed = with_checksum
__all__ = ["is_result", "sealed"]
