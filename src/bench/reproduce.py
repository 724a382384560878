#!/usr/bin/env python3
"""Reproduces the figures of docs/benchmarks.md. Needs Python 3.11, and for the peers their libraries.

examples:
  reproduce.py run results.csv laws tic-tac-toe-100 --data tables --learners lamina lightgbm
  reproduce.py run results.csv boolean --seeds 0 1 --learners "lamina --method mrp"
  reproduce.py write results.csv
"""

import argparse
import shlex
import sys
import tempfile
from collections.abc import Iterator
from importlib import import_module
from pathlib import Path

from figures import pages, results, tables, tasks
from figures.program import Program
from figures.results import Result, Results
from figures.studies import ROOT, STUDIES, example
from figures.tasks import BenchmarkError, Family, Task


def arguments(words: list[str]) -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    commands = parser.add_subparsers(dest="command", required=True)
    run = commands.add_parser("run", help="measure, and add to the results what they lack")
    write = commands.add_parser("write", help="put the tables for which the results suffice into the pages")
    for command in (run, write):
        command.add_argument("results", type=Path, help="a CSV file")
        command.add_argument(
            "--earlier", type=Path, nargs="+", default=[], metavar="FILE", help="results of other runs, to fill gaps"
        )
        command.add_argument("--lamina", default=str(ROOT / "lamina"), metavar="SCRIPT", help="default: the checkout's")
    run.add_argument("names", nargs="*", help=f"tasks, families, or the studies {', '.join(STUDIES)}; default: all")
    run.add_argument("--data", type=Path, metavar="FOLDER", help="the tables that tasks.toml names")
    run.add_argument("--seeds", type=int, nargs="+", default=[0], metavar="N", help="choose the splits; default: 0")
    run.add_argument(
        "--learners",
        nargs="+",
        metavar="NAME",
        help='peers, "lamina" or "lamina OPTIONS"; default: lamina and all peers',
    )
    write.add_argument("--pages", type=Path, nargs="+", default=[ROOT / "docs" / "benchmarks.md", ROOT / "README.md"])
    return parser.parse_args(words)


def saved(given: argparse.Namespace) -> Results:
    present = results.read(given.results) if given.results.exists() else []
    return Results(present, (result for file in given.earlier for result in results.read(file)))


def run(given: argparse.Namespace) -> None:
    families = tasks.families()
    known = {*STUDIES, *(each.name for each in families), *(task.name for each in families for task in each.tasks)}
    peers = {peer for family in families for peer in family.peers}
    names = set(given.names) or known
    if unknown := names - known:
        raise BenchmarkError(f"there is no task {', '.join(sorted(unknown))}. {tasks.LIST} lists them.")
    if unknown := {name for name in given.learners or [] if name not in peers and not is_lamina(name)}:
        raise BenchmarkError(f"there is no learner {', '.join(sorted(unknown))}. The peers are {sorted(peers)}.")
    with tempfile.TemporaryDirectory() as folder:
        lamina = Program(given.lamina, Path(folder))
        # A checkout's script may build first, which must not be timed.
        print(lamina.run("--version"), end="")
        for seed in given.seeds:
            for result in measured(given, names, lamina, seed):
                results.append(given.results, result)
                figures = f"{result.score:7.2f} {result.cpu_seconds:7.1f} CPU s"
                print(f"{result.task:22} seed {seed}  {result.learner:22} {figures}", flush=True)
    for seed in given.seeds:
        complete = [(family, tables.complete(family, saved(given)).get(seed)) for family in families]
        if shown := [(family, contests) for family, contests in complete if contests]:
            print(f"\nSeed {seed}: scores\n{tables.summary(shown)}\nCPU seconds\n{tables.times(shown)}")


def is_lamina(learner: str) -> bool:
    return learner.partition(" ")[0] == tables.LAMINA


def measured(given: argparse.Namespace, names: set[str], lamina: Program, seed: int) -> Iterator[Result]:
    """The learners of a task follow one another, so that the machine's state is alike for their times."""
    done = Results(results.read(given.results) if given.results.exists() else [])
    absent: set[str] = set()
    for family in tasks.families():
        learners = [
            name for name in given.learners or [tables.LAMINA, *family.peers] if is_lamina(name) or name in family.peers
        ]
        for task in family.tasks:
            wanted = [name for name in learners if name not in done.of(task.name, seed) and name not in absent]
            if wanted and names & {family.name, task.name}:
                yield from contest(family, task, wanted, given.data, lamina, seed, absent)
    for name, study in STUDIES.items():
        wanted_too = given.learners is None or tables.LAMINA in given.learners
        if name in names and wanted_too and seed not in done.seeds(study.titles, *study.ways):
            yield from study.run(lamina, given.data, seed)


def contest(
    family: Family, task: Task, learners: list[str], data: Path | None, lamina: Program, seed: int, absent: set[str]
) -> Iterator[Result]:
    """Adds to `absent` each peer whose library is not installed."""
    split = tasks.split(task, data, seed)
    for learner in learners:
        if is_lamina(learner):
            yield lamina.result(task, split, seed, learner, lamina.learn(task, split, shlex.split(learner)[1:]))
            continue
        try:
            if result := import_module("figures.peers").measure(learner, family, task, split, seed):
                yield result
        except ModuleNotFoundError as missing:
            absent.add(learner)
            print(f"Left out {learner}, since {missing.name} is not installed.", file=sys.stderr)


def write(given: argparse.Namespace) -> None:
    if not given.results.exists():
        raise BenchmarkError(f"{given.results}: there is no such file. `run` writes it.")
    made = tables.all_tables(tasks.families(), saved(given))
    if any("example" in pages.places(page) for page in given.pages):
        with tempfile.TemporaryDirectory() as folder:
            made["example"] = example(Program(given.lamina, Path(folder)))
    for page in given.pages:
        kept = pages.fill(page, made)
        print(f"Wrote {page}." + (f" For want of results, these tables are unchanged: {', '.join(kept)}." * bool(kept)))


def main(words: list[str]) -> int:
    given = arguments(words)
    try:
        (run if given.command == "run" else write)(given)
    except (BenchmarkError, OSError) as error:
        print(error, file=sys.stderr)
        return 2
    return 0


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
