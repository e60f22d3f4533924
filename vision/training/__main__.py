"""Train the dice finder and reader on drawn dice alone, and write them into `coinbowl_vision/dice/`.

pip install -e ".[training]"
cd vision && python -m training [finder] [reader] [refine] [--scenes FILE] [--share 0.1]
"""

import argparse
import pickle
from collections.abc import Callable, Iterator
from itertools import islice
from pathlib import Path

import cv2
import numpy as np
import onnx
import torch
from torch import Tensor, nn

from coinbowl_vision.dice.networks import CROP, FINDER, GROWTH, KINDS, OVAL, READER, SHIFT, SIDES
from coinbowl_vision.pictures import Array
from training.batches import finder_batches, reader_batches
from training.scenes import Scene, draw_scene

SCENES = 4000
FINDER_STEPS = 2400
READER_STEPS = 10000
FRESH_SCENES = 1300
REFINING_STEPS = 1700


def layer(inputs: int, outputs: int, stride: int = 1, dilation: int = 1) -> nn.Sequential:
    """An even kernel halves a picture without shifting its middle."""
    convolution = nn.Conv2d(inputs, outputs, 2 + stride, stride, dilation, dilation, bias=False)
    return nn.Sequential(convolution, nn.BatchNorm2d(outputs), nn.ReLU(inplace=True))


def finder() -> nn.Sequential:
    last = nn.Conv2d(32, 4, 1)
    last.bias.data[0] = -4  # few cells hold a die
    return nn.Sequential(
        layer(3, 16, 2), layer(16, 32, 2), layer(32, 32), layer(32, 32, dilation=2), layer(32, 32), last
    )


def reader() -> nn.Sequential:
    return nn.Sequential(
        *(layer(3, 16, 2), layer(16, 24), layer(24, 48, 2), layer(48, 48), layer(48, 64, 2), layer(64, 64)),
        *(nn.Flatten(), nn.Linear(64 * 5 * 5, 96, bias=False), nn.BatchNorm1d(96), nn.ReLU()),
        nn.Linear(96, OVAL.stop),
    )


def finder_loss(said: Tensor, truth: Tensor, weights: Tensor) -> Tensor:
    """A focal loss, so that the many empty cells do not drown the few with dice."""
    surprise = nn.functional.binary_cross_entropy_with_logits(said[:, 0], truth[:, 0], reduction="none")
    focal = surprise * (said[:, 0].sigmoid() - truth[:, 0]).abs() * weights[:, 0]
    return (focal.sum() + ((said - truth).abs() * weights)[:, 1:].sum()) / len(said) / 8


def reader_loss(said: Tensor, truth: Tensor, weights: Tensor) -> Tensor:
    """Where `truth` allows several kinds, any of them will do."""
    surprise = said[:, KINDS].logsumexp(1) - (said[:, KINDS] - 1e4 * (1 - truth[:, KINDS])).logsumexp(1)
    errors = (said - truth).abs() * weights
    lie = errors[:, SHIFT].sum(1) + 2 * errors[:, GROWTH] + errors[:, SIDES] + errors[:, OVAL].sum(1) / 2
    return (surprise + lie).mean()


def muon(weights: Tensor, momentum: Tensor, rate: float) -> None:
    """A step of the same length in each direction of the gradient. PyTorch's own takes no convolutions."""
    momentum.lerp_(weights.grad, 0.05)
    way = weights.grad.lerp(momentum, 0.95).flatten(1)
    lengths, axes = torch.linalg.eigh(way @ way.T)
    way = axes * (lengths.clamp(min=0) + 1e-5 * lengths[-1] + 1e-20).rsqrt() @ axes.T @ way
    weights.data.mul_(1 - 0.1 * rate).sub_(way.view(weights.shape), alpha=0.2 * rate * way.shape[1] ** 0.5)


def train(
    net: nn.Sequential,
    batches: Iterator[tuple[Array, ...]],
    loss: Callable[..., Tensor],
    steps: int,
    pace: float = 4e-3,
) -> None:
    net.to(memory_format=torch.channels_last)
    inner = [weights for weights in net[1:-1].parameters() if weights.dim() > 1]
    momenta = [torch.zeros_like(weights) for weights in inner]
    others = [weights for weights in net.parameters() if all(weights is not one for one in inner)]
    adam = torch.optim.AdamW(others, weight_decay=0, fused=True)
    losses = []
    for step, batch in enumerate(islice(batches, steps), 1):
        pictures, truth, weights = map(torch.from_numpy, batch)
        error = loss(net(pictures.permute(0, 3, 1, 2)), truth, weights)
        net.zero_grad()
        error.backward()
        rate = adam.param_groups[0]["lr"] = pace * min(step / 50, 1.01 - step / steps)
        adam.step()
        for pair in zip(inner, momenta, strict=True):
            muon(*pair, rate)
        losses.append(error.item())
        if step % 250 == 0:
            print(f"step {step} of {steps}: loss {np.mean(losses[-250:]):.3f}", flush=True)


def save(net: nn.Sequential, path: Path, free: dict[int, str]) -> None:
    """In an operator set that OpenCV 4.6 reads. `free` names the axes that may have any length."""
    example, axes = (
        (torch.zeros(1, 3, CROP, CROP),),
        {"pictures": free, "said": {n: f"{free[n]} said" for n in free}},
    )
    names = {"input_names": ["pictures"], "output_names": ["said"]}
    torch.onnx.export(net.eval(), example, path, opset_version=11, dynamo=False, dynamic_axes=axes, **names)


def saved_reader() -> nn.Sequential:
    """To be trained further. Saving folded each normalisation into its convolution, so all stay fixed."""
    net, graph = reader().eval(), onnx.load(READER.path).graph
    saved = {one.name: torch.tensor(onnx.numpy_helper.to_array(one)) for one in graph.initializer}
    net.load_state_dict(saved, strict=False)
    layers = iter(net)
    for node in graph.node:
        if node.op_type == "Conv":
            convolution, normalisation, _ = next(layers)
            convolution.weight.data, normalisation.bias.data = (saved[name] for name in node.input[1:])
        elif node.op_type == "MatMul":
            net[-4].weight.data = saved[node.input[1]].T.contiguous()
    return net


def scenes_in(store: Path | None) -> list[Scene]:
    if store and store.exists():
        return list(pickle.loads(store.read_bytes()))
    scenes = [draw_scene(seed) for seed in range(SCENES)]
    if store:
        store.write_bytes(pickle.dumps(scenes))
    return scenes


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("networks", nargs="*", default=["finder", "reader", "refine"])
    parser.add_argument("--scenes", type=Path, help="keep the drawn scenes in this file between runs")
    parser.add_argument(
        "--share", type=float, default=1, help="train for this share of the steps, as a trial"
    )
    arguments = parser.parse_args()
    cv2.setNumThreads(1)
    torch.set_flush_denormal(True)
    scenes = scenes_in(arguments.scenes) if {"finder", "reader"} & set(arguments.networks) else []
    if "finder" in arguments.networks:
        torch.manual_seed(0)
        train(net := finder(), finder_batches(scenes), finder_loss, round(FINDER_STEPS * arguments.share))
        save(net, FINDER.path, {2: "height", 3: "width"})
    if "reader" in arguments.networks:  # second, as it learns from the finder's mistakes
        torch.manual_seed(0)
        train(net := reader(), reader_batches(scenes), reader_loss, round(READER_STEPS * arguments.share))
        save(net, READER.path, {0: "count"})
    if "refine" in arguments.networks:  # gently, and on new scenes: the quick way to teach a new make of die
        fresh = [draw_scene(SCENES + seed) for seed in range(FRESH_SCENES)]
        steps = round(REFINING_STEPS * arguments.share)
        train(net := saved_reader(), reader_batches(fresh), reader_loss, steps, pace=5e-4)
        save(net, READER.path, {0: "count"})


if __name__ == "__main__":
    main()
