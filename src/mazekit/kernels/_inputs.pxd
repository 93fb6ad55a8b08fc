# The read-only buffers that kernels take. _inputs.py has the same names for plain Python.

ctypedef const unsigned char[::1] Bytes
ctypedef const int[::1] Ints
ctypedef const long long[::1] Longs
ctypedef const double[::1] Floats
ctypedef const unsigned char[:, ::1] Table
ctypedef const unsigned char[:, :, :] Volume
