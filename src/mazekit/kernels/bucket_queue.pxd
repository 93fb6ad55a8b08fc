# The C layout of bucket_queue.py, for the kernels that use it.

cimport cython
from mazekit.kernels.containers cimport Heap

@cython.final
cdef class BucketQueue:
    cdef int[::1] tops, pool
    cdef int spare, pending, centre, floor, band_bits
    cdef Heap distant
    cdef double origin, scale
    cdef Py_ssize_t waiting, taken, size, bands, window, opened, level, turn, band
    cdef bint may_band

    cdef void begin(self, double origin, double scale, Py_ssize_t size, int centre) noexcept nogil
    cdef int put(self, int *cells, double *ranks, Py_ssize_t count) except -1 nogil
    cdef int put_one(self, int cell, double rank) except -1 nogil
    cdef Py_ssize_t take(self, int *cells, Py_ssize_t most, bint newest, double bound) except -1 nogil
    cdef void clear(self) noexcept nogil
    cdef inline int add(self, int cell, Py_ssize_t level) except -1 nogil
    cdef inline int release(self, int top) noexcept nogil
    cdef int next_round(self) except -1 nogil
    cdef int rearrange(self, Py_ssize_t bands) except -1 nogil
    cdef int grow(self) except -1 nogil
