"""The place that a map's link, or a pair of coordinates, stands for. A link is only read, never fetched."""

import re
from urllib.parse import parse_qs, unquote, urlsplit

from app.refusals import InvalidError

# A latitude and a longitude.
Place = tuple[float, float]

_LINK = re.compile(r"(?:https?://|(?<!\S)(?=[a-z0-9.-]+\.[a-z]{2,}(?:[/?#]|$)))(\S+)", re.IGNORECASE)
_SHORTENED = re.compile(
    r"(mapy\.(cz|com)/(\w\w/)?s/|goo\.gl/|(^|\.)g\.co/|share\.google/|(osm|openstreetmap)\.org/go/|bit\.ly/|tinyurl\.com/)"
)
_NUMBER = r"(-?\d+(?:\.\d+)?)"
_PART = r"\d+(?:[.,]\d+)?"
_MARK = r"""(?:\s*[°º˚'′’´"″”]+\s*|\s+|:)"""
_ANGLE = rf"[+-]?{_PART}(?:{_MARK}{_PART}){{0,2}}\s*[°º˚'′’´\"″”]*"
_SPELLINGS = (
    re.compile(rf"(?P<one_side>[NSEW])\s*(?P<one>{_ANGLE})[\s,;/]*(?P<two_side>[NSEW])\s*(?P<two>{_ANGLE})"),
    re.compile(rf"(?P<one>{_ANGLE})\s*(?P<one_side>[NSEW])[\s,;/]*(?P<two>{_ANGLE})\s*(?P<two_side>[NSEW])"),
    re.compile(r"(?P<one>[+-]?\d+\.\d+)\s*°?[\s,;/]+(?P<two>[+-]?\d+\.\d+)\s*°?"),
    re.compile(r"(?P<one>[+-]?\d+,\d+)\s*°?[\s,;/]+(?P<two>[+-]?\d+,\d+)\s*°?"),
    re.compile(r"(?P<one>[+-]?\d+°[^°]*?['′’\"″”])[\s,;]+(?P<two>[+-]?\d+°[^°]*)"),
)
_CZECH_SIDES = {r"S\.\s*Š\.?": "N", r"J\.\s*Š\.?": "S", r"V\.\s*D\.?": "E", r"Z\.\s*D\.?": "W"}


def place_in(text: str) -> Place:
    """Words round a link are passed over, as a phone's Share adds them."""
    link = _LINK.search(text)
    if link is None:
        place = coordinates_in(text)
    elif _SHORTENED.search(link[1].lower()):
        raise InvalidError("link_shortened")
    else:
        place = _in_link(link[1])
    if place is None:
        raise InvalidError("link_without_place" if link else "place_not_understood")
    if not (abs(place[0]) <= 85 and abs(place[1]) <= 180):
        raise InvalidError("bad_position", value="{},{}".format(*place))
    return place


def coordinates_in(text: str) -> Place | None:
    text = re.sub(
        r"^GEO:|[;?][UZQ]=.*|\b(GPS|LAT(ITUDE)?|LO?NG?(ITUDE)?)\b\s*[:=]?", " ", text.upper().replace("−", "-")
    )
    for czech, side in _CZECH_SIDES.items():
        text = re.sub(czech, side, text)
    text = " ".join(text.split()).strip("()[] .")
    found = next(filter(None, (spelling.fullmatch(text) for spelling in _SPELLINGS)), None)
    if found is None:
        return None
    sides = [found.groupdict().get(f"{name}_side", "") for name in ("one", "two")]
    one, two = (_degrees(found[name], side) for name, side in zip(("one", "two"), sides, strict=True))
    is_eastern = [side in ("E", "W") for side in sides]
    if one is None or two is None or (sides[0] and is_eastern[0] == is_eastern[1]):
        return None
    return (two, one) if is_eastern[0] else (one, two)


def _degrees(angle: str, side: str) -> float | None:
    parts = [float(part.replace(",", ".")) for part in re.findall(_PART, angle)]
    if any(part >= 60 for part in parts[1:]) or not all(part.is_integer() for part in parts[:-1]):
        return None
    size: float = sum(part / 60**index for index, part in enumerate(parts))
    return -size if angle.startswith("-") or side in ("S", "W") else size


def _in_link(link: str) -> Place | None:
    """A marked point counts before the middle of the view."""
    try:
        parts = urlsplit(f"//{link}")
    except ValueError:
        return None
    fields = {key: values[0] for key, values in parse_qs(f"{parts.query}&{parts.fragment}").items()}
    path, is_mapy = unquote(parts.path), "mapy." in parts.netloc.lower()

    def pair(*keys: str, pattern: str = f"{_NUMBER},{_NUMBER}", text: str = "") -> Place | None:
        found = (
            re.search(pattern, text) if text else re.fullmatch(pattern, ",".join(fields.get(key, "") for key in keys))
        )
        return (float(found[1]), float(found[2])) if found else None

    if is_mapy:
        turned = pair("id") or pair("x", "y") or pair("center")
        return coordinates_in(fields.get("q", "")) or (turned and (turned[1], turned[0]))
    box = pair("bbox", pattern=rf"{_NUMBER},{_NUMBER},.*"), pair("bbox", pattern=rf".*,{_NUMBER},{_NUMBER}")
    searched = [
        *path.replace("+", " ").split("/"),
        *(fields.get(key, "") for key in ("q", "query", "destination", "marker", "ll", "center")),
    ]
    return (
        pair("mlat", "mlon")
        or pair(pattern=rf".*!3d{_NUMBER}!4d{_NUMBER}", text=f" {path}{fields.get('data', '')}")
        or next(filter(None, (coordinates_in(each.removeprefix("loc:")) for each in searched if len(each) < 80)), None)
        or pair("map", pattern=rf"[\d.]+/{_NUMBER}/{_NUMBER}.*")
        or pair(pattern=f"@{_NUMBER},{_NUMBER}", text=f" {path}")
        or pair("lat", "lon")
        or (((box[0][1] + box[1][1]) / 2, (box[0][0] + box[1][0]) / 2) if box[0] and box[1] else None)
    )
