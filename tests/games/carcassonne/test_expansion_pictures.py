"""Inns, cathedrals, herds and pigsties in real pictures."""

import math

import pytest

from tests.games.carcassonne.expansion_pictures import has_its_marks, marks_on, read_singly

pytestmark = pytest.mark.vision

# Model-labelled: where each lies in the picture. Those on tiles that the picture's edge cuts off are left out.
STARS = {
    "c1-cathedrals": [("cathedral", (507, 1401)), ("cathedral", (843, 1386))],
    "c1-traders": [("inn", (375, 122))],
    "c1-tray": [("inn", (2089, 940))],
    "c1-inns": [],
}


@pytest.mark.long
def test_each_picture_is_read_with_its_inn_cathedral_or_herd_at_any_angle(shared):
    views = list(read_singly(shared))
    missed = {file for file, tile, read, _ in views if not has_its_marks(tile, read)}
    assert len(views) == 4 * 161
    assert not missed


@pytest.mark.parametrize("photo", STARS)
def test_the_inns_and_cathedrals_of_a_real_table_are_found(shared, photo):
    found, marks = marks_on(shared, photo)
    stars = sorted(each for each in marks if each[0] != "pigsty")
    assert [mark for mark, _ in stars] == [mark for mark, _ in STARS[photo]]
    assert all(math.dist(at, wanted) < 30 for (_, at), (_, wanted) in zip(stars, STARS[photo], strict=True))
    assert found["expansions"] == ["inns-cathedrals"]


@pytest.mark.parametrize("photo", ["c2-bad-join", "c2-glare"])
def test_a_whole_2014_box_shows_its_four_pigsties_and_no_expansion(shared, photo):
    found, marks = marks_on(shared, photo)
    assert ([mark for mark, _ in marks], found["expansions"]) == (["pigsty"] * 4, [])
