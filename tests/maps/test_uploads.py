import io

import pytest
from PIL import Image

from app.maps import pictures
from app.maps.importing import Options, import_board
from app.maps.importing.overview import overview_of
from app.maps.pictures import read_picture
from app.maps.uploads import examine
from app.refusals import RefusalError
from tests.support.surveys import REAL_HUBS, degrees, paper_map


def test_squares_are_listed_by_place_with_the_most_central_first(survey):
    survey.way("Velké náměstí", (0, 5000), (0, 5060)).way("Dvorek", (300, 0), (340, 0), (340, 40), (300, 0), area="yes")
    survey.way("Malé náměstí", (900, 0), (920, 0), highway="platform")
    squares = overview_of(survey.xml()).squares
    assert [square.name for square in squares] == ["Velké náměstí", "Dvorek", "Velké náměstí"]
    assert (squares[0].lat, squares[0].lon) == pytest.approx((50, 15))


@pytest.mark.parametrize(("file", "hub"), REAL_HUBS.items())
def test_each_real_hub_is_among_the_first_squares_offered(extracts, file, hub):
    assert hub in [square.name for square in overview_of((extracts / file).read_bytes()).squares[:5]]


def test_a_hub_may_be_any_place_on_the_map(survey):
    lon, lat = degrees((200, 0))
    town = import_board(survey.xml(), Options("U kašny", (lat, lon), is_hub_invented=True)).town
    assert (town.hub.name, {town.street_names[id] for id in town.hub.streets}) == (
        "U kašny",
        {"Dlouhá", "Dlouhá (2)", "Příčná"},
    )


def test_a_long_way_is_kept_though_it_starts_far_off(survey):
    survey.way("Dálková", (-9000, 150), (0, 150), (9000, 150)).way("Daleká", (9000, 150), (9000, 400))
    assert survey.neighbours("dalkova") == {"kratka"}


@pytest.mark.parametrize("kind", ["PNG", "JPEG", "WEBP", "GIF", "TIFF", "BMP"])
def test_only_a_pictures_pixels_are_kept(kind):
    raw = paper_map(kind, comment="<script>alert(1)</script>") + b"<script>alert(2)</script>"
    assert pictures.is_picture(raw)
    picture = read_picture(raw)
    assert (picture.width, picture.height, picture.jpeg[:3]) == (800, 600, b"\xff\xd8\xff")
    assert b"script" not in picture.jpeg


def test_a_photo_is_turned_upright_and_made_smaller():
    exif = Image.Exif()
    exif[0x0112] = 6
    picture = read_picture(paper_map("JPEG", (5200, 400), exif=exif))
    assert (picture.width, picture.height) == (200, 2600)
    assert not Image.open(io.BytesIO(picture.jpeg)).getexif()


@pytest.mark.parametrize(
    ("raw", "code"),
    [
        (b"", "empty_file"),
        (b'<svg xmlns="http://www.w3.org/2000/svg"><script>alert(1)</script></svg>', "picture_format_unknown"),
        (b"%PDF-1.7", "picture_format_unknown"),
        (paper_map()[:-200], "picture_damaged"),
        (paper_map(size=(20, 20)), "picture_too_small"),
        (paper_map(size=(1100, 1000)), "picture_too_large"),
        (b'{"streets": [], "name": "Town"}', "field_missing"),
        (b"Dear diary", "map_format_unknown"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_wrong_upload_is_refused_with_the_cause(tmp_path, monkeypatch, raw, code):
    monkeypatch.setattr(pictures, "MAX_MEGAPIXELS", 1)
    (tmp_path / "upload").write_bytes(raw)
    with pytest.raises(RefusalError) as caught:
        examine(tmp_path / "upload")
    assert caught.value.code == code
