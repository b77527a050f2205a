"""Finds a low point of a smooth function by L-BFGS."""

from collections import deque
from collections.abc import Callable

import numpy as np
from numpy.typing import NDArray

# A place is one complex number: east, and south times i. A slope is written the same way.
Places = NDArray[np.complex128]
Strain = tuple[float, Places]
MEMORY = 6
MOST_HALVINGS = 14
SETTLED = 0.0003


def descend(strain: Callable[[Places], Strain], start: Places, steps: int) -> Places:
    here, (height, slope) = start, strain(start)
    past: deque[tuple[Places, Places, float]] = deque(maxlen=MEMORY)
    for _ in range(steps):
        stride = -_bent(slope, past)
        for _ in range(MOST_HALVINGS):
            new_height, new_slope = strain(here + stride)
            if new_height < height:
                break
            stride = stride / 2
        else:
            break
        if (curvature := _dot(stride, new_slope - slope)) > 0:
            past.append((stride, new_slope - slope, curvature))
        is_settled = height - new_height < SETTLED * height
        here, height, slope = here + stride, new_height, new_slope
        if is_settled and len(past) == MEMORY:
            break
    return here


def _bent(slope: Places, past: deque[tuple[Places, Places, float]]) -> Places:
    """The slope, corrected for the curvature that the last strides met."""
    if not past:
        return slope * 0.05
    shares = []
    for stride, change, curvature in reversed(past):
        shares.append(_dot(stride, slope) / curvature)
        slope = slope - shares[-1] * change
    _, change, curvature = past[-1]
    slope = slope * (curvature / _dot(change, change))
    for (stride, change, curvature), share in zip(past, reversed(shares), strict=True):
        slope = slope + (share - _dot(change, slope) / curvature) * stride
    return slope


def _dot(one: Places, other: Places) -> float:
    return float(np.vdot(one, other).real)
