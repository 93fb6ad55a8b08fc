"""Routes and distances: validate, allocate, call a kernel, wrap the result."""
