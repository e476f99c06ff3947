"""What is on the table in one picture."""

from collections import Counter

import numpy as np

from companion.games.fish.recognition.counting import SURE, count_fish, evidence
from companion.games.fish.recognition.flock import name_together
from companion.games.fish.recognition.spotter import FISH, Spotter
from companion.games.fish.recognition.survey import has_another_board, survey
from companion.games.fish.recognition.tracking import tile_labels
from companion.games.fish.recognition.warnings import warnings
from companion.games.fish.rules.board import Board
from companion.referee.plain import counted
from companion.referee.words import listed, tr
from companion.vision.observation import NoBoard, Photo
from hardware.camera import Picture

_PLAIN = 0.8  # the chance that a cell holds what it seems to: odds of four to one, as for its fish


def read(picture: Picture) -> Photo:
    found = survey(spotter := Spotter(), picture)
    if found is None:
        raise NoBoard
    occupied = np.flatnonzero(found.occupied).tolist()
    bare = [tile for tile in range(len(found.tiles)) if tile not in occupied]
    counts, margins = count_fish(evidence(found.tiles.kinds[bare, FISH]))
    fish = dict(zip(bare, counts.tolist(), strict=True))
    named = dict(zip(occupied, name_together(found.tiles.colours[occupied]), strict=True))
    colours = {tile: colour for tile, (colour, _) in named.items()}
    doubtful = {tile for tile, margin in zip(bare, margins, strict=True) if margin < SURE}
    doubtful |= {tile for tile in range(len(found.tiles)) if found.tiles.chances(tile).max() < _PLAIN}
    odd_penguins = {tile for tile, (_, odd) in named.items() if odd or tile in doubtful}
    cautions = warnings(picture, found, Counter(colours.values()))
    if has_another_board(spotter, picture, found):
        cautions.append(tr("There is another board in the picture, which I have not read. Photograph each by itself."))

    at = np.rint(found.tiles.at).astype(int).tolist()
    tiles = sorted(range(len(at)), key=lambda tile: found.spots[tile][::-1])
    contents = {
        "tiles": [{"at": at[tile], "fish": fish.get(tile), "doubtful": tile in doubtful} for tile in tiles],
        "penguins": [
            {"at": at[tile], "colour": colours[tile], "doubtful": tile in odd_penguins}
            for tile in tiles
            if tile in colours
        ],
        "warnings": cautions,
    }
    # Nine fish stand for a penguin here, since a board is drawn in digits.
    rows = Board.from_spots({spot: fish.get(tile, 9) for tile, spot in enumerate(found.spots)}).rows
    text = [_summary(len(at), Counter(fish.values()), Counter(colours.values())), *(r.replace("9", "P") for r in rows)]
    marks = ((fish.get(tile), colours.get(tile), tile in doubtful | odd_penguins) for tile in tiles)
    return Photo(contents, "\n".join(text + cautions), tile_labels(found.homography, found.tiles.at[tiles], marks))


def _summary(tiles: int, fish: Counter[int], colours: Counter[str]) -> str:
    kinds = listed([f"{number} with {count} fish" for count, number in sorted(fish.items())])
    penguins = listed([f"{number} {colour}" for colour, number in colours.items()])
    return f"{counted(tiles, 'tile')}: {kinds}. " + (f"Penguins (P): {penguins}." if colours else "No penguins.")
