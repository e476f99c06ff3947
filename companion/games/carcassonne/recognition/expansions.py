"""What the expansion namer and the gauge add to a detection: inns, cathedrals, herds, pigsties and meeples' sizes."""

from collections.abc import Mapping
from dataclasses import replace

import numpy as np

from companion.games.carcassonne.judging.sizes import Size
from companion.games.carcassonne.recognition import traits as t
from companion.games.carcassonne.recognition.bare import is_bare
from companion.games.carcassonne.recognition.detections import (
    PLAIN_TRAIT,
    SURE_TILE,
    Detection,
    detect_with,
    without_shadows,
)
from companion.games.carcassonne.recognition.figures import Figure
from companion.games.carcassonne.recognition.grid import foreshortening
from companion.games.carcassonne.recognition.naming import tile_costs
from companion.games.carcassonne.recognition.networks import Still, expansion_namer, gauge
from companion.games.carcassonne.rules.box import expansion_of
from companion.games.carcassonne.rules.part import HUT, PIGSTY
from companion.games.carcassonne.rules.sides import Cell
from companion.vision.arrays import Floats
from companion.vision.quads import SQUARE, Pyramid, within

_TRUST = np.array([1 if extra == PIGSTY else 2 for extra in t.EXTRAS])
"""Trained on far worse views than it is shown, the namer doubts too much, except between pigs and cows."""
_GAUGED_LEAN = 0.6  # the tangent of the lowest view that the gauge was trained on


def with_expansions(
    pyramid: Pyramid, detections: Mapping[Cell, Detection], turns: int = 4, leans: Floats | None = None
) -> dict[Cell, Detection]:
    """A game's namer never saw these expansions and takes a cathedral for a meeple, so this namer decides those."""
    seconds = detect_with(
        expansion_namer(), pyramid, {cell: detection.quad for cell, detection in detections.items()}, turns, leans
    )
    joined = {}
    for cell, second in seconds.items():
        detection, second = detections[cell], replace(second, extras=tuple((_TRUST * second.extras).tolist()))
        if _is_new(cell, second):
            # The island in The River II's fork looks like a hut, so both namers must see one.
            hut = min(detection.traits[t.HUT_TRAIT], second.traits[t.HUT_TRAIT])
            detection = detection if isinstance(pyramid, Still) else without_shadows(pyramid, {cell: second})[cell]
            traits = np.where(np.arange(t.TRAITS) == t.HUT_TRAIT, hut, detection.traits)
            detection = replace(detection, traits=traits, of_expansion=True)
        elif not (isinstance(pyramid, Still) or is_bare(cell, detection.figures)):
            detection = replace(detection, second_opinion=second.traits)
        figures = tuple(_measured(pyramid, cell, detection.quad, figure) for figure in detection.figures)
        joined[cell] = replace(detection, extras=second.extras, figures=figures)
    return joined


def _is_new(cell: Cell, detection: Detection) -> bool:
    """Whether it is plainly a tile of one of the two expansions, or one with a pigsty."""
    costs = tile_costs(detection.traits, detection.extras)
    # Under a meeple no design leads by much, so the expansion namer's best guess is enough.
    lead = PLAIN_TRAIT if is_bare(cell, detection.figures) else 0
    close = (tile for tile, cost in costs.items() if cost == 0 or (cost < lead and not tile.has(HUT)))
    return detection.confidence > SURE_TILE and all(expansion_of(tile) or tile.has(PIGSTY) for tile in close)


def _measured(pyramid: Pyramid, cell: Cell, quad: Floats, figure: Figure) -> Figure:
    around = within(quad[None], (SQUARE + np.subtract(figure.body, cell))[None].astype(np.float32))
    crop = pyramid.crops(around, t.GAUGE_SPAN, t.GAUGE_CROP)[0]
    (answers,) = gauge()(np.array([np.rot90(crop, turn) for turn in range(4)]))
    height, spread = np.exp(answers.mean(axis=0)).tolist()
    lean = float(np.hypot(*foreshortening({cell: quad})[0][0]))
    spread += max(0.0, lean - _GAUGED_LEAN) / 2  # From lower down, a figure's height adds to its outline.
    return replace(figure, meeple=replace(figure.meeple, size=Size(round(height * t.GAUGE_UNIT, 3), round(spread, 3))))
