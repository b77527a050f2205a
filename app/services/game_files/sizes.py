"""Numbers that JSON allows, but a calendar or a database does not."""

# Every moment lies well between these, and so does every count.
SMALLEST, LARGEST = -(10**10), 10**11


def oversized(value: object, place: str = "") -> str | None:
    """The place of the first one."""
    if isinstance(value, dict):
        inner = ((each, f"{place}.{key}") for key, each in value.items())
    elif isinstance(value, list | tuple):
        inner = ((each, f"{place}[{index}]") for index, each in enumerate(value))
    else:
        return place if isinstance(value, int | float) and not SMALLEST < value < LARGEST else None
    return next(filter(None, (oversized(*each) for each in inner)), None)
