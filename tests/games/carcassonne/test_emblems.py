import json
from math import dist

import pytest

from companion.files.pictures import read_picture
from companion.games.carcassonne.game import Carcassonne
from hardware.camera import Frame


@pytest.mark.parametrize("name", ["c1-traders", "c1-cathedrals"])
def test_emblems_are_unknown_and_do_not_pass_for_shields_in_a_game(shared, name):
    path = shared / f"carcassonne/snapshots/{name}.jpg"
    truth = json.loads(path.with_suffix(".json").read_text())["tiles"]
    reading = Carcassonne().reader().see(Frame(read_picture(path), 0, snapshot=True), None).reading
    real = {seen.at: min(truth, key=lambda tile: dist(tile["at"], seen.at))["tile"] for seen in reading.tiles.values()}
    shielded = [real[seen.at] for seen in reading.tiles.values() if "+" in seen.likeliest.text]
    assert len(real) == len(truth)
    assert all("+" in tile for tile in shielded) and any(seen.unknown for seen in reading.tiles.values())
    assert sum("+" in tile for tile in shielded) >= sum("+" in tile["tile"] for tile in truth) - 1
