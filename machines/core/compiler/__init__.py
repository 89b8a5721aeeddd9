"""Turns the functions marked in `jit` into cached object code, and loads it.

Only the worker process (`__main__`, `frontend`, `backend`, `pointers`, `calls`) imports numba.
A warm start needs `units`, `cache` and `loader` alone.
"""
