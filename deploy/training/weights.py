"""Fits the weights of the signs, so that what was said weighs most among what may have been."""

from typing import Any

import torch

from deploy.training.weighing_trials import Heard, hear_all
from sleighbell.voice.trained import WEIGHTS

# The pull of each weight towards where it starts.
STIFFNESS = 0.5
# Few trials say what is not legal, or are one word of a long sound. A fit would trust the leanings
# too much, which were learnt from the trials' lines, and a remark too little, since some of the
# voices say "roll" as "no".
BY_JUDGEMENT = {"not legal": -0.7, "too long": -4.0, "leans to talk": -0.4, "remark": 2.5}
HEADING = "# In log odds, for each sign in engines/whisper/signs.py. `make train` fits them.\n"


def train_weights(_seed: int) -> None:
    write(fit(hear_all()))


def fit(heard: list[Heard]) -> dict[str, float]:
    signs = sorted({sign for each in heard for it in each.candidates for sign in it.signs})
    amounts = _padded([[[it.signs.get(x, 0) for x in signs] for it in h.candidates] for h in heard])
    are_there = _padded([[1] * len(each.candidates) for each in heard]).log()
    are_right = _padded([_are_right(each) for each in heard]).log()
    doubts = _padded([each.doubts for each in heard])
    start = torch.tensor([BY_JUDGEMENT.get(sign, float(sign == "sound")) for sign in signs])
    are_free = torch.tensor([sign not in BY_JUDGEMENT for sign in signs])
    shifts = torch.zeros(len(signs), requires_grad=True)
    optimiser = torch.optim.LBFGS([shifts], max_iter=200, line_search_fn="strong_wolfe")

    def loss() -> torch.Tensor:
        optimiser.zero_grad()
        scores = amounts @ (start + shifts * are_free) - doubts
        surprise = (scores + are_there).logsumexp(1) - (scores + are_right).logsumexp(1)
        total = surprise.sum() + STIFFNESS * (shifts**2).sum()
        total.backward()
        return total

    optimiser.step(loss)
    return dict(zip(signs, (start + shifts).tolist(), strict=True))


def write(weights: dict[str, float]) -> None:
    WEIGHTS.write_text(HEADING + "".join(f'"{x}" = {it:.2f}\n' for x, it in weights.items()))


def _are_right(heard: Heard) -> list[bool]:
    """If no candidate has the effect that was meant, it is right to do nothing."""
    same = [bool(heard.effect) and it.effect == heard.effect for it in heard.candidates]
    return same if any(same) else [not (x.effect and x.effect.response) for x in heard.candidates]


def _padded(rows: list[list[Any]]) -> torch.Tensor:
    tensors = [torch.tensor(row, dtype=torch.float32) for row in rows]
    return torch.nn.utils.rnn.pad_sequence(tensors, batch_first=True)
