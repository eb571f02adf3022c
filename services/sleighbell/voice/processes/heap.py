"""Makes glibc's allocator suit a process that makes and drops arrays of a megabyte or so."""

import ctypes
import platform

M_TRIM_THRESHOLD = -1
M_MMAP_THRESHOLD = -3
M_ARENA_MAX = -8
KEPT_BYTES = 16 << 20

_GLIBC = ctypes.CDLL(None) if platform.libc_ver()[0] == "glibc" else None


def tune_heap() -> None:
    """Call before starting threads."""
    if _GLIBC:
        # Otherwise each thread keeps a heap of its own, as large as it ever was.
        _GLIBC.mallopt(M_ARENA_MAX, 1)
        # Asking the system for every array afresh takes longer than filling it.
        _GLIBC.mallopt(M_MMAP_THRESHOLD, KEPT_BYTES)
        _GLIBC.mallopt(M_TRIM_THRESHOLD, KEPT_BYTES)


def trim_heap() -> None:
    """Give what is free back to the system."""
    if _GLIBC:
        _GLIBC.malloc_trim(0)
