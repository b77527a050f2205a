import gc
from contextlib import contextmanager


@contextmanager
def left_for_collection(kind):
    """The list is filled as the block ends, with those of the kind that only a cycle still holds."""
    left = []
    gc.collect()
    gc.set_debug(gc.DEBUG_SAVEALL)
    try:
        yield left
        gc.collect()
        left += (each for each in gc.garbage if type(each) is kind)
    finally:
        gc.set_debug(0)
        gc.garbage.clear()
