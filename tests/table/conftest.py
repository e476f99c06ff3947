import pytest

from tests.table.scripted import Room


@pytest.fixture
def room():
    return Room()
