cdef int root(int[::1] parents, int item) noexcept nogil
