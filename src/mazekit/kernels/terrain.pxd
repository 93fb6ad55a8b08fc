# The C layout of terrain.py, for the kernels that use it.

cimport cython

@cython.final
cdef class Terrain:
    cdef readonly object grid_view, cost_view
    cdef const unsigned char[::1] grid
    cdef const unsigned long long[::1] words
    cdef const unsigned char[::1] byte_costs
    cdef const double[::1] float_costs
    cdef readonly double min_cost, typical_cost
    cdef Py_ssize_t edits
    cdef readonly Py_ssize_t rows, cols, stride, width, size
    cdef readonly Py_ssize_t offsets[8]
    cdef readonly bint diagonal, cuts_corners, plain, whole
    cdef readonly double diagonal_cost, exact_diagonal_cost
    cdef const unsigned short[::1] landmarks
    cdef Py_ssize_t landmark_count
    cdef double landmark_unit, landmark_error
    cdef readonly int posts
    cdef readonly object layout, moves
    cdef readonly bint square
    cdef bint thin, has_words
    cdef int axes, sides, step_mask, hexagons, first_cell
    cdef int shape[3]
    cdef int strides[3]
    cdef int padded_lengths[3]
    cdef const int[::1] steps, gates
    cdef public object walls, graph, regions, idle, readers

    cdef int read_grid(self) except -1
    cdef int read_words(self) except -1
    cdef int read_table(self) except -1
    cpdef note_new_walls(self)
    cdef Py_ssize_t cell_at(self, Py_ssize_t row, Py_ssize_t col) noexcept
    cdef Py_ssize_t cell_in_table(self, position) except -1
    cpdef Py_ssize_t cell(self, position) except -1
    cpdef object cells(self, positions)
    cdef bint has_posts(self, int row, int col) noexcept
    cdef int set_costs(self, costs, double min_cost) except -1
    cdef int sample_costs(self) except -1
    cdef void unprepare(self) noexcept
    cdef int flip(self, Py_ssize_t cell) except -1
    cdef int set_cost(self, Py_ssize_t cell, double cost) except -1
    cdef double cell_cost(self, Py_ssize_t cell) noexcept nogil
    cdef bint allows(self, Py_ssize_t cell, int heading) noexcept nogil
    cdef Py_ssize_t along(self, Py_ssize_t cell) noexcept
