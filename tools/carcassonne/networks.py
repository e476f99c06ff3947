"""The locator's and the namer's layers, and what they are taught."""

import math

import torch
from torch import Tensor, nn
from torch.nn import functional as fn

from companion.games.carcassonne.recognition import traits as t
from tools.carcassonne.faces import TABLE, UNMAPPED
from tools.layers import Residual, layer

_binary = fn.binary_cross_entropy_with_logits
_SPOT_CENTRES = torch.cartesian_prod(*[torch.arange(t.SPOTS) + 0.5] * 2).flip(1)


def gather(inputs: int, outputs: int) -> nn.Module:
    """From a 4 x 4 map to one place."""
    return nn.Sequential(nn.Conv2d(inputs, outputs, 4, bias=False), nn.BatchNorm2d(outputs), nn.ReLU())


class Locator(nn.Sequential):
    """Is there a tile in the middle of this crop, and where are its corners?"""

    def __init__(self) -> None:
        trunk = layer(3, 16, 2, 4), layer(16, 32, 2), layer(32, 48, 2), layer(48, 48), layer(48, 48, 2), Residual(48)
        super().__init__(*trunk, gather(48, 96), nn.Conv2d(96, t.CORNERS.stop, 1), nn.Flatten())


def locator_losses(said: Tensor, true: Tensor) -> dict[str, Tensor]:
    miss = (said[:, t.CORNERS] - true[:, t.CORNERS]).abs().mean(dim=1)[true[:, t.ON_TILE] > 0]
    return {"there": _binary(said[:, :2], true[:, :2]), "corners": 3 * torch.log1p(miss * 8).mean()}


class Namer(nn.Module):
    """Which tile is this, and which meeples stand on it? It is told which way they lean.

    In training it also maps what is printed where, which teaches far sooner than a word on the whole tile.
    """

    def __init__(self) -> None:
        super().__init__()
        self.fine = nn.Sequential(layer(3, 16, 2, 4), layer(16, 32, 2), layer(32, 32), layer(32, 64, 2))
        self.lean = nn.Conv2d(2, 64, 1)
        self.middle = Residual(64)
        self.coarse = nn.Sequential(layer(64, 96, 2), Residual(96), Residual(96))
        self.back = nn.Sequential(layer(96, 64, size=1)[:2], nn.Upsample(scale_factor=2))
        self.near = nn.Sequential(layer(64, 64), layer(64, 128, size=1))
        self.layout = nn.Sequential(layer(96, 48, size=1), gather(48, 128))
        self.tile = nn.Sequential(layer(256, 192, size=1), nn.Conv2d(192, t.IS_UNKNOWN + 1, 1), nn.Flatten())
        self.spots = nn.Conv2d(128, t.SPREAD + 1, 1)
        self.map = nn.Sequential(nn.Conv2d(128, 4 * (TABLE + 1), 1), nn.PixelShuffle(2))
        with torch.no_grad():
            assert self.spots.bias is not None
            self.spots.bias[[t.IS_MEEPLE, t.HEIGHT, t.SPREAD]] = torch.tensor([-3, math.log(0.38), math.log(0.15)])
            self.spots.weight[t.HEIGHT :] = 0

    def forward(self, crops: Tensor, leans: Tensor) -> tuple[Tensor, ...]:
        leans = leans if self.training else fn.interpolate(leans, scale_factor=t.SPOTS)  # OpenCV 5 cannot broadcast it.
        fine = self.middle(self.fine(crops) + self.lean(leans))
        coarse = self.coarse(fine)
        near = self.near(fn.relu(fine + self.back(coarse)))
        anywhere = fn.max_pool2d(near[:, :, 1:-1, 1:-1], t.SPOTS - 2)  # A small mark is the same all over the tile.
        answers = self.tile(torch.cat([self.layout(coarse), anywhere], dim=1)), self.spots(near)
        return (*answers, self.map(near)) if self.training else answers


def namer_losses(answers: tuple[Tensor, ...], tile: Tensor, figures: Tensor, printed: Tensor) -> dict[str, Tensor]:
    said, spots, mapped = answers
    mapping = fn.cross_entropy(mapped, printed.long(), ignore_index=UNMAPPED)
    return _of_tiles(said, tile) | _of_figures(spots.flatten(2).transpose(1, 2), figures) | {"map": 1.5 * mapping}


def _of_tiles(said: Tensor, true: Tensor) -> dict[str, Tensor]:
    present = true[:, t.IS_TILE] > 0
    edges = said[:, t.EDGE_TRAITS].reshape(-1, 4, 4).log_softmax(dim=2).flatten(1)
    wrong = _binary(said, true, reduction="none")
    return {
        "there": 1.5 * wrong[:, t.IS_TILE].mean(),
        "edges": -(edges * true[:, t.EDGE_TRAITS]).sum(dim=1)[present].mean() / 2,
        "no edges": 0.1 * (-edges[~present].mean() - math.log(4)),
        "flags": wrong[present][:, t.FLAG_TRAITS].sum(dim=1).mean(),
        "extras": 1.5 * wrong[present][:, t.EXTRA_TRAITS.start :].sum(dim=1).mean(),
        "nudge": 8 * fn.l1_loss(said[present][:, t.NUDGE], true[present][:, t.NUDGE]),
    }


def _of_figures(spots: Tensor, figures: Tensor) -> dict[str, Tensor]:
    """Each spot answers for the figure whose body is nearest to it."""
    distance, nearest = torch.cdist(_SPOT_CENTRES.expand(len(figures), -1, -1), figures[..., 2:4]).min(dim=2)
    near, judged = distance < 0.9, (distance < 0.9) | (distance > 1.3)
    true = figures.gather(1, nearest[..., None].expand(-1, -1, figures.shape[2]))[near]
    said, places = spots[near], true[:, :4] - _SPOT_CENTRES.repeat(len(figures), 1, 2)[near]
    lying, colour, ground, height = true[:, 4:].T
    miss, spread = (said[:, t.HEIGHT] - height.clamp(min=0.1).log())[height > 0], said[height > 0, t.SPREAD]
    return {
        "meeple": 30 * _binary(spots[judged][:, t.IS_MEEPLE], near[judged].float()),
        "place": fn.l1_loss(said[:, t.FOOT.start : t.BODY.stop], places),
        "lying": 0.3 * _binary(said[:, t.LYING], lying),
        "colour": 0.7 * fn.cross_entropy(said[:, t.COLOUR], colour.long()),
        "ground": fn.cross_entropy(said[:, t.GROUND], ground.long(), ignore_index=-1),
        "height": 5 * miss.abs().mean(),
        "spread": 0.1 * (spread + (miss.detach() / spread.exp()) ** 2 / 2).mean(),
    }
