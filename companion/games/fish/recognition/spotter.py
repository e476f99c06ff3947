"""Spots tiles, penguins, their colours and hands with one network. Its card is spotter.md."""

from __future__ import annotations

from dataclasses import dataclass, fields
from pathlib import Path

import cv2
import numpy as np
from numpy.typing import ArrayLike

from companion.games.fish.recognition.light import ICE, Light, without_glare
from companion.games.fish.recognition.printing import with_lookalikes
from companion.vision.arrays import Array, chance, distances, project, scaling, shrink
from companion.vision.colour import colour_name
from companion.vision.lattice import pitch_at
from hardware.camera import Picture

MODEL = Path(__file__).with_name("spotter.onnx")
PITCH = 32
"""The width of a tile as the network likes it; it copes with a third more or less."""
FISH, PENGUIN, STRAY, STACKED = slice(0, 3), 3, 4, 5
"""The columns of `Spots.kinds`: 1, 2 or 3 fish, a penguin on a tile, one on the table, the top of a pile."""
HAND = 0.6
"""The chance of a hand, which a gap in the ice on a wooden table seldom reaches."""
_OUTPUTS = 14  # for each place: a spot, its offset, size, kind and colour, and a hand
_STRIDE = 8  # pixels between the places that the network answers for
_COARSE = 16  # pixels: the sides of its pictures are multiples of this
_REACH = 48  # pixels round each place that matter to it
_MOST_PIXELS = 350_000  # at once, which keeps its memory under 40 MB
_FAINTEST = 0.15  # the chance of a spot: bare tables have many fainter ones
_BODY = 0.35  # tile widths above the table: a figure has its team's colour there, whatever its feet have
_RARER = 10  # grey and white penguins, which shadows resemble, are so much rarer in boxes than in training
_GLARE = 1.25  # times as bright as the ice
_BURNT_OUT = 250  # grey levels


@dataclass(frozen=True)
class Spots:
    """Things spotted, a row each, the surest first."""

    at: Array
    sure: Array
    pitch: Array
    kinds: Array
    colours: Array
    """Of a figure."""

    def __len__(self) -> int:
        return len(self.at)

    def __getitem__(self, rows: ArrayLike) -> Spots:
        return Spots(*(getattr(self, field.name)[rows] for field in fields(self)))

    def __add__(self, more: Spots) -> Spots:
        return Spots(*(np.concatenate([getattr(self, f.name), getattr(more, f.name)]) for f in fields(self)))

    @property
    def may_be_figures(self) -> Array:
        return np.asarray(self.kinds[:, PENGUIN] + self.kinds[:, STRAY] > 0.2)

    def chances(self, row: int) -> Array:
        """That a spot is nothing, a bare tile, a penguin on a tile, and a penguin on the table."""
        sure, kinds = self.sure[row], self.kinds[row]
        return np.append(1 - sure, sure * np.array([kinds[FISH].sum() + kinds[STACKED], kinds[PENGUIN], kinds[STRAY]]))

    def tiles(self) -> Spots:
        """Those that are probably tiles, bare or not."""
        return self[(self.sure > 0.5) & (self.kinds[:, STRAY] < 0.5)]


@dataclass(frozen=True)
class Detections:
    spots: Spots
    """In the picture's own pixels."""
    hands: Array
    """The chance of a hand at each of the network's places; NaN where it was not run."""
    seen: Array
    """The picture as the network saw it."""
    gains: Array
    """For each channel, what makes the ice white."""
    to_seen: Array

    def glare(self, points: Array) -> tuple[Array, Array]:
        """For each point, whether it is far brighter than the ice, and whether it is burnt out while most are not."""
        grey = cv2.blur(cv2.cvtColor(self.seen, cv2.COLOR_BGR2GRAY), (21, 21))
        x, y = np.rint(project(self.to_seen, points)).astype(int).clip(0, np.array(grey.shape[::-1]) - 1).T
        burnt_out = grey[y, x] >= _BURNT_OUT
        return grey[y, x] > _GLARE * ICE / self.gains.mean(), burnt_out & (burnt_out.mean() < 0.2)

    def hand_at(self, points: Array, within: float = 0) -> Array:
        """How likely it is that a hand comes within so many tile widths of each point; 0 beyond what was looked at."""
        hands = cv2.dilate(np.nan_to_num(self.hands), np.ones((2 * round(within * PITCH / _STRIDE) + 1,) * 2, np.uint8))
        places = np.rint(project(self.to_seen, points) / _STRIDE).astype(int)
        x, y = inside = places.clip(0, np.array(hands.shape[::-1]) - 1).T
        return np.asarray(hands[y, x] * (places == inside.T).all(1))

    @property
    def shows_a_hand(self) -> bool:
        """Whether as much as a fingertip, half a tile, is marked. Any table has specks that are."""
        return bool((self.hands > HAND).sum() >= 0.5 * (PITCH / _STRIDE) ** 2)

    def hand_has_come(self, before: Array) -> bool:
        """Whether something hand-sized looks like a hand that did not `before`. A gap in the ice on wood is smaller."""
        new = self.hands - (before if before.shape == self.hands.shape else 0) > 0.5
        return bool(new.sum() > 1.5 * (PITCH / _STRIDE) ** 2)

    def hands_over(self, before: Array) -> Array:
        """The chances of a hand, with those from `before` where the network was not run."""
        return np.where(np.isnan(self.hands), before if before.shape == self.hands.shape else 0, self.hands)


class Spotter:
    def __init__(self, model: Path = MODEL) -> None:
        self._network = cv2.dnn.readNetFromONNX(np.frombuffer(model.read_bytes(), np.uint8))

    def everywhere(self, picture: Picture, pitch: float) -> Detections:
        """Looks over the whole picture for tiles of about this width."""
        small = shrink(picture, PITCH / pitch)
        to_picture = scaling(picture.shape[1] / small.shape[1], (pitch / PITCH - 1) / 2)
        return self._detect(small, np.empty((0, 2)), to_picture)

    def from_above(
        self,
        picture: Picture,
        homography: Array,
        places: Array,
        margin: float,
        bare: Array,
        only: Array | None = None,
    ) -> Detections:
        """Looks at the part of the table's plane round `places`, straightened, and in white light.

        The light is told from the ice at the places `bare`, where tiles without penguins should be. The network
        is run `only` round some places, if they are given.
        """
        corner = np.floor(places.min(0) - margin)
        width, height = (np.ceil(places.max(0) + margin - corner) * PITCH).astype(int).tolist()
        to_picture = homography @ scaling(1 / PITCH, corner)
        source, to_source = picture, to_picture
        for _ in range(int(np.log2(max(1, pitch_at(homography, places.mean(0)) / (1.6 * PITCH))))):
            source = np.asarray(cv2.resize(source, None, fx=0.5, fy=0.5, interpolation=cv2.INTER_AREA), np.uint8)
            to_source = scaling(0.5, -0.25) @ to_source
        double = cv2.warpPerspective(
            source,
            to_source @ scaling(0.5, -0.25),
            (2 * width, 2 * height),
            flags=cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP,
            borderMode=cv2.BORDER_REPLICATE,
        )
        straight = cv2.resize(double, (width, height), interpolation=cv2.INTER_AREA)
        windows = None if only is None else (only - corner) * PITCH
        return self._detect(straight, (bare - corner) * PITCH, to_picture, windows)

    def _run(self, seen: Array, levels: Array) -> Array:
        """The network's output. A large picture goes through in overlapping bands, to keep memory small."""
        height, width = seen.shape[:2]
        seen = cv2.copyMakeBorder(seen, 0, -height % _COARSE, 0, -width % _COARSE, cv2.BORDER_REPLICATE)
        rows, bands = max(2 * _REACH, _MOST_PIXELS // width // _COARSE * _COARSE), []
        for start in range(0, len(seen), rows):
            top = max(0, start - _REACH)
            self._network.setInput(cv2.dnn.blobFromImage(cv2.LUT(seen[top : start + rows + _REACH], levels)))
            bands.append(self._network.forward()[0, :, (start - top) // _STRIDE :][:, : rows // _STRIDE].copy())
        return np.concatenate(bands, 1)[:, : -(-height // _STRIDE), : -(-width // _STRIDE)]

    def _run_round(self, points: Array, seen: Array, levels: Array) -> Array:
        """The same for the parts of the picture round some points, and NaN elsewhere."""
        wanted, margin = np.zeros(-(-np.array(seen.shape[:2]) // _STRIDE), np.uint8), _REACH // _STRIDE
        for x, y in np.rint(points / _STRIDE).astype(int).tolist():
            cv2.rectangle(wanted, (x - margin - 1, y - margin - 1), (x + margin + 1, y + margin + 1), (1,), cv2.FILLED)
        found = np.full((_OUTPUTS, *wanted.shape), np.nan, np.float32)
        _, numbers, windows, _ = cv2.connectedComponentsWithStats(wanted)
        for number, (x, y, width, height, _) in enumerate(windows[1:].tolist(), 1):
            part = self._run(seen[y * _STRIDE : (y + height) * _STRIDE, x * _STRIDE : (x + width) * _STRIDE], levels)
            window = np.s_[y : y + height, x : x + width]
            np.copyto(found[:, *window], part, where=numbers[window] == number)
        # Near the edge of a window the network sees only part of a tile.
        found[0, cv2.erode(wanted, np.ones((margin, margin), np.uint8)) == 0] = np.nan
        return found

    def _detect(self, seen: Array, bare: Array, to_picture: Array, only: Array | None = None) -> Detections:
        gains = (light := Light(seen, bare)).gains()
        levels = (np.arange(256)[:, None, None] * gains / 255 - 0.5).astype(np.float32)
        even = without_glare(seen, gains)
        found = self._run(even, levels) if only is None else self._run_round(only, even, levels)
        y, x = np.nonzero(found[0] > np.log(_FAINTEST / (1 - _FAINTEST)))
        votes = found[:, y, x].T.astype(float)
        votes[:, 1:3] = (votes[:, 1:3] + np.column_stack([x, y])) * _STRIDE
        sure, votes = _gather(chance(votes[:, 0]), votes)
        at, kinds = project(to_picture, votes[:, 1:3]), np.exp(votes[:, 4:10] - votes[:, 4:10].max(1, keepdims=True))
        middle = np.array(seen.shape[1::-1]) / 2
        pitch = pitch_at(to_picture, middle) * PITCH * 2 ** votes[:, 3]
        colours = votes[:, 10:13].clip(0, 1)
        kinds[[colour_name(colour) in ("grey", "white") for colour in colours.tolist()], PENGUIN] /= _RARER
        kinds /= kinds.sum(1, keepdims=True)
        spots = Spots(at, sure * (np.abs(votes[:, 3]) < 0.6), pitch, kinds, colours)
        if len(bare) and len(spots):
            figures = spots.may_be_figures
            bodies = votes[figures, 1:3] + _BODY * PITCH * _lean(to_picture, middle)
            colours[figures] = light.with_hues(bodies, colours[figures])
            kinds[:, FISH] = with_lookalikes(cv2.transform(seen, np.diag(gains)), votes[:, 1:3], sure, kinds[:, FISH])
        return Detections(spots, chance(found[13]), seen, gains, np.linalg.inv(to_picture))


def _lean(homography: Array, place: Array) -> Array:
    """How far along the table's plane something seems to lean for each unit of its height: away from the camera."""
    corners = project(homography, place + np.array([[0, 0], [1, 0], [0, 1]]))
    ways, (widest, narrowest), _ = np.linalg.svd(corners[1:] - corners[0])
    further = np.sign(homography[2, :2] @ ways[:, 1] * (homography[2] @ (*place, 1)))
    return np.asarray(further * ways[:, 1] * np.sqrt((widest / narrowest) ** 2 - 1))


def _gather(sure: Array, votes: Array) -> tuple[Array, Array]:
    """Makes one of the votes for each thing, by their weighted mean."""
    order = np.argsort(-sure)[:2500]
    sure, votes = sure[order], votes[order]
    places = votes[:, 1:3].astype(np.float32)
    apart, spare, leaders = distances(places, places), np.ones(len(sure), bool), []
    for vote in range(len(sure)):
        if spare[vote]:
            leaders.append(vote)
            spare &= apart[vote] > 0.5 * PITCH
    weights = (apart[leaders] < 0.2 * PITCH) * sure**2
    return sure[leaders], weights @ votes / weights.sum(1, keepdims=True)
