"""A queue of cells that is only roughly in order of rank, and very cheap. The .pxd file gives the C types.

Ranks that round down to one *level* share a bucket, and the buckets of the next few levels form a ring.

A long frontier crosses more pages of memory than a processor keeps track of, and then every cell costs a
miss. So it is cut into *bands* of rows, each with a ring. In a *round*, one band after another works through
a window of levels. What a band gets from a later one comes out of order, and waits for the next round.
"""

from typing import Any

import cython
import numpy as np

if cython.compiled:
    from cython.cimports.mazekit.kernels.containers import Heap
else:
    from mazekit.kernels.containers import Heap

LEVELS = cython.declare(cython.Py_ssize_t, 1024)  # in a ring; a rank beyond them waits in a heap
CHUNK = cython.declare(cython.const[cython.int], 64)
BANDS = cython.declare(cython.const[cython.Py_ssize_t], 32)
LONG_FRONTIER = cython.declare(cython.Py_ssize_t, 96)  # cells; bands go again at a quarter of this
LARGE_MAP = cython.declare(cython.Py_ssize_t, 1 << 19)  # cells; a smaller one has few pages in all
DEPTH = cython.declare(cython.Py_ssize_t, 32)  # a window is to take one to three times so many frontiers


class BucketQueue:
    """A bucket is a stack of chunks in the pool. Its *top* is the place after its last cell, or 0 if empty.

    A chunk begins with the top of the chunk below, or if spare with the next spare chunk.
    """

    def __init__(self) -> None:
        self.tops: Any = np.zeros(BANDS * LEVELS, np.intc).data
        self.pool: Any = np.zeros(CHUNK, np.intc).data
        self.spare = 0
        self.pending = 0  # the top of a bucket that is being emptied
        self.waiting = 0  # cells in the pool
        self.distant = Heap()
        self.floor = 0  # the cells of a floor, if a band is to have the same rows of every floor
        self.may_band = False  # only if the user can fix what comes out of order

    def begin(
        self, origin: cython.double, scale: cython.double, size: cython.Py_ssize_t, centre: cython.int
    ) -> cython.void:
        """A rank's level is to be `(rank - origin) * scale`. Bands count away from the `centre` cell."""
        self.origin, self.scale, self.size, self.centre = origin, scale, size, centre
        self.bands = self.window = 1
        self.level = 0  # the lowest in use, with which this round began
        self.band = self.turn = 0  # the band and the level to take from
        self.opened = self.taken = 0  # the window's first level, and the cells taken in it

    def put(self, cells: cython.p_int, ranks: cython.p_double, count: cython.Py_ssize_t) -> cython.int:
        origin: cython.double = self.origin
        scale: cython.double = self.scale
        horizon: cython.double = self.level + LEVELS
        self.waiting += count
        for i in range(count):
            place: cython.double = (ranks[i] - origin) * scale
            if place < horizon:
                self.add(cells[i], max(cython.cast(cython.Py_ssize_t, place), self.level))
            else:
                self.waiting -= 1
                self.distant.push(ranks[i], cells[i])
        return 0

    def put_one(self, cell: cython.int, rank: cython.double) -> cython.int:
        cells = cython.declare(cython.int[1], [cell])
        ranks = cython.declare(cython.double[1], [rank])
        return self.put(cells, ranks, 1)

    def take(
        self, cells: cython.p_int, most: cython.Py_ssize_t, newest: cython.bint, bound: cython.double
    ) -> cython.Py_ssize_t:
        """Fill `cells` from the next bucket, and give their number: 0 once no rank is below the bound.

        Cells that come to the bucket meanwhile wait their turn, unless the `newest` are wanted first.
        """
        bucket: cython.Py_ssize_t = self.band * LEVELS + (self.turn & (LEVELS - 1))
        while not (self.pending or self.tops[bucket]):
            self.turn += 1
            if self.turn >= self.opened + self.window:
                self.band, self.turn = self.band + 1, self.level
                if self.band == self.bands and not self.next_round():
                    return 0
            bucket = self.band * LEVELS + (self.turn & (LEVELS - 1))
        if (bound - self.origin) * self.scale <= self.level:
            return 0
        top: cython.int = self.pending
        if not top:
            top, self.tops[bucket] = self.tops[bucket], 0
        count: cython.Py_ssize_t = min((top - 1) & (CHUNK - 1), most)
        for i in range(count):
            cells[i] = self.pool[top - count + i]
        top -= count
        if top & (CHUNK - 1) == 1:
            top = self.release(top)
        if newest:
            self.tops[bucket] = top
        else:
            self.pending = top
        self.waiting, self.taken = self.waiting - count, self.taken + count
        return count

    def clear(self) -> cython.void:
        top: cython.int = self.pending
        self.band = self.pending = self.distant.size = 0
        while self.waiting:
            if top:
                self.waiting -= (top - 1) & (CHUNK - 1)
                top = self.release(top)
                continue
            bucket: cython.Py_ssize_t = self.band * LEVELS + (self.level & (LEVELS - 1))
            top, self.tops[bucket] = self.tops[bucket], 0
            self.band += 1
            if self.band == self.bands:
                self.band, self.level = 0, self.level + 1

    def add(self, cell: cython.int, level: cython.Py_ssize_t) -> cython.int:
        bucket: cython.Py_ssize_t = level & (LEVELS - 1)
        if self.bands > 1:
            away: cython.int = (
                cell % self.floor - self.centre % self.floor if self.floor else cell - self.centre
            )
            bucket += (max(away, -away) >> self.band_bits) * LEVELS
        top: cython.int = self.tops[bucket]
        if not top & (CHUNK - 1):
            if not self.spare:
                self.grow()
            chunk: cython.int = self.spare
            self.spare = self.pool[chunk]
            self.pool[chunk] = top
            top = chunk + 1
        self.pool[top], self.tops[bucket] = cell, top + 1
        return 0

    def release(self, top: cython.int) -> cython.int:
        """Make the top chunk of a stack spare, and give the top of the rest."""
        chunk: cython.int = (top - 1) & -CHUNK
        below: cython.int = self.pool[chunk]
        self.pool[chunk] = self.spare
        self.spare = chunk
        return below

    def next_round(self) -> cython.int:
        """Move on to the lowest level that holds a cell, and say whether there is one."""
        if not self.waiting:
            if not self.distant.size:
                return False
            self.begin(self.distant.keys[0], self.scale, self.size, self.centre)
        while True:
            while (
                self.distant.size and (self.distant.keys[0] - self.origin) * self.scale < self.level + LEVELS
            ):
                cell: cython.int = self.distant.pop()
                self.put_one(cell, self.distant.key)
            held: cython.int = 0
            for band in range(self.bands):
                held |= self.tops[band * LEVELS + (self.level & (LEVELS - 1))]
            if held:
                break
            self.level += 1
        if self.level >= self.opened + self.window:
            if self.bands == 1:
                if self.may_band and self.waiting > LONG_FRONTIER and self.size > LARGE_MAP:
                    self.rearrange(BANDS)
            elif 4 * self.waiting < LONG_FRONTIER:
                self.rearrange(1)
            elif self.taken < DEPTH * self.waiting:
                self.window = min(2 * self.window, LEVELS // 2)
            elif self.taken > 3 * DEPTH * self.waiting:
                self.window = max(self.window // 2, 1)
            self.opened, self.taken = self.level, 0
        self.band, self.turn = 0, self.level
        return True

    def rearrange(self, bands: cython.Py_ssize_t) -> cython.int:
        """Share the waiting cells among so many bands."""
        buckets: cython.Py_ssize_t = self.bands * LEVELS
        self.bands, self.band_bits, self.window = bands, 0, 1
        while ((self.floor or self.size) - 1) >> self.band_bits >= bands:
            self.band_bits += 1
        for bucket in range(buckets):
            top: cython.int = self.tops[bucket]
            self.tops[bucket] = 0
            while top:
                for at in range(((top - 1) & -CHUNK) + 1, top):
                    self.add(self.pool[at], bucket)
                top = self.release(top)
        return 0

    def grow(self) -> cython.int:
        with cython.gil:
            old = len(self.pool)
            pool = np.zeros(2 * old, np.intc)
            pool[:old] = self.pool
            pool[old : 2 * old - CHUNK : CHUNK] = np.arange(old + CHUNK, 2 * old, CHUNK)
            self.pool, self.spare = pool.data, old
        return 0
