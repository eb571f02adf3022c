"""The training loop. Its batches depend only on the seed and the step, so it can be resumed."""

import random
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import NamedTuple

import torch
from safetensors.torch import save_file
from torch import Tensor

from deploy.training.clips import WORK

# Each thread takes one batch of a step.
THREADS = 2
WARM_UP_STEPS = 30
KEEP_EVERY = 25


class Schedule(NamedTuple):
    rate: float
    steady_steps: int
    # Over these the rate falls to nothing.
    cooling_steps: int

    def rate_at(self, step: int) -> float:
        cooled = max(step - self.steady_steps, 0) / self.cooling_steps
        return self.rate * min((step + 1) / WARM_UP_STEPS, 1 - cooled)


def descend(
    name: str,
    weights: dict[str, Tensor],
    batch_loss: Callable[[random.Random], Tensor],
    schedule: Schedule,
) -> None:
    tensors, checkpoint = list(weights.values()), WORK / f"{name}.checkpoint"
    optimiser = torch.optim.AdamW(tensors, betas=(0.9, 0.98), weight_decay=0.02, fused=True)
    first = _resume(checkpoint, tensors, optimiser) if checkpoint.exists() else 0

    def gradients(seed: str) -> tuple[float, tuple[Tensor, ...]]:
        loss = batch_loss(random.Random(seed))
        return loss.item(), torch.autograd.grad(loss, tensors)

    losses: list[float] = []
    with ThreadPoolExecutor(THREADS, initializer=_prepare_thread) as pool:
        for step in range(first, schedule.steady_steps + schedule.cooling_steps):
            results = list(pool.map(gradients, (f"{name} {step} {n}" for n in range(THREADS))))
            losses += [loss for loss, _ in results]
            for at, tensor in enumerate(tensors):
                tensor.grad = torch.stack([each[at] for _, each in results]).mean(0)
            torch.nn.utils.clip_grad_norm_(tensors, 1)
            optimiser.param_groups[0]["lr"] = schedule.rate_at(step)
            optimiser.step()
            if (step + 1) % KEEP_EVERY == 0:
                torch.save((step + 1, tensors, optimiser.state_dict()), WORK / f"{name}.partial")
                (WORK / f"{name}.partial").replace(checkpoint)
                mean = sum(losses) / len(losses)
                print(time.strftime("%X"), f"{name}: step {step + 1}, loss {mean:.3f}", flush=True)
                losses.clear()


def publish(weights: dict[str, Tensor], path: Path) -> None:
    save_file({name: tensor.detach().half().contiguous() for name, tensor in weights.items()}, path)
    path.chmod(0o644)


def _prepare_thread() -> None:
    torch.set_num_threads(1)
    # The chances of unlikely tokens are so small that a processor slows down on them.
    torch.set_flush_denormal(True)


def _resume(checkpoint: Path, tensors: list[Tensor], optimiser: torch.optim.Optimizer) -> int:
    step, kept, state = torch.load(checkpoint)
    for tensor, value in zip(tensors, kept, strict=True):
        tensor.data = value.data
    optimiser.load_state_dict(state)
    return int(step)
