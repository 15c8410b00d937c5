"""One step of learning, repeated as cheaply as the device allows."""

from collections.abc import Callable, Sequence

import torch
from torch import Tensor, nn

_MOMENTUM, _WEIGHT_DECAY = 0.93, 0.08


def _orthogonalised(update: Tensor) -> Tensor:
    """With every singular value near 1, by the Newton-Schulz steps of the Muon optimiser."""
    matrix = update.flatten(1)
    matrix = matrix.bfloat16() if matrix.is_cuda else matrix
    matrix = matrix / (matrix.norm() + 1e-7)
    for _ in range(5):
        square = matrix @ matrix.T
        factor = torch.addmm(square, square, square, beta=-4.775, alpha=2.0315)
        matrix = torch.addmm(matrix, factor, matrix, beta=3.4445)
    return matrix.reshape(update.shape).float().mul(0.2 * max(matrix.shape) ** 0.5)


class Learner:
    """Muon for the inner layers and Adam for the rest. PyTorch's Muon takes no convolutions."""

    def __init__(
        self, networks: Sequence[nn.Module], next_loss: Callable[[], Tensor], rate: Tensor
    ) -> None:
        named = [pair for network in networks for pair in network.named_parameters()]
        self._all = [weights for _, weights in named]
        self._momenta = {
            weights: torch.zeros_like(weights)
            for name, weights in named
            if weights.ndim > 1 and not name.startswith("last")
        }
        rest = [weights for weights in self._all if weights not in self._momenta]
        self._adam = torch.optim.Adam(rest, rate, (0.9, 0.98), fused=True, capturable=rate.is_cuda)
        self._next_loss, self._rate = next_loss, rate
        self._graph: torch.cuda.CUDAGraph | None = None
        self.recent_loss = torch.zeros_like(rate)

    def step(self) -> None:
        if self._graph:
            self._graph.replay()
            return
        for weights in self._all:
            weights.grad = None
        loss = self._next_loss()
        torch.autograd.backward(loss)
        with torch.no_grad():
            nn.utils.clip_grad_norm_(self._all, 5)
            self._adam.step()
            for weights, momentum in self._momenta.items():
                assert weights.grad is not None
                momentum.lerp_(weights.grad, 1 - _MOMENTUM)
                update = _orthogonalised(weights.grad.lerp(momentum, _MOMENTUM))
                weights.addcmul_(update.add_(weights, alpha=_WEIGHT_DECAY), self._rate, value=-1)
            self.recent_loss.lerp_(loss, 0.02)

    def record(self) -> None:
        """Make the step a CUDA graph. Otherwise the GPU would mostly wait for Python."""
        torch.cuda.synchronize()
        with torch.cuda.stream(torch.cuda.Stream()):  # type: ignore[no-untyped-call, unused-ignore]
            for _ in range(3):
                self.step()
        torch.cuda.synchronize()
        graph = torch.cuda.CUDAGraph()
        with torch.cuda.graph(graph):
            self.step()
        self._graph = graph
