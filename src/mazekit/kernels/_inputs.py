"""The read-only buffers that kernels take. _inputs.pxd gives their C types."""

Bytes = Ints = Longs = Floats = Table = Volume = memoryview
