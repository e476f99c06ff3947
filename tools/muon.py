"""The Muon optimiser for convolutions. Torch's own works in half precision, which most processors only emulate."""

from collections.abc import Iterable

import torch
from torch import Tensor

_MOMENTUM, _DECAY = 0.95, 0.05
_QUINTIC = 3.4445, -4.775, 2.0315  # five rounds of this bring every singular value near 1


class Muon(torch.optim.Optimizer):
    """Steps along the momentum made orthogonal, at the size of Adam's steps, so that both can share a rate."""

    def __init__(self, weights: Iterable[Tensor]) -> None:
        super().__init__(weights, {"lr": 0.0})

    @torch.no_grad()
    def step(self) -> None:
        (group,) = self.param_groups
        for weights in group["params"]:
            momentum = self.state[weights].setdefault("momentum", torch.zeros_like(weights))
            momentum.lerp_(weights.grad, 1 - _MOMENTUM)
            way = _orthogonal(weights.grad.lerp(momentum, _MOMENTUM).flatten(1))
            weights.mul_(1 - group["lr"] * _DECAY)
            weights.sub_(way.reshape(weights.shape), alpha=group["lr"] * 0.2 * max(way.shape) ** 0.5)


def _orthogonal(matrix: Tensor) -> Tensor:
    if len(matrix) > matrix.shape[1]:
        return _orthogonal(matrix.T).T
    matrix, (a, b, c) = matrix / (matrix.norm() + 1e-7), _QUINTIC
    for _ in range(5):
        gram = matrix @ matrix.T
        matrix = torch.addmm(matrix, torch.addmm(gram, gram, gram, beta=b, alpha=c), matrix, beta=a)
    return matrix
