"""Makes a network from nothing: `python -m tools.train fish PICTURES WORK --steps N --sets N`.

Run again with the same arguments, it goes on where it was stopped, and ends on the same weights. Each further number
after `--steps` and `--sets` adds a round, which starts from the network that the last one exported, on new pictures.
"""

import argparse
import os
import pkgutil
import shutil
import textwrap
from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Protocol

import cv2
import numpy as np
import onnx
import torch
from torch import Tensor, distributed, nn

from tools.muon import Muon

RECIPES = {
    "fish": "tools.fish.recipe:Recipe",
    "namer": "tools.carcassonne.recipe:NamerRecipe",
    "locator": "tools.carcassonne.recipe:LocatorRecipe",
}
_FIRST_RATE, _LATER_RATE, _WARM_UP, _COOLING = 4e-3, 1e-3, 50, 0.7
_REPORT = 250  # steps between reports and checkpoints


class Recipe(Protocol):
    """How one network is made. It is built with the two folders, the seed, its sets and the rounds done."""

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


@dataclass(frozen=True)
class Round:
    recipe: Recipe
    steps: int
    seed: int
    rate: float
    cores: int
    start: Path | None
    """The last round's network."""
    out: Path

    @property
    def checkpoint(self) -> Path:
        return self.out.with_suffix(".pt")


def built(recipe: Recipe, start: Path | None) -> tuple[nn.Module, list[Tensor]]:
    """The network, random or as exported to `start`, and the weights of its hidden layers.

    An exported network has its batch norms folded into the convolutions, and trains faster for it.
    """
    network = recipe.network()
    convolutions = {name: each for name, each in network.named_modules() if isinstance(each, nn.Conv2d)}
    hidden = [each for each in list(convolutions.values())[1:] if each.bias is None]
    if start:
        graph = onnx.load(start).graph
        saved = {each.name: torch.tensor(onnx.numpy_helper.to_array(each)) for each in graph.initializer}
        # A head that only training uses comes last. It is not exported, and starts afresh.
        for own, node in zip(convolutions.values(), (n for n in graph.node if n.op_type == "Conv"), strict=False):
            own.weight, own.bias = (nn.Parameter(saved[name]) for name in node.input[1:])
        for name in [name for name, each in network.named_modules() if isinstance(each, nn.BatchNorm2d)]:
            network.set_submodule(name, nn.Identity())
    return network.to(memory_format=torch.channels_last), [each.weight for each in hidden]


def train(core: int, job: Round) -> None:
    """Each core takes a batch of its own, and all step by the mean of their gradients."""
    recipe, steps, checkpoint = job.recipe, job.steps, job.checkpoint
    torch.manual_seed(job.seed)
    network, hidden = built(recipe, job.start)
    shared = network
    others = [weights for weights in network.parameters() if all(weights is not each for each in hidden)]
    optimisers = Muon(hidden), torch.optim.AdamW(others, weight_decay=0, betas=(0.9, 0.98), fused=True)
    done, totals = 0, Counter[str]()
    if checkpoint.exists():
        done, *states = torch.load(checkpoint)
        for part, state in zip((network, *optimisers), states, strict=True):
            part.load_state_dict(state)
    if job.cores > 1:
        meeting = checkpoint.resolve().with_suffix(".meeting")
        distributed.init_process_group("gloo", meeting.as_uri(), rank=core, world_size=job.cores)
        shared = nn.parallel.DistributedDataParallel(network)
    for step in range(done + 1, steps + 1):
        batch, inputs = recipe.batch(np.random.default_rng([job.seed, step, 1 + core])), len(recipe.example)
        losses = recipe.losses(shared(*batch[:inputs]), *batch[inputs:])
        losses = {name: loss.nan_to_num() for name, loss in losses.items()}
        network.zero_grad()
        torch.stack(list(losses.values())).sum().backward()
        nn.utils.clip_grad_norm_(network.parameters(), 5)
        for optimiser in optimisers:
            optimiser.param_groups[0]["lr"] = job.rate * min(step / _WARM_UP, 1, (1 - step / (steps + 1)) / _COOLING)
            optimiser.step()
        totals.update({name: loss.item() / _REPORT for name, loss in losses.items()})
        if core == 0 and (step % _REPORT == 0 or step == steps):
            print(f"step {step}:", *(f"{name} {total:.3f}" for name, total in totals.items()), flush=True)
            totals.clear()
            torch.save([step, *(p.state_dict() for p in (network, *optimisers))], new := checkpoint.with_suffix(".new"))
            new.replace(checkpoint)


def export(job: Round) -> None:
    recipe = job.recipe
    network, names, inputs = built(recipe, job.start)[0].eval(), list(recipe.axes), len(recipe.example)
    network.load_state_dict(torch.load(job.checkpoint)[1])
    torch.onnx.export(
        network,
        recipe.example,
        new := job.out.with_suffix(".new"),
        input_names=names[:inputs],
        output_names=names[inputs:],
        dynamic_axes=recipe.axes,
        opset_version=13,
        dynamo=False,
    )
    new.replace(job.out)


def run(job: Round) -> None:
    if job.cores > 1:
        os.environ["GLOO_SOCKET_IFNAME"] = "lo"
        job.checkpoint.with_suffix(".meeting").unlink(missing_ok=True)
        torch.multiprocessing.start_processes(train, (job,), job.cores, start_method="fork")
    else:
        train(0, job)
    export(job)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("network", choices=list(RECIPES))
    parser.add_argument("pictures", type=Path, help="the folder of other people's pictures")
    parser.add_argument("work", type=Path, help="for rendered pictures and checkpoints; empty it when the code changes")
    parser.add_argument("--steps", type=int, nargs="+", required=True, help="of each round")
    parser.add_argument("--sets", type=int, nargs="+", required=True, help="of rendered pictures, for each round")
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--cores", type=int, default=1, help="each adds a batch to a step; more than one needs Linux")
    parser.add_argument("--out", type=Path, help="where to write it, if not over the shipped network")
    given = parser.parse_args()
    if len(given.steps) != len(given.sets):
        parser.error("--steps and --sets need a number each for every round")
    torch.set_num_threads(1)
    torch.set_flush_denormal(True)
    cv2.setNumThreads(1)
    given.work.mkdir(parents=True, exist_ok=True)
    make: Callable[..., Recipe] = pkgutil.resolve_name(RECIPES[given.network])
    name, start = f"{given.network}-{given.seed}-{given.cores}", None
    for done, (steps, sets) in enumerate(zip(given.steps, given.sets, strict=True)):
        name, seed = f"{name}-{steps}x{sets}", given.seed + done
        if not (made := given.work / f"{name}.onnx").exists():
            recipe = make(given.pictures, given.work, seed, sets, done)
            run(Round(recipe, steps, seed, _LATER_RATE if done else _FIRST_RATE, given.cores, start, made))
        start = made
    recipe = make(given.pictures, given.work, given.seed, 0, 0)
    out = Path(shutil.copyfile(made, given.out or recipe.shipped))
    options = " ".join(map(str, ["--steps", *given.steps, "--sets", *given.sets, "--seed", given.seed]))
    options += f" --cores {given.cores}" if given.cores > 1 else ""
    weights = sum(part.numel() for part in recipe.network().parameters())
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
