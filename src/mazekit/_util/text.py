"""Small helpers for what is said to people."""


def printable(text: object) -> str:
    r"""Users' text with its control characters spelled out, so that it cannot drive a terminal.

    >>> print(printable("a\x1b[2J"))
    a\x1b[2J
    """
    if (plain := str(text)).isprintable():
        return plain
    return "".join(char if char.isprintable() or char == "\n" else ascii(char)[1:-1] for char in plain)


def count(number: int, noun: str) -> str:
    """
    >>> count(1, "move"), count(1200, "move")
    ('1 move', '1,200 moves')
    """
    return f"1 {noun}" if number == 1 else f"{number:,} {noun}s"
