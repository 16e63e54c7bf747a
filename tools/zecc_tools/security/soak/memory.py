"""The size of this process, by three measures."""

import ctypes
import gc
import mmap
import sys
from pathlib import Path
from typing import NamedTuple

from zecc_tools.security.soak.verdicts import LeakError


class _Heap(ctypes.Structure):
    """glibc's mallinfo2."""

    _fields_ = tuple(
        (name, ctypes.c_size_t)
        for name in (
            *("arena", "ordblks", "smblks", "hblks", "hblkhd"),
            *("usmblks", "fsmblks", "uordblks", "fordblks", "keepcost"),
        )
    )


_mallinfo = ctypes.CFUNCTYPE(_Heap)(("mallinfo2", ctypes.CDLL(None)))


class Size(NamedTuple):
    resident_bytes: int
    heap_bytes: int  # that malloc has lent
    python_blocks: int


def measure() -> Size:
    gc.collect()
    sys._clear_type_cache()  # CPython keeps up to 4,096 attribute names there
    heap, pages = _mallinfo(), int(Path("/proc/self/statm").read_text().split()[1])
    return Size(pages * mmap.PAGESIZE, heap.uordblks + heap.hblkhd, sys.getallocatedblocks())


def growth_since(before: Size, allowed: Size) -> Size:
    growth = Size(*(now - then for now, then in zip(measure(), before, strict=True)))
    for name, grown, limit in zip(Size._fields, growth, allowed, strict=True):
        if grown > limit:
            raise LeakError(f"{name} grew by {grown} after the warm-up, and {limit} are allowed")
    return growth
