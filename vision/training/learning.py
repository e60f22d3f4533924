"""One step of learning after another, for one network."""

from collections import defaultdict

import torch
from torch import Tensor

from training.batches import Batch
from training.nets import Net

DECAY = 0.05
REHEARSALS = 3  # steps, before the graphics card records one to play again


class Learner:
    """Muon for the inner convolutions, and Adam for the rest."""

    def __init__(self, net: Net, device: torch.device) -> None:
        self.net, self._device = net.to(device, memory_format=torch.channels_last), device
        inner = [weights for weights in net.parameters() if weights.dim() == 4 and min(weights.shape[:2]) > 8]
        inner = [weights for weights in inner if len(weights) % 8 == 0]
        self._alike: dict[torch.Size, list[Tensor]] = defaultdict(list)
        for weights in inner:
            self._alike[weights.shape].append(weights)
        self._momenta = [torch.zeros_like(torch.stack(alike).flatten(2)) for alike in self._alike.values()]
        self._rate, self._on_card = torch.zeros((), device=device), device.type == "cuda"
        others = [weights for weights in net.parameters() if all(weights is not one for one in inner)]
        self._adam = torch.optim.Adam(others, self._rate, (0.9, 0.99), fused=True, capturable=self._on_card)
        self._steps = 0
        self._recording: tuple[torch.cuda.CUDAGraph, Batch, tuple[Tensor, Tensor]] | None = None

    def learn(self, batch: Batch, rate: float) -> tuple[Tensor, Tensor]:
        """Gives what the network's `loss` did."""
        self._rate.fill_(rate)
        self._steps += 1
        if not self._on_card:
            return self._step(batch)
        # The card is quicker than Python can keep it busy, so it records a step and plays that again.
        if self._steps <= REHEARSALS:
            torch.cuda.synchronize()
            with torch.cuda.stream(torch.cuda.Stream()):
                outcome = self._step(batch)
            torch.cuda.synchronize()
            return outcome
        if self._recording is None:
            graph, slots = torch.cuda.CUDAGraph(), {name: part.clone() for name, part in batch.items()}
            self.net.zero_grad()
            with torch.cuda.graph(graph):
                self._recording = graph, slots, self._step(slots)
        graph, slots, outcome = self._recording
        for name, slot in slots.items():
            slot.copy_(batch[name])
        graph.replay()
        return outcome

    def _step(self, batch: Batch) -> tuple[Tensor, Tensor]:
        self.net.zero_grad()
        pictures = batch["pictures"].contiguous(memory_format=torch.channels_last)
        with torch.autocast(self._device.type, torch.bfloat16, enabled=self._on_card, cache_enabled=False):
            loss, figures = self.net.loss(batch | {"pictures": pictures})
        loss.backward()
        self._adam.step()
        with torch.no_grad():
            for alike, momentum in zip(self._alike.values(), self._momenta, strict=True):
                self._muon(alike, momentum)
        return loss.detach(), figures.detach()

    def _muon(self, alike: list[Tensor], momentum: Tensor) -> None:
        """A step of the same length in each direction of the gradient. PyTorch's takes no convolutions."""
        slopes = torch.stack([weights.grad for weights in alike]).flatten(2)
        ways = slopes.lerp(momentum.lerp_(slopes, 0.05), 0.95)
        ways = ways / (ways.norm(dim=(1, 2), keepdim=True) + 1e-12)
        for _ in range(5):  # Newton and Schulz's iteration, with the constants that Muon's authors chose
            square = ways @ ways.mT
            ways = torch.baddbmm(
                ways, torch.baddbmm(square, square, square, beta=-4.775, alpha=2.0315), ways, beta=3.4445
            )
        steps = ways * (self._rate * 0.2 * max(ways.shape[1:]) ** 0.5)
        for weights, step in zip(alike, steps, strict=True):
            weights.mul_(1 - DECAY * self._rate).sub_(step.view(weights.shape))
