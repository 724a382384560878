"""Runs lamina as a user does: a process for each command."""

import csv
import json
import os
import subprocess
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from figures.results import Result
from figures.scores import score
from figures.tasks import BenchmarkError, Split, Task


@dataclass(frozen=True)
class Program:
    """The start script, and a folder for its files."""

    script: str
    folder: Path

    @property
    def model(self) -> Path:
        return self.folder / "model.json"

    def run(self, *words: str | Path) -> str:
        done = subprocess.run([self.script, *map(str, words)], capture_output=True, encoding="utf-8", check=False)
        if done.returncode != 0:
            raise BenchmarkError(f"lamina {words[0]} failed: {done.stderr.strip()}")
        return done.stdout

    def table(self, name: str, header: list[str], rows: list[list[str]]) -> Path:
        file = self.folder / name
        with file.open("w", encoding="utf-8", newline="") as text:
            writer = csv.writer(text, lineterminator="\n")
            writer.writerow(header)
            writer.writerows(rows)
        return file

    def learn(self, task: Task, split: Split, options: Sequence[str] = ()) -> float:
        """Writes the model, and returns the CPU seconds of the whole process."""
        given = {"--layout": task.layout, "--group": task.group, "--sequence": task.sequence}
        return self._timed(
            "learn",
            self.table("train.csv", split.header, split.train),
            "--task=regress" if task.numeric else "--task=classify",
            *(f"{option}={value}" for option, value in given.items() if value),
            *options,
        )

    def update(self, header: list[str], rows: list[list[str]]) -> float:
        return self._timed("update", self.model, self.table("more.csv", header, rows))

    def _timed(self, *words: str | Path) -> float:
        before = os.times()
        self.run(*words, "--out", self.model)
        after = os.times()
        return after.children_user + after.children_system - before.children_user - before.children_system

    def result(self, task: Task, split: Split, seed: int, learner: str, seconds: float) -> Result:
        """Scores the last model. It is given the test rows without their target."""
        inputs = self.table("test.csv", split.header[:-1], [row[:-1] for row in split.test])
        column = f"p({task.positive})" if task.positive else "prediction"
        predicted = [row[column] for row in csv.DictReader(self.run("predict", self.model, inputs).splitlines())]
        effects = json.loads(self.model.read_text(encoding="utf-8"))["effects"]
        features = sum(effect["origin"]["method"] != "boosting" for effect in effects)
        sizes = len(split.train), len(split.test), features
        return Result(task.name, seed, learner, score(task, split, predicted), seconds, *sizes)
