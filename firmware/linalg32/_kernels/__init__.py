"""The kernels in Python: the readable statement of each algorithm, and the fallback backend."""
