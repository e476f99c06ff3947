"""Makes a game's network from nothing, on one core: `python -m tools.train fish PICTURES WORK --steps N --sets N`.

Run again with the same arguments, it goes on where it was stopped, and ends on the same weights.
"""

import argparse
import importlib
import textwrap
from collections import Counter
from collections.abc import Callable
from pathlib import Path
from typing import Protocol

import cv2
import numpy as np
import torch
from torch import Tensor, nn

from tools.muon import Muon

_RATE, _WARM_UP, _COOLING = 4e-3, 50, 0.7
_REPORT = 250  # steps between reports and checkpoints


class Recipe(Protocol):
    """What `tools/GAME/recipe.py` supplies. It is made with the two folders, the seed and the number of sets."""

    shipped: Path
    about: str
    example: Tensor
    network: Callable[[], nn.Module]

    def batch(self, rng: np.random.Generator) -> tuple[Tensor, ...]:
        """The network's input, and then the truth."""

    def losses(self, output: Tensor, *truth: Tensor) -> dict[str, Tensor]: ...

    def figures(self, model: Path) -> str:
        """The benchmark of an exported network, as Markdown."""


def train(recipe: Recipe, steps: int, seed: int, checkpoint: Path) -> nn.Module:
    torch.manual_seed(seed)
    network = recipe.network().to(memory_format=torch.channels_last)
    hidden = [weights for weights in network.parameters() if weights.ndim == 4][1:-1]
    others = [weights for weights in network.parameters() if all(weights is not each for each in hidden)]
    optimisers = Muon(hidden), torch.optim.AdamW(others, weight_decay=0, betas=(0.9, 0.98), fused=True)
    done, totals = 0, Counter[str]()
    if checkpoint.exists():
        done, *states = torch.load(checkpoint)
        for part, state in zip((network, *optimisers), states, strict=True):
            part.load_state_dict(state)
    for step in range(done + 1, steps + 1):
        seen, *truth = recipe.batch(np.random.default_rng([seed, step, 1]))
        losses = {name: loss.nan_to_num() for name, loss in recipe.losses(network(seen), *truth).items()}
        network.zero_grad()
        torch.stack(list(losses.values())).sum().backward()
        nn.utils.clip_grad_norm_(network.parameters(), 5)
        for optimiser in optimisers:
            optimiser.param_groups[0]["lr"] = _RATE * min(step / _WARM_UP, 1, (1 - step / (steps + 1)) / _COOLING)
            optimiser.step()
        totals.update({name: loss.item() / _REPORT for name, loss in losses.items()})
        if step % _REPORT == 0:
            print(f"step {step}:", *(f"{name} {total:.3f}" for name, total in totals.items()), flush=True)
            totals.clear()
            torch.save([step, *(p.state_dict() for p in (network, *optimisers))], new := checkpoint.with_suffix(".new"))
            new.replace(checkpoint)
    return network


def export(network: nn.Module, example: Tensor, path: Path) -> None:
    torch.onnx.export(
        network.eval().to(memory_format=torch.contiguous_format),
        (example,),
        path,
        input_names=["picture"],
        output_names=["found"],
        dynamic_axes={name: {2: f"{name}_height", 3: f"{name}_width"} for name in ("picture", "found")},
        opset_version=13,
        dynamo=False,
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("game", choices=sorted(path.parent.name for path in Path(__file__).parent.glob("*/recipe.py")))
    parser.add_argument("pictures", type=Path, help="the folder of other people's pictures")
    parser.add_argument("work", type=Path, help="for rendered pictures and checkpoints; empty it when the code changes")
    parser.add_argument("--steps", type=int, required=True)
    parser.add_argument("--sets", type=int, required=True, help="of rendered pictures")
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--out", type=Path, help="where to write it, if not over the shipped network")
    given = parser.parse_args()
    torch.set_num_threads(1)
    torch.set_flush_denormal(True)
    cv2.setNumThreads(1)
    given.work.mkdir(parents=True, exist_ok=True)
    module = importlib.import_module(f"tools.{given.game}.recipe")
    recipe: Recipe = module.Recipe(given.pictures, given.work, given.seed, given.sets)
    checkpoint = given.work / f"{given.game}-{given.seed}-{given.sets}-{given.steps}.pt"
    network, out = train(recipe, given.steps, given.seed, checkpoint), given.out or recipe.shipped
    export(network, recipe.example, out)
    weights = sum(part.numel() for part in network.parameters())
    options = f"--steps {given.steps} --sets {given.sets} --seed {given.seed}"
    about = f"{recipe.about} It has {weights:,} weights, and was made with torch {torch.__version__} by:"
    card = (
        f"# {out.name}",
        textwrap.fill(about, 120),
        f"```sh\npython -m tools.train {given.game} PICTURES WORK {options}\n```",
        "## Benchmark",
        recipe.figures(out),
    )
    out.with_suffix(".md").write_text("\n\n".join(card) + "\n", "utf-8")


if __name__ == "__main__":
    main()
