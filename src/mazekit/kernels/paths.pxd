# What paths.py lends to other kernels.

from mazekit.kernels.containers cimport Vector
from mazekit.kernels.terrain cimport Terrain

cdef object new_path(Py_ssize_t length, int axes)
cdef double cost_of(Terrain terrain, int[:, ::1] path) noexcept
cpdef object trace_back(Terrain terrain, const unsigned char[::1] states, Py_ssize_t cell, bint outward)
cdef object path_through(Terrain terrain, Vector corners)
cdef object as_positions(Terrain terrain, blocks)
