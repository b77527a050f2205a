import pytest

from app.maps.links import place_in
from app.refusals import RefusalError

PISEK = (49.3086, 14.147)


@pytest.mark.parametrize(
    "text",
    [
        "https://www.openstreetmap.org/#map=17/49.30860/14.14700",
        "https://www.openstreetmap.org/way/123#map=19/49.3086/14.147&layers=N",
        "osm.org/?mlat=49.3086&mlon=14.147#map=12/49.1/14.9",
        "https://www.openstreetmap.org/search?query=P%C3%ADsek#map=15/49.3086/14.1470",
        "https://www.openstreetmap.org/?lat=49.3086&lon=14.147&zoom=16",
        "https://www.openstreetmap.org/export/embed.html?bbox=14.146%2C49.3076%2C14.148%2C49.3096&layer=mapnik",
        "https://mapy.cz/zakladni?x=14.1470000&y=49.3086000&z=17",
        "https://mapy.com/cs/turisticka?source=muni&id=1234&ds=1&x=14.147&y=49.3086&z=15",
        "https://en.mapy.cz/zakladni?source=coor&id=14.147%2C49.3086&x=14.2&y=49.4&z=12",
        "https://mapy.com/fnc/v1/showmap?mapset=basic&center=14.147,49.3086&zoom=16",
        "https://mapy.cz/?q=49.3086N%2C%2014.147E",
        "https://www.google.com/maps/@49.3086,14.147,17z?entry=ttu",
        "https://www.google.cz/maps/place/Velk%C3%A9+n%C3%A1m.,+397+01+P%C3%ADsek/@49.31,14.13,15z/data=!3m1!4b1!4m6!8m2!3d49.3086!4d14.147!16s",
        "https://maps.google.com/?q=49.3086,14.147",
        "https://www.google.com/maps/search/?api=1&query=49.3086%2C14.147",
        "https://www.google.com/maps/search/49.3086,+14.147?entry=tts",
        "https://www.google.com/maps/place/49%C2%B018'31.0%22N+14%C2%B008'49.2%22E/",
        "Velké náměstí https://mapy.cz/zakladni?x=14.147&y=49.3086&z=17 sraz v devět",
        "geo:49.3086,14.147?z=17",
        " 49.3086, 14.1470 ",
        "49.3086 14.147",
        "(49.3086,14.147)",
        "49,3086; 14,147",
        "49,3086, 14,147",
        "49.3086000N, 14.1470000E",
        "GPS: 49.3086° n, 14.147° e",
        "14.147E 49.3086N",
        "lat: 49.3086, lon: 14.147",
        "49°18'31.0\"N 14°08'49.2\"E",
        "49°18′31″ s. š., 14°8′49″ v. d.",
        "49° 18' 31'', 14° 8' 49''",
        "N 49° 18.516 E 014° 08.820",
        "N 49°18.51600', E 14°8.82000'",
    ],
)
def test_a_place_in_its_usual_spellings(text):
    assert place_in(text) == pytest.approx(PISEK, abs=1e-4)


@pytest.mark.parametrize("text", ["33.45S, 70.66W", "−33.45, −70.66", "https://www.google.com/maps/@-33.45,-70.66,9z"])
def test_south_and_west(text):
    assert place_in(text) == (-33.45, -70.66)


@pytest.mark.parametrize(
    ("text", "code"),
    [
        *((each, "link_shortened") for each in ("https://mapy.cz/s/abcdef", "mapy.com/s/abcdef", "Písek\nhttps://maps.app.goo.gl/AbC12", "https://osm.org/go/0JbXyZ--")),
        *((each, "link_without_place") for each in ("https://www.openstreetmap.org/relation/123", "https://mapy.cz/zakladni?x=1&y=b", "https://www.google.com/maps/place/Pisek")),
        *((each, "place_not_understood") for each in ("", "Písek", "49.3086", "397 01", "49°75'N 14°8'E", "49.3N 14.1N", "1 " * 900)),
        ("149.3, 14.1", "bad_position"),
    ],
    ids=lambda value: value[:30],
)  # fmt: skip
def test_what_holds_no_place_says_why(text, code):
    with pytest.raises(RefusalError) as caught:
        place_in(text)
    assert caught.value.code == code
