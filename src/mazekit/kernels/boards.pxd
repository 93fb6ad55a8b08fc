# The C layout of boards.py, for jumps.py.

cimport cython
from mazekit.kernels.terrain cimport Terrain

@cython.final
cdef class BitBoards:
    cdef unsigned long long[::1] bits
    cdef unsigned char[::1] ready
    cdef Py_ssize_t down, across, columns
    cdef object walls

    cdef int turn_to(self, Terrain terrain) except -1
    cdef void load(self, Terrain terrain, Py_ssize_t word) noexcept nogil
