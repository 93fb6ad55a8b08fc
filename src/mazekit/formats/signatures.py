"""What shows a named format: a file's first bytes, or the lines of a text. No file has two of these.

They are apart from the readers so that a file loads only its own.
"""

import re

from mazekit.formats.text.lines import unquoted

# By the name of Pillow's decoder. No others are tried: some of them run programs.
PICTURES = {
    "Png": rb"\x89PNG",
    "Jpeg": rb"\xff\xd8\xff",
    "Gif": rb"GIF8[79]a",
    "Bmp": rb"BM.{12}.\0\0\0",
    "WebP": rb"RIFF....WEBP",
    "Ppm": rb"P[1-6]\s+[#\d]",
    "Heif": rb"....ftyp(hei[cxms]|hev[cx]|m[is]f1)",
    "Pdf": rb"%PDF-",
}
POINT = re.compile(r"\(?(\d{1,9})\s*[,;]\s*(\d{1,9})\)?\s*(?:#.*)?")
TITLE_LINES = 50  # that may stand above a format's own header, or below its end


def picture_kind(head: bytes) -> str | None:
    if head[:1] not in b"\x89\xffGBRP%\0":  # it spares a text maze the compiling of the patterns
        return None
    return next((kind for kind, signature in PICTURES.items() if re.match(signature, head, re.S)), None)


def is_npy(head: bytes) -> bool:
    return head.startswith(b"\x93NUMPY")


def is_maz(head: bytes) -> bool:
    return len(head) == 256 and max(head) < 16 and not head.isspace()


def is_dataset(head: bytes) -> bool:
    """An archive whose first member, named from byte 30, is that of one of our data sets."""
    return is_archive(head) and head.startswith((b"walls.npy", b"passages.npy"), 30)


def is_archive(head: bytes) -> bool:
    return head.startswith(b"PK\3\4")


def is_tmx(head: bytes) -> bool:
    return _opening(head).startswith(b"<") and b"<map" in head


def is_json(head: bytes) -> bool:
    """An object, or lists that hold more than cells. A plain list of rows is read as any program's is."""
    return (b"{" in head or b"[" in head) and json_start(_opening(head).decode(errors="replace")) is not None


def json_start(text: str) -> int | None:
    """Where such JSON begins, below any title or fence, but not inside a program or after a maze."""
    match = re.match(r"(?:[^\n={\[]*\n){0,4}?\s*(?=[\[\s]*+\{\s*\"[^\"]*\"\s*:|\[\s*\[\s*\[)", text)
    return match.end() if match else None


def is_movingai(lines: list[str]) -> bool:
    return any("octile" in line[:40].lower() and "type" in line.lower() for line in lines[:TITLE_LINES])


def is_ros(lines: list[str]) -> bool:
    return any(":" in line and "free_thresh" in line for line in lines if len(line) < 1000)


def is_hex42(lines: list[str]) -> bool:
    tail = list(filter(None, map(unquoted, lines[-TITLE_LINES:])))
    return any("," in line or ";" in line for line in tail[-9:]) and hex42_ends(tail) > 0


def is_num(lines: list[str]) -> bool:
    """Six numbers a line, of which the first two count on as no table of walls does."""
    rows = [line.split() for line in lines[-TITLE_LINES:] if line[:1] not in "#X" and len(line) < 80]
    six = [row for row in rows if len(row) == 6 and "".join(row).isdecimal() and set(row[2:]) <= {"0", "1"}]
    beyond_bits = sum(not set(row[:2]) <= {"0", "1"} for row in six)
    return beyond_bits > 1 and len({tuple(row[:2]) for row in six}) >= max(6, len(six) - 2)


def pyamaze_heading(lines: list[str]) -> tuple[int, list[str]] | None:
    """Which line names pyamaze's columns, and their names."""
    for place, line in enumerate(lines[:TITLE_LINES]):
        if "CELL" in (heading := line[:200].upper()):
            names = re.findall(r'\w+|^[" ]*(?=[,;])', heading)  # pandas gives its first column no name
            if all(names.count(name) == 1 for name in ("CELL", "N", "E", "S", "W")):
                return place, names
    return None


def hex42_ends(lines: list[str]) -> int:
    """Which of these filled lines holds the start, below the rows of rooms; 0 if none."""
    for place in range(max(len(lines) - 9, 1), len(lines) - 1):
        if all(map(POINT.fullmatch, lines[place : place + 2])):
            # Rows of only 0 and 1 are blocks, unless a route follows, or none is needed.
            bottom, route = lines[place - 1], "".join(lines[place + 2 : place + 3])
            rows = [line for line in lines[:place] if len(line) == len(bottom)]
            has_sides = bottom.strip("01") or any(map(_has_high_digit, rows))
            solved = route.isalpha() or lines[place] == lines[place + 1]
            return place if bottom.isalnum() and (has_sides or solved) else 0
    return 0


def _has_high_digit(row: str) -> bool:
    """Whether a row is hexadecimal, and its first digit past 0 and 1 is no marker, as 2 and 3 are."""
    return not row.strip("0123456789ABCDEF") and row.lstrip("01")[:1] not in "23"


def _opening(head: bytes) -> bytes:
    return head.removeprefix(b"\xef\xbb\xbf").lstrip()
