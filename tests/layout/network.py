"""The network of src/input/layout/network.c, in a form that can be fitted."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor, nn

UNITS = 32
VIEWS = 5
BATCH = 64
EPOCHS = 10
LEARNING_RATE = 5e-3
WEIGHT_DECAY = 0.2
SHARE_OF_CLUES_HIDDEN = 0.15  # in each step, so that no answer rests on one clue
MARGIN_OVER_LATE_START = 1.0
NEVER = -1e4


@dataclass
class Lesson:
    """An example's candidates."""

    clues: NDArray[np.float32]
    is_right: NDArray[np.bool_]
    is_late: NDArray[np.bool_]


@dataclass
class Batch:
    clues: Tensor
    is_right: Tensor
    is_late: Tensor
    is_there: Tensor  # as against padding


def stack(lessons: list[Lesson]) -> Batch:
    counts = np.array([len(lesson.clues) for lesson in lessons])
    is_there = np.arange(counts.max()) < counts[:, None]

    def pad(part: str) -> Tensor:
        rows = np.concatenate([getattr(lesson, part) for lesson in lessons])
        padded = np.zeros(is_there.shape + rows.shape[1:], rows.dtype)
        padded[is_there] = rows
        return torch.from_numpy(padded)

    return Batch(pad("clues"), pad("is_right"), pad("is_late"), torch.from_numpy(is_there))


def shuffle(lessons: list[Lesson], random: np.random.Generator) -> Iterator[Batch]:
    """Batches of lessons of roughly one size, which need little padding."""
    sizes = np.log([len(lesson.clues) for lesson in lessons])
    order = np.argsort(sizes + random.random(len(lessons)) * 0.7)
    for start in random.permutation(range(0, len(lessons), BATCH)):
        yield stack([lessons[i] for i in order[start : start + BATCH]])


class Network(nn.Module):
    def __init__(self, clues: NDArray[np.float32]) -> None:
        super().__init__()
        self.mean = torch.from_numpy(clues.mean(0, dtype=np.float64)).float()
        self.spread = torch.from_numpy(clues.std(0, dtype=np.float64)).float().clamp(min=0.3)
        self.seeing = nn.Linear(len(self.mean), UNITS)
        self.judging = nn.Linear(VIEWS * UNITS, UNITS)
        self.scoring = nn.Linear(UNITS, 1, bias=False)

    def forward(self, batch: Batch) -> Tensor:
        clues = (batch.clues - self.mean) / self.spread
        clues = nn.functional.dropout1d(clues.mT, SHARE_OF_CLUES_HIDDEN, self.training).mT
        own = self.seeing(clues).relu() * batch.is_there[..., None]
        edge = torch.zeros_like(own[:, :1])
        previous, following = torch.cat([edge, own[:, :-1]], 1), torch.cat([own[:, 1:], edge], 1)
        above, below = previous.cummax(1).values, following.flip(1).cummax(1).values.flip(1)
        verdicts = self.judging(torch.cat([own, previous, following, above, below], 2)).relu()
        return self.scoring(verdicts)[..., 0].masked_fill(~batch.is_there, NEVER)

    def rows(self) -> NDArray[np.float32]:
        """The weights in network.c's order, for clues that are not standardised."""
        seeing = self.seeing.weight / self.spread
        bias = self.seeing.bias - seeing @ self.mean
        parts = [bias, seeing.T, self.judging.bias, self.judging.weight.T, self.scoring.weight]
        return torch.vstack(parts).detach().numpy()


def fit(lessons: list[Lesson], seed: int) -> Network:
    torch.set_num_threads(1)
    torch.manual_seed(seed)
    random = np.random.default_rng(seed)
    network = Network(np.concatenate([lesson.clues for lesson in lessons]))
    optimiser = torch.optim.AdamW(network.parameters(), weight_decay=WEIGHT_DECAY)
    steps = EPOCHS * (len(lessons) // BATCH + 1)
    schedule = torch.optim.lr_scheduler.OneCycleLR(optimiser, LEARNING_RATE, steps, pct_start=0.1)
    for _ in range(EPOCHS):
        for batch in shuffle(lessons, random):
            scores = network(batch) + batch.is_late * MARGIN_OVER_LATE_START
            loss = scores.logsumexp(1) - scores.masked_fill(~batch.is_right, NEVER).logsumexp(1)
            optimiser.zero_grad()
            loss.mean().backward()
            optimiser.step()
            schedule.step()
    return network.eval()
