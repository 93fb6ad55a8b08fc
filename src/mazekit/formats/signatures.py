"""The first bytes of the binary formats. It is apart from them so that text never loads Pillow."""

import re

# By the name of Pillow's decoder. No others are tried: some of them run programs.
PICTURES = {
    "Png": rb"\x89PNG",
    "Jpeg": rb"\xff\xd8\xff",
    "Gif": rb"GIF8[79]a",
    "Bmp": rb"BM.{12}.\0\0\0",
    "WebP": rb"RIFF....WEBP",
    "Ppm": rb"P[1-6]\s+[#\d]",
}


def picture_kind(head: bytes) -> str | None:
    return next((kind for kind, signature in PICTURES.items() if re.match(signature, head, re.S)), None)


def is_npy(head: bytes) -> bool:
    return head.startswith(b"\x93NUMPY")
