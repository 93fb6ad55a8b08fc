"""What the benchmarks share: a clock, a table, and the refusal to time uncompiled kernels."""

import ctypes
import platform
import subprocess
import sys
import time

from mazekit.kernels import compiled

if not compiled():
    sys.exit("the kernels are not compiled: install a C compiler and reinstall mazekit")

M_TRIM_THRESHOLD, M_MMAP_MAX = -1, -4  # settings of glibc's allocator


def keep_freed_memory():
    """Have the allocator keep what is freed, so that no repeated query pays for page faults.

    The peers allocate a map's worth of memory for each query. Whether that is fresh from the system otherwise
    depends on what ran before, and can double their time.
    """
    if platform.libc_ver()[0] == "glibc":
        libc = ctypes.CDLL(None)
        assert libc.mallopt(M_MMAP_MAX, 0) and libc.mallopt(M_TRIM_THRESHOLD, 2**31 - 1)


def best(work, seconds=0.5, least=3):
    """The shortest time of `work()`, over `seconds` and at least `least` runs, and its last result."""
    times, total = [], 0
    while len(times) < least or total < seconds:
        began = time.perf_counter()
        result = work()
        times.append(time.perf_counter() - began)
        total += times[-1]
    return min(times), result


def process(*arguments, status=0):
    """Work that runs a fresh Python with these arguments, and gives its output."""

    def work():
        done = subprocess.run([sys.executable, *map(str, arguments)], capture_output=True)
        assert done.returncode == status, done.stderr.decode()
        return done.stdout

    return work


def duration(seconds):
    scale, unit = (1, "s") if seconds >= 1 else (1e3, "ms") if seconds >= 1e-3 else (1e6, "µs")
    return f"{seconds * scale:.3g} {unit}"


def row(*cells):
    print("| " + " | ".join(map(str, cells)) + " |", flush=True)


def heading(*names):
    print()
    row(*names)
    row(*["---"] * len(names))


def peak(code):
    """The seconds and megabytes that a fresh Python takes over some code. Linux only."""
    seconds, status = best(process("-c", f"{code}; print(open('/proc/self/status').read())"), 0, 1)
    return seconds, int(status.split(b"VmHWM:")[1].split()[0]) / 1000
