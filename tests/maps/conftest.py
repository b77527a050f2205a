from functools import cache

import pytest

from app.maps.importing import Options, import_board
from tests.support.surveys import REAL_HUBS, Survey


@pytest.fixture
def blank():
    return Survey()


@cache
def _imported(path):
    return import_board(path.read_bytes(), Options(REAL_HUBS[path.name])).town


@pytest.fixture
def real_town(request):
    return lambda file: _imported(request.getfixturevalue("extracts") / file)
