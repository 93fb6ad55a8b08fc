# The C layout of landmarks.py, for the two kinds of graph.

cimport cython
from mazekit.kernels.containers cimport Frontier, Vector
from mazekit.kernels.terrain cimport Terrain

cdef class Graph:
    cdef readonly Py_ssize_t nodes, nbytes
    cdef public Py_ssize_t pitch
    cdef readonly int step, shortcut, width, pace
    cdef public int[::1] firsts, edges, table

    cdef object route(self, GraphSearch search, Terrain terrain, int start, int goal)

@cython.final
cdef class GraphSearch:
    cdef Graph graph
    cdef Frontier frontier
    cdef long long[::1] costs
    cdef int[::1] parents, touched
    cdef Py_ssize_t touches
    cdef unsigned char[::1] is_exit
    cdef int nearest[16]
    cdef int farthest[16]
    cdef Vector entrances, exits, trail, legs, scratch
    cdef bint backwards
    cdef int goal_row, goal_col, fetched

    cpdef object route(self, Terrain terrain, int start, int goal)
    cdef int find(self, int goal_row, int goal_col, long long limit) except -1 nogil
    cdef void aim(self) noexcept nogil
    cdef inline int expand(self, int[::1] firsts, int[::1] edges, int[::1] table, long long[::1] costs,
                           long long limit, bint aimed) except -2 nogil
    cdef inline void touch(self, int node) noexcept nogil
    cdef inline double estimate(self, int[::1] table, Py_ssize_t node) noexcept nogil
