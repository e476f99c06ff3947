import pytest

from companion.archive.archive import Archive
from companion.table.table import Table
from tests.web.clients import Site
from tests.web.tables import ToldFish


@pytest.fixture
def site(tmp_path):
    games = {"fish": ToldFish()}
    with Archive(tmp_path, games) as archive:
        yield Site(Table(games, "fish", journal=archive.journal), archive.history, tmp_path)
