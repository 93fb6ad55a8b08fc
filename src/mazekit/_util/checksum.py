"""The checksum that tells our own result, which may be replaced, from somebody's work.

Each drawing or page ends in a comment with the checksum of the rest, which no longer fits once it is edited.
"""

from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple
from zlib import crc32

WORDS = b"Drawn by mazekit-%08x"
NEAR_THE_END = 100  # bytes; the comment and all that follows it are shorter


class Comment(NamedTuple):
    """How a kind of file holds a remark."""

    wrap: Callable[[bytes], bytes]
    trailer: int = 0  # the bytes that must stay last


def png_chunk(name: bytes, data: bytes) -> bytes:
    return len(data).to_bytes(4) + name + data + crc32(name + data).to_bytes(4)


MARKUP = Comment(lambda words: b"<!-- %s -->\n" % words)
COMMENTS = {
    ".png": Comment(lambda words: png_chunk(b"tEXt", b"Comment\0" + words), trailer=12),
    ".gif": Comment(lambda words: b"\x21\xfe%c%s\0" % (len(words), words), trailer=1),
    ".pdf": Comment(lambda words: b"%% %s\n" % words),
    ".txt": Comment(lambda words: b"\n%s\n" % words),
    ".svg": MARKUP,
    ".html": MARKUP,
}


def with_checksum(data: bytes, suffix: str) -> bytes:
    r"""A file's bytes with their checksum. A table has no place for one, and is known by its heading.

    >>> with_checksum(b"S*E\n", ".txt")
    b'S*E\n\nDrawn by mazekit-a0fdee38\n'
    """
    if not (comment := COMMENTS.get(suffix.lower())):
        return data
    end = len(data) - comment.trailer
    return data[:end] + comment.wrap(WORDS % crc32(data)) + data[end:]


def is_result(path: Path) -> bool:
    """Whether this file is exactly as mazekit drew it."""
    if not (comment := COMMENTS.get(path.suffix.lower())):
        return False
    with path.open("rb") as file:
        file.seek(max(path.stat().st_size - NEAR_THE_END, 0))
        if WORDS.partition(b"%")[0] not in file.read():
            return False
    data = path.read_bytes()
    end = len(data) - comment.trailer
    content = data[: end - len(comment.wrap(WORDS % 0))] + data[end:]
    return with_checksum(content, path.suffix) == data
