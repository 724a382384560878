"""The file of results: a line of CSV for each task, seed and learner."""

import csv
from collections.abc import Iterable
from dataclasses import dataclass, replace
from pathlib import Path

from figures.tasks import BenchmarkError

HEADER = ["task", "seed", "learner", "score", "cpu_seconds", "rows", "test_rows", "features"]


@dataclass(frozen=True)
class Result:
    task: str
    seed: int
    learner: str
    score: float
    cpu_seconds: float
    rows: int = 0
    test_rows: int = 0
    features: int = 0
    earlier: bool = False
    """Whether it comes from another run, so that its time is not comparable."""


def append(file: Path, result: Result) -> None:
    with file.open("a", encoding="utf-8", newline="") as text:
        writer = csv.writer(text, lineterminator="\n")
        if text.tell() == 0:
            writer.writerow(HEADER)
        measured = [f"{result.score:.6f}", f"{result.cpu_seconds:.2f}", result.rows, result.test_rows, result.features]
        writer.writerow([result.task, result.seed, result.learner, *measured])


def read(file: Path) -> list[Result]:
    """The columns go by position, and the last three may be absent."""
    with file.open(encoding="utf-8", newline="") as text:
        lines = list(csv.reader(text))
    results = []
    for number, line in enumerate(lines[1:], start=2):
        try:
            task, seed, learner, score, seconds, *counts = line
            rows, test_rows, features = map(int, counts or ["0"] * 3)
            results.append(
                Result(task, int(seed), learner, float(score), float(seconds or "nan"), rows, test_rows, features)
            )
        except ValueError:
            raise BenchmarkError(f"{file}:{number}: this is no result. Write it as {','.join(HEADER)}.") from None
    return results


class Results:
    """A later line replaces an earlier one for the same task, seed and learner."""

    def __init__(self, present: Iterable[Result], earlier: Iterable[Result] = ()) -> None:
        self._by_task: dict[tuple[str, int], dict[str, Result]] = {}
        for result in [*(replace(result, earlier=True) for result in earlier), *present]:
            self._by_task.setdefault((result.task, result.seed), {})[result.learner] = result

    def of(self, task: str, seed: int) -> dict[str, Result]:
        return self._by_task.get((task, seed), {})

    def seeds(self, tasks: Iterable[str], *learners: str) -> list[int]:
        """Those for which each of these tasks has a result of each of these learners."""
        needed = [(task, learner) for task in tasks for learner in learners]
        seeds = sorted({seed for _, seed in self._by_task})
        return [seed for seed in seeds if all(learner in self.of(task, seed) for task, learner in needed)]
