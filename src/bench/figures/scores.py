"""Scores in per cent, computed alike for every learner."""

import math
from collections import Counter
from collections.abc import Sequence
from statistics import fmean, pvariance

from figures.tasks import Split, Task


def score(task: Task, split: Split, predictions: Sequence[str | float]) -> float:
    """For AUC, a prediction is a number that rises with the positive class."""
    pairs = list(zip(predictions, (row[-1] for row in split.test), strict=True))
    if task.numeric:
        squared_error = fmean((float(predicted) - float(true)) ** 2 for predicted, true in pairs)
        return 100 * (1 - squared_error / pvariance([float(true) for _, true in pairs]))
    if task.positive:
        return 100 * _auc([(float(predicted), true == task.positive) for predicted, true in pairs])
    return 100 * fmean(predicted == true for predicted, true in pairs)


def _auc(rows: list[tuple[float, bool]]) -> float:
    """The chance that a positive row ranks above a negative one, where a tie counts half."""
    positives = Counter(value for value, positive in rows if positive)
    negatives = Counter(value for value, positive in rows if not positive)
    beneath, wins = 0, 0.0
    for value in sorted(positives | negatives):
        wins += positives[value] * (beneath + negatives[value] / 2)
        beneath += negatives[value]
    return wins / (positives.total() * negatives.total())


def relative_error(task: Task, test_rows: int, ours: float, theirs: float) -> float:
    """Our error over theirs. A little is added to both, so that a perfect score gives a ratio too."""
    if task.numeric:
        return math.sqrt(max(100 - ours, 1e-4) / max(100 - theirs, 1e-4))
    added = max(0.5, 100 / test_rows)
    return (100 - ours + added) / (100 - theirs + added)
