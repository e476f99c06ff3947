"""Makes a network from nothing: `python -m tools.train fish PICTURES WORK --steps N --sets N`.

Run again with the same arguments, it goes on where it was stopped, and ends on the same weights.
"""

import argparse
import os
import pkgutil
import textwrap
from collections import Counter
from collections.abc import Callable
from pathlib import Path
from typing import Any, Protocol

import cv2
import numpy as np
import torch
from torch import Tensor, distributed, nn

from tools.muon import Muon

RECIPES = {
    "fish": "tools.fish.recipe:Recipe",
    "namer": "tools.carcassonne.recipe:NamerRecipe",
    "locator": "tools.carcassonne.recipe:LocatorRecipe",
}
_RATE, _WARM_UP, _COOLING = 4e-3, 50, 0.7
_REPORT = 250  # steps between reports and checkpoints


class Recipe(Protocol):
    """How one network is made. It is built with the two folders, the seed and the number of sets."""

    shipped: Path
    about: str
    example: tuple[Tensor, ...]
    axes: dict[str, dict[int, str]]
    """The names of the inputs and then of the outputs, with their axes that may have any length."""
    network: Callable[[], nn.Module]

    def batch(self, rng: np.random.Generator) -> tuple[Tensor, ...]:
        """The network's inputs, and then the truth."""

    def losses(self, output: Any, *truth: Tensor) -> dict[str, Tensor]: ...

    def figures(self, model: Path) -> str:
        """The benchmark of an exported network, as Markdown."""


def train(core: int, cores: int, recipe: Recipe, steps: int, seed: int, checkpoint: Path) -> None:
    """Each core takes a batch of its own, and all step by the mean of their gradients."""
    torch.manual_seed(seed)
    network = shared = recipe.network().to(memory_format=torch.channels_last)
    convolutions = [each for each in network.modules() if isinstance(each, nn.Conv2d)]
    hidden = [each.weight for each in convolutions[1:] if each.bias is None]
    others = [weights for weights in network.parameters() if all(weights is not each for each in hidden)]
    optimisers = Muon(hidden), torch.optim.AdamW(others, weight_decay=0, betas=(0.9, 0.98), fused=True)
    done, totals = 0, Counter[str]()
    if checkpoint.exists():
        done, *states = torch.load(checkpoint)
        for part, state in zip((network, *optimisers), states, strict=True):
            part.load_state_dict(state)
    if cores > 1:
        meeting = checkpoint.resolve().with_suffix(".meeting")
        distributed.init_process_group("gloo", meeting.as_uri(), rank=core, world_size=cores)
        shared = nn.parallel.DistributedDataParallel(network)
    for step in range(done + 1, steps + 1):
        batch, inputs = recipe.batch(np.random.default_rng([seed, step, 1 + core])), len(recipe.example)
        losses = recipe.losses(shared(*batch[:inputs]), *batch[inputs:])
        losses = {name: loss.nan_to_num() for name, loss in losses.items()}
        network.zero_grad()
        torch.stack(list(losses.values())).sum().backward()
        nn.utils.clip_grad_norm_(network.parameters(), 5)
        for optimiser in optimisers:
            optimiser.param_groups[0]["lr"] = _RATE * min(step / _WARM_UP, 1, (1 - step / (steps + 1)) / _COOLING)
            optimiser.step()
        totals.update({name: loss.item() / _REPORT for name, loss in losses.items()})
        if core == 0 and (step % _REPORT == 0 or step == steps):
            print(f"step {step}:", *(f"{name} {total:.3f}" for name, total in totals.items()), flush=True)
            totals.clear()
            torch.save([step, *(p.state_dict() for p in (network, *optimisers))], new := checkpoint.with_suffix(".new"))
            new.replace(checkpoint)


def export(recipe: Recipe, checkpoint: Path, path: Path) -> int:
    """Returns the number of weights."""
    network, names, inputs = recipe.network().eval(), list(recipe.axes), len(recipe.example)
    network.load_state_dict(torch.load(checkpoint)[1])
    torch.onnx.export(
        network,
        recipe.example,
        path,
        input_names=names[:inputs],
        output_names=names[inputs:],
        dynamic_axes=recipe.axes,
        opset_version=13,
        dynamo=False,
    )
    return sum(part.numel() for part in network.parameters())


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("network", choices=list(RECIPES))
    parser.add_argument("pictures", type=Path, help="the folder of other people's pictures")
    parser.add_argument("work", type=Path, help="for rendered pictures and checkpoints; empty it when the code changes")
    parser.add_argument("--steps", type=int, required=True)
    parser.add_argument("--sets", type=int, required=True, help="of rendered pictures")
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--cores", type=int, default=1, help="each adds a batch to a step; more than one needs Linux")
    parser.add_argument("--out", type=Path, help="where to write it, if not over the shipped network")
    given = parser.parse_args()
    torch.set_num_threads(1)
    torch.set_flush_denormal(True)
    cv2.setNumThreads(1)
    given.work.mkdir(parents=True, exist_ok=True)
    recipe: Recipe = pkgutil.resolve_name(RECIPES[given.network])(given.pictures, given.work, given.seed, given.sets)
    checkpoint = given.work / f"{given.network}-{given.seed}-{given.sets}-{given.steps}-{given.cores}.pt"
    job, out = (given.cores, recipe, given.steps, given.seed, checkpoint), given.out or recipe.shipped
    options = f"--steps {given.steps} --sets {given.sets} --seed {given.seed}"
    if given.cores > 1:
        os.environ["GLOO_SOCKET_IFNAME"], options = "lo", f"{options} --cores {given.cores}"
        checkpoint.with_suffix(".meeting").unlink(missing_ok=True)
        torch.multiprocessing.start_processes(train, job, given.cores, start_method="fork")
    else:
        train(0, *job)
    weights = export(recipe, checkpoint, out)
    about = f"{recipe.about} It has {weights:,} weights, and was made with torch {torch.__version__} by:"
    card = (
        f"# {out.name}",
        textwrap.fill(about, 120),
        f"```sh\npython -m tools.train {given.network} PICTURES WORK {options}\n```",
        "## Benchmark",
        recipe.figures(out),
    )
    out.with_suffix(".md").write_text("\n\n".join(card) + "\n", "utf-8")


if __name__ == "__main__":
    main()
