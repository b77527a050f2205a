"""What a slip, a broken file or a curious teenager may send. `FUZZ=50` makes every fuzzing test fifty times longer."""

import json
import os
from random import Random

EFFORT = int(os.environ.get("FUZZ", "1"))

TEXTS = [
    *("", " ", "\n", "\0", "a\0b", "\ud800", "\u202e", "%", "%(x)s", "{{7*7}}", "<b>", "'\"", ".", "..", "a/b", "a\\b"),
    *("x" * 130, "ř" * 3000, "🙂", "²", "٣", "-0", "1e3", "1_0", "1,5", "nan", "inf", "9" * 5000, "null", "true"),
    *("red", "blue", "red/", "red/0", "red/²", "red/1", "red/6", "blue/1", "red/99", "red/1/1", "a", "h", "soldier"),
    *("soldier-0", "soldier-²", "soldier-" + "9" * 5000, "hypnotist", "__class__", "items"),
    *("0001-01-01T00:00", "9999-12-31T23:59", "2030-03-31T02:30", "2030-05-18T15:00+23:59", "Europe", "UTC"),
]
NUMBERS = [
    0,
    1,
    2,
    -1,
    99,
    100,
    2**31,
    -(2**31) - 1,
    2**63,
    10**30,
    10**400,
    0.5,
    1e-300,
    1e308,
    float("nan"),
    float("inf"),
]
JUNK = [*TEXTS, *NUMBERS, None, True, False, [], {}, [[]], [None], {"": None}]


def seeded(name):
    return Random(f"{name} {os.environ.get('FUZZ_SEED', '')}")


def junk_for(value, random):
    """Mostly of the value's own kind, since the rest never gets past the first check."""
    if random.random() < 0.25:
        return random.choice(JUNK)
    if isinstance(value, dict | list) and value:
        return spoiled(value, random)
    is_number = isinstance(value, int | float) or (isinstance(value, str) and value.isdecimal())
    return random.choice(NUMBERS if is_number and random.random() < 0.7 else TEXTS)


def spoiled(holder, random):
    """A copy of a list or an object in which one thing, at any depth, is replaced, dropped, doubled or renamed."""
    copy = holder.copy()
    key = random.choice(list(copy) if isinstance(copy, dict) else range(len(copy)))
    chance, inner = random.random(), copy[key]
    if isinstance(inner, dict | list) and inner and random.random() < 0.8:
        copy[key] = spoiled(inner, random)
    elif chance < 0.1:
        del copy[key]
    elif chance < 0.2 and isinstance(copy, list):
        copy.insert(key, inner)
    elif chance < 0.2:
        copy[random.choice(TEXTS)] = copy.pop(key)
    elif chance < 0.35:
        copy[key] = random.choice(list(copy.values()) if isinstance(copy, dict) else copy)
    else:
        copy[key] = junk_for(inner, random)
    return copy


def mangled(raw, random):
    """Cut short, or with a few bytes changed, lost or repeated."""
    start = random.randrange(len(raw))
    end = start + random.choice([0, 1, 1, 4, 40])
    middle = random.choice([b"", random.randbytes(end - start), raw[start:end] * 3, as_bytes(random.choice(TEXTS))])
    return raw[:start] + (middle + raw[end:] if random.random() < 0.9 else b"")


def spoiled_file(document, random):
    if random.random() < 0.15:
        return mangled(json.dumps(document).encode(), random)
    for _ in range(random.choice([1, 1, 2])):
        document = spoiled(document, random) or document
    return json.dumps(document).encode()


def as_bytes(text):
    return text.encode(errors="surrogatepass")
