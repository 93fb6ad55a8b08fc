"""The containers that grow while a kernel runs. containers.pxd gives their C types."""

from typing import Any

import cython
import numpy as np


def doubled(buffer: Any) -> Any:
    """A buffer of twice the size that starts with the same values."""
    old = np.asarray(buffer)
    new = np.empty(2 * len(old), old.dtype)
    new[: len(old)] = old
    return new.data


class Heap:
    """A 4-ary min-heap. A new item goes ahead of its equals, which makes A* dive at the goal."""

    def __init__(self) -> None:
        self.keys: Any = np.empty(1024).data
        self.items: Any = np.empty(1024, np.longlong).data
        self.size = 0
        self.key = 0.0  # of the item last popped

    def push(self, key: cython.double, item: cython.longlong) -> cython.int:
        if self.size + 4 >= len(self.keys):
            with cython.gil:
                self.keys, self.items = doubled(self.keys), doubled(self.items)
        hole: cython.Py_ssize_t = self.size
        self.size += 1
        while hole and key <= self.keys[(hole - 1) >> 2]:
            parent: cython.Py_ssize_t = (hole - 1) >> 2
            self.keys[hole], self.items[hole] = self.keys[parent], self.items[parent]
            hole = parent
        self.keys[hole], self.items[hole] = key, item
        return 0

    def pop(self) -> cython.longlong:
        first: cython.longlong = self.items[0]
        self.key = self.keys[0]
        self.size -= 1
        size: cython.Py_ssize_t = self.size
        key: cython.double = self.keys[size]
        # Children past the end look like the item being placed, so they never win and need no test.
        self.keys[size + 1] = self.keys[size + 2] = key
        hole: cython.Py_ssize_t = 0
        while 4 * hole + 1 < size:
            # The least of four children, by arithmetic: a branch here is a coin toss.
            child: cython.Py_ssize_t = 4 * hole + 1
            a: cython.double = self.keys[child]
            b: cython.double = self.keys[child + 1]
            c: cython.double = self.keys[child + 2]
            d: cython.double = self.keys[child + 3]
            late: cython.int = (c < a) & (c < b) | (d < a) & (d < b)
            child += 2 * late + (late & (d < c) | (late ^ 1) & (b < a))
            if key <= self.keys[child]:
                break
            self.keys[hole], self.items[hole] = self.keys[child], self.items[child]
            hole = child
        self.keys[hole], self.items[hole] = key, self.items[size]
        return first


class Frontier(Heap):
    """A heap that holds a new least item aside. In A* that is mostly the next out, and so is never sifted."""

    def __init__(self) -> None:
        super().__init__()
        self.aside, self.aside_key = -1, 0.0  # -1 for none

    def offer(self, key: cython.double, item: cython.longlong) -> cython.int:
        if self.aside < 0:
            if self.size and key > self.keys[0]:
                return Heap.push(self, key, item)
        elif key > self.aside_key:
            return Heap.push(self, key, item)
        else:
            Heap.push(self, self.aside_key, self.aside)
        self.aside, self.aside_key = item, key
        return 0

    def take(self) -> cython.longlong:
        """The least item, or -1 if there is none."""
        item: cython.longlong = self.aside
        if item < 0:
            return Heap.pop(self) if self.size else -1
        self.aside, self.key = -1, self.aside_key
        return item

    def clear(self) -> cython.void:
        self.size, self.aside = 0, -1


class Vector:
    """A list of ints."""

    def __init__(self) -> None:
        self.items: Any = np.empty(256, np.intc).data
        self.size = 0

    def add(self, item: cython.int) -> cython.int:
        if self.size == len(self.items):
            with cython.gil:
                self.items = doubled(self.items)
        self.items[self.size] = item
        self.size += 1
        return 0

    def add_pair(self, first: cython.int, second: cython.int) -> cython.int:
        if self.size + 2 > len(self.items):
            with cython.gil:
                self.items = doubled(self.items)
        self.items[self.size], self.items[self.size + 1] = first, second
        self.size += 2
        return 0

    def array(self) -> Any:
        return np.array(self.items[: self.size])


class Log:
    """A list of (step, cell). One that is off drops them, so a kernel is the same with and without."""

    def __init__(self, on: bool = True) -> None:
        self.steps: Any = np.empty(256, np.uint8).data
        self.cells: Any = np.empty(256, np.intc).data
        self.size = 0
        self.on = on

    def note(self, step: cython.uchar, cell: cython.Py_ssize_t) -> cython.int:
        if self.on:
            if self.size == len(self.cells):
                with cython.gil:
                    self.steps, self.cells = doubled(self.steps), doubled(self.cells)
            self.steps[self.size], self.cells[self.size] = step, cell
            self.size += 1
        return 0

    def arrays(self) -> tuple[Any, Any]:
        """The steps and the cells."""
        return np.asarray(self.steps)[: self.size], np.asarray(self.cells)[: self.size]
