"""Measurements of lamina against itself: among many columns, in updates, and with an expert's knowledge."""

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


# Each concept's title, expression and number of columns.
WIDE = {
    "wide-parity": ("Parity of 8 bits, among 24", "ones(1, 8) % 2", 24),
    "wide-remainder": ("A count of 7 bits is a multiple of 3, among 24", "ones(1, 7) % 3 == 0", 24),
    "wide-equal": ("Two counts of 4 bits are equal, among 24", "ones(1, 4) == ones(5, 8)", 24),
    "wide-multiplexer": ("The 11-multiplexer, among 24", "bit(4 + value(1, 3))", 24),
    "wider-parity": ("Parity of 8 bits, among 100", "ones(1, 8) % 2", 100),
}


def _wide(lamina: Program, _: Path | None, seed: int) -> Iterator[Result]:
    for name, (_title, expression, columns) in WIDE.items():
        chance = random.Random(f"{name}{seed}")
        header, *rows = generated.sampled_concept(expression, columns, 2_250, chance)
        for way, share in (("True labels", 0.0), ("5% flipped", 0.05)):
            train = [
                [*row[:-1], generated.answer((row[-1] == "yes") ^ (chance.random() < share))] for row in rows[:250]
            ]
            task, split = Task(name), Split(header, train, rows[250:])
            yield lamina.result(task, split, seed, way, lamina.learn(task, split))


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
    "wide": Study("Concept", {name: line[0] for name, line in WIDE.items()}, ["True labels", "5% flipped"], _wide),
    "updating": Study("Task", {"updating": "connect-4-10k"}, ["First batch", "All five batches", "At once"], _updating),
    "alike": Study(
        "Columns",
        {"alike-bits": "0 or 1", "alike-normal": "Normal, with the same variance"},
        ["No knowledge", "The right 24", "24 wrong ones"],
        _alike,
    ),
    "groups": Study("Task", {"groups": "protein"}, ["No knowledge", "`domains/protein`"], _groups),
}
