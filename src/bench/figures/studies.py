"""Measurements of lamina against itself: what updating costs, and what an expert's knowledge is worth."""

import math
import random
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from pathlib import Path

from figures import generated, tasks
from figures.program import Program
from figures.results import Result
from figures.tasks import Split, Task

ROOT = Path(__file__).parents[3]
BATCH = 2_000
COLUMNS = 120
ALIKE = 24


@dataclass(frozen=True)
class Study:
    """Its table has a row for each task, with this title, and a column for each way of learning."""

    corner: str
    titles: dict[str, str]
    ways: list[str]
    run: Callable[[Program, Path | None, int], Iterator[Result]]


def _updating(lamina: Program, data: Path | None, seed: int) -> Iterator[Result]:
    task = Task("updating", file="connect-4", rows=5 * BATCH, layout="grid:7x6")
    split = tasks.split(task, data, seed)
    first = replace(split, train=split.train[:BATCH])
    seconds = lamina.learn(task, first)
    yield lamina.result(task, first, seed, "First batch", seconds)
    for start in range(BATCH, task.rows, BATCH):
        seconds += lamina.update(split.header, split.train[start : start + BATCH])
    yield lamina.result(task, split, seed, "All five batches", seconds)
    yield lamina.result(task, split, seed, "At once", lamina.learn(task, split))


def _alike(lamina: Program, _: Path | None, seed: int) -> Iterator[Result]:
    chance = random.Random(f"alike{seed}")
    draws: dict[str, Callable[[], float]] = {
        "alike-bits": lambda: chance.randrange(2),
        "alike-normal": lambda: round(chance.gauss(0.5, 0.5), 3),
    }
    header = generated.header(COLUMNS)
    for name, draw in draws.items():
        places = chance.sample(range(COLUMNS), 2 * ALIKE)
        right, wrong = places[:ALIKE], places[ALIKE:]
        rows = []
        for _row in range(5_200):
            values = [draw() for _column in range(COLUMNS)]
            log_odds = 0.6 * sum(values[place] - 0.5 for place in right)
            rows.append([*map(str, values), generated.answer(chance.random() < 1 / (1 + math.exp(-log_odds)))])
        task, split = Task(name), Split(header, rows[:200], rows[200:])
        yield lamina.result(task, split, seed, "No knowledge", lamina.learn(task, split))
        for way, named in (("The right 24", right), ("24 wrong ones", wrong)):
            rules = lamina.folder / "alike.drl"
            facts = "".join(f'insert(new Alike("set", "{header[place]}"));\n' for place in named)
            rules.write_text(f'rule "These are alike"\nwhen\nthen\n{facts}end\n', encoding="utf-8")
            yield lamina.result(task, split, seed, way, lamina.learn(task, split, [f"--rules={rules}"]))


def _groups(lamina: Program, data: Path | None, seed: int) -> Iterator[Result]:
    task = Task("groups", file="protein", layout="sequence", group="protein")
    split = tasks.split(task, data, seed)
    for way, options in (("No knowledge", []), ("`domains/protein`", [f"--domain={ROOT / 'domains' / 'protein'}"])):
        yield lamina.result(task, split, seed, way, lamina.learn(task, split, [f"--seed={seed}", *options]))


def example(lamina: Program) -> str:
    """The README's example: the first two features, and the start of the estimate, as lamina prints them."""
    loans = lamina.folder / "loans.csv"
    loans.write_text(lamina.run("generate", "loans"), encoding="utf-8")
    printed = lamina.run("learn", loans, "--out", lamina.model)
    features = printed[printed.index("\nf1 ") + 1 : printed.index("\nf3 ")]
    estimate = printed[printed.index("Expected ") :].partition(", against")[0]
    commands = "$ ./lamina generate loans > loans.csv\n$ ./lamina learn loans.csv"
    return f"```console\n{commands}\n...\n{features}\n...\n{estimate}, ...\n```\n"


STUDIES = {
    "updating": Study("Task", {"updating": "connect-4-10k"}, ["First batch", "All five batches", "At once"], _updating),
    "alike": Study(
        "Columns",
        {"alike-bits": "0 or 1", "alike-normal": "Normal, with the same variance"},
        ["No knowledge", "The right 24", "24 wrong ones"],
        _alike,
    ),
    "groups": Study("Task", {"groups": "protein"}, ["No knowledge", "`domains/protein`"], _groups),
}
