"""The spotter's layers and what it is taught."""

import torch
from torch import Tensor, nn
from torch.nn import functional

from companion.games.fish.recognition.spotter import PITCH
from tools.fish.layout import IGNORED, NONE, PENGUIN, STRAY
from tools.layers import Residual, layer

STRIDE = 8
OUTPUTS = (1, 2, 1, 6, 3, 1)
"""Something is centred here; its offset; the log of its size; its kind; a figure's colour; a hand is here."""


class Network(nn.Module):
    """A fine branch sees the print, and a coarse one whose head or shadow lies on a tile, and the light round it."""

    def __init__(self) -> None:
        super().__init__()
        self.fine = nn.Sequential(layer(3, 16, 2), layer(16, 32, 2), layer(32, 32), layer(32, 64, 2), Residual(64))
        self.coarse = nn.Sequential(
            layer(64, 96, 2), Residual(96), Residual(96), layer(96, 64, size=1)[:2], nn.Upsample(scale_factor=2)
        )
        self.head = nn.Sequential(layer(64, 64), layer(64, 128, size=1), nn.Conv2d(128, sum(OUTPUTS), 1))

    def forward(self, pictures: Tensor) -> Tensor:
        fine = self.fine(pictures)
        return self.head(functional.relu(fine + self.coarse(fine)))


def losses(output: Tensor, cover: Tensor, labels: Tensor, pitches: Tensor) -> dict[str, Tensor]:
    """Each place of the output answers for the label that is nearest to it. A negative `cover` is unknown."""
    side = output.shape[-1] * STRIDE
    steps = torch.arange(0, side, STRIDE, dtype=torch.float32)
    places = torch.cartesian_prod(steps, steps).flip(1)
    distances = torch.cdist(places.expand(len(labels), -1, -1), labels[..., :2])
    distance, nearest = (distances + 1e4 * (labels[:, None, :, 2] == NONE)).min(2)
    label = labels.gather(1, nearest[..., None].expand(-1, -1, 6))
    pitch, kind = pitches[:, None].expand_as(distance), label[..., 2].long()
    known = (kind != IGNORED) & ((label[..., :2] - side / 2).abs().amax(2) < side / 2 - 5)
    centred = (distance < (0.22 * pitch).clamp(min=6)) & known
    near, far = (distance < 0.3 * pitch) & known, distance > 0.34 * pitch
    figure = near & ((kind == PENGUIN) | (kind == STRAY))

    heat, offset, size, kinds, colour, hand = output.flatten(2).transpose(1, 2).split(OUTPUTS, 2)
    judged, cover, bce = centred | far, cover.flatten(1), functional.binary_cross_entropy_with_logits
    miss = (colour - label[..., 3:])[figure]
    # Names go by hue, so a miss in it counts again without the lightness, which a lamp can hide.
    misses = torch.cat([miss, 2 * (miss - miss.mean(1, keepdim=True))])
    return {
        "spot": 6 * bce(heat[..., 0][judged], centred[judged].float()),
        "offset": functional.smooth_l1_loss(offset[near], ((label[..., :2] - places) / STRIDE)[near], beta=0.1),
        "size": functional.smooth_l1_loss(size[..., 0][near], (pitch[near] / PITCH).log2(), beta=0.1),
        "kind": 2.5 * functional.cross_entropy(kinds[near], kind[near]),
        "colour": 5 * functional.smooth_l1_loss(misses, torch.zeros_like(misses), beta=0.03),
        "hand": 1.5 * bce(hand[..., 0][cover >= 0], cover[cover >= 0]),
    }
