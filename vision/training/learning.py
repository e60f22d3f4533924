"""One step of learning after another, for one network."""

import torch
from torch import Tensor

from training.batches import Batch
from training.nets import Net, as_rows

DECAY = 0.05
# Short numbers are quicker where the processor has instructions for them, and far slower elsewhere.
SHORT = bool(torch.cpu.get_capabilities().get("avx512_bf16"))


class Learner:
    """Muon for the inner convolutions, and Adam for the rest."""

    def __init__(self, net: Net) -> None:
        self.net = net.to(memory_format=torch.channels_last)
        self._momenta = {
            weights: torch.zeros_like(as_rows(weights))
            for weights in net.parameters()
            if weights.dim() == 4 and min(weights.shape[:2]) > 8
        }
        others = [weights for weights in net.parameters() if weights not in self._momenta]
        self._adam = torch.optim.Adam(others, betas=(0.9, 0.99), fused=True)

    def learn(self, batch: Batch, rate: float) -> tuple[Tensor, Tensor]:
        """Gives what the network's `loss` did."""
        self.net.zero_grad()
        pictures = batch["pictures"].contiguous(memory_format=torch.channels_last)
        with torch.autocast("cpu", torch.bfloat16, enabled=SHORT):
            loss, figures = self.net.loss(batch | {"pictures": pictures})
        loss.backward()
        self._adam.param_groups[0]["lr"] = rate
        self._adam.step()
        with torch.no_grad():
            for weights, momentum in self._momenta.items():
                _muon(as_rows(weights), as_rows(weights.grad), momentum, rate)
        return loss.detach(), figures.detach()


def _muon(weights: Tensor, slopes: Tensor, momentum: Tensor, rate: float) -> None:
    """A step of the same length in each direction of the gradient. PyTorch's takes no convolutions."""
    way = slopes.lerp_(momentum.lerp_(slopes, 0.05), 0.95)
    way = way.div_(way.norm() + 1e-12).to(torch.bfloat16 if SHORT else torch.float32)
    for _ in range(5):  # Newton and Schulz's iteration, with the constants that Muon's authors chose
        square = way @ way.T
        way = torch.addmm(
            way, torch.addmm(square, square, square, beta=-4.775, alpha=2.0315), way, beta=3.4445
        )
    weights.mul_(1 - DECAY * rate).sub_(way.float(), alpha=rate * 0.2 * max(way.shape) ** 0.5)
