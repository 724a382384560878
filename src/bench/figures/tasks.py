"""The list of tasks, and their training and test rows."""

import csv
import random
from dataclasses import dataclass
from pathlib import Path

import tomllib

from figures import generated

LIST = Path(__file__).parents[1] / "tasks.toml"
MOST_TEST_ROWS = 13_000


class BenchmarkError(Exception):
    """The command line, the data or a run is wrong. The message says what to do."""


@dataclass(frozen=True)
class Task:
    """A line of tasks.toml, which explains the fields."""

    name: str
    file: str = ""
    rows: int = 0
    score: str = "accuracy"
    positive: str = ""
    layout: str = ""
    group: str = ""
    sequence: str = ""
    concept: str = ""
    law: str = ""

    @property
    def numeric(self) -> bool:
        return self.score == "R²"


@dataclass(frozen=True)
class Family:
    name: str
    title: str
    peers: list[str]
    tasks: list[Task]
    decimals: int = 1
    by_learner: bool = False
    numbers_may_be_codes: bool = False


@dataclass(frozen=True)
class Split:
    """Each row ends in its target."""

    header: list[str]
    train: list[list[str]]
    test: list[list[str]]


def families() -> list[Family]:
    return [
        Family(name, tasks=[Task(task, **line) for task, line in fields.pop("tasks").items()], **fields)
        for name, fields in tomllib.loads(LIST.read_text(encoding="utf-8")).items()
    ]


def split(task: Task, folder: Path | None, seed: int) -> Split:
    if task.law:
        header, *rows = generated.law(task.law, task.rows, random.Random(f"{task.name}{seed}"))
        return Split(header, rows[: task.rows], rows[task.rows :])
    if task.concept:
        table = generated.concept(task.concept, random.Random(f"{task.name}{seed}"))
        return _drawn(table, task.rows, random.Random(f"{task.name}{seed}"))
    if folder is None:
        raise BenchmarkError(f"{task.name} needs a table. Name the folder of tables with --data.")
    name = task.file or task.name
    if task.rows:
        return _drawn(_read(folder / f"{name}.csv"), task.rows, random.Random(str(seed)))
    header, *train = _read(folder / f"{name}-train.csv")
    return Split(header, train, _read(folder / f"{name}-test.csv")[1:])


def _drawn(table: list[list[str]], count: int, chance: random.Random) -> Split:
    """The test rows come from the far end, so that they stay the same when a task learns from more rows."""
    header, *rows = table
    if len(rows) <= count:
        raise BenchmarkError(f"a table of {len(rows)} rows leaves none to test on after {count}. Check the data.")
    rows = chance.sample(rows, len(rows))
    return Split(header, rows[:count], rows[max(count, len(rows) - MOST_TEST_ROWS) :])


def _read(file: Path) -> list[list[str]]:
    if not file.is_file():
        raise BenchmarkError(f"{file}: there is no such file. docs/benchmarks.md says where the data come from.")
    with file.open(encoding="utf-8", newline="") as text:
        table = list(csv.reader(text))
    if not table or table[0][-1:] != ["class"]:
        raise BenchmarkError(f'{file}: its header must end in the target, "class".')
    return table
