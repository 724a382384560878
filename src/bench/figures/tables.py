"""Turns results into Markdown tables. A table is made only if it can be made whole."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from math import isnan
from statistics import fmean, geometric_mean, median

from figures.results import Result, Results
from figures.scores import relative_error
from figures.studies import STUDIES, Study
from figures.tasks import Family, Task

LAMINA = "lamina"
NAMES = {
    "lightgbm": "LightGBM",
    "ebm": "EBM",
    "catboost": "CatBoost",
    "mlp": "network",
    "svm": "SVM",
    "process": "Gaussian process",
    "words": "word counts",
    "pls": "PLS regression",
    "rocket": "MiniRocket",
    "gkm-paper": "gkm-SVM, as published",
}


@dataclass(frozen=True)
class Contest:
    """One task on one seed."""

    task: Task
    results: dict[str, Result]

    @property
    def ours(self) -> Result:
        return self.results[LAMINA]

    @property
    def best(self) -> Result:
        peers = [result for name, result in sorted(self.results.items()) if not name.startswith(LAMINA)]
        return max(peers, key=lambda result: result.score)

    @property
    def error(self) -> float:
        return relative_error(self.task, self.ours.test_rows, self.ours.score, self.best.score)


Seeds = dict[int, list[Contest]]


def all_tables(families: list[Family], results: Results) -> dict[str, str]:
    """By the name under which a page asks for each."""
    tables = {}
    contests = [(family, complete(family, results)) for family in families]
    for family, seeds in contests:
        if seeds:
            tables[family.name] = (_by_learner if family.by_learner else _by_task)(family, seeds)
    firsts = [(family, seeds[min(seeds)]) for family, seeds in contests if seeds]
    if len(firsts) == len(families):
        tables["summary"] = summary(firsts)
        tables["time"] = times(firsts)
    for name, study in STUDIES.items():
        if found := results.seeds(study.titles, *study.ways):
            tables[name] = _study(study, found, results)
    return tables


def complete(family: Family, results: Results) -> Seeds:
    """The seeds on which lamina and LightGBM have results for the whole family."""
    seeds = results.seeds((task.name for task in family.tasks), LAMINA, "lightgbm")
    return {seed: [Contest(task, results.of(task.name, seed)) for task in family.tasks] for seed in seeds}


def summary(families: list[tuple[Family, list[Contest]]]) -> str:
    """Each lead is also given without the task on which it is largest."""
    rows = []
    for family, contests in families:
        ours = [contest.ours.score for contest in contests]
        row = [f"{len(contests)} {family.title}", f"{fmean(ours):.1f}"]
        for theirs in ([each.best.score for each in contests], [each.results["lightgbm"].score for each in contests]):
            leads = sorted(our - their for our, their in zip(ours, theirs, strict=True))
            row += [f"{fmean(theirs):.1f}", _signed(fmean(leads)), _signed(fmean(leads[:-1])) if leads[:-1] else ""]
        rows.append(row)
    lead = ["Lead", "Without its largest"]
    return _table(["Tasks", LAMINA, "Best peer", *lead, "LightGBM", *lead], rows)


def times(families: list[tuple[Family, list[Contest]]]) -> str:
    """A peer's time from another run has a star, and no ratio."""
    rows = []
    for family, contests in families:
        ours = sum(contest.ours.cpu_seconds for contest in contests)
        row = [f"{len(contests)} {family.title}", f"{median(contest.ours.features for contest in contests):g}"]
        row.append(f"{ours:.0f}")
        for peer in ("lightgbm", "ebm"):
            runs = [contest.results[peer] for contest in contests if peer in contest.results]
            seconds = sum(run.cpu_seconds for run in runs)
            if len(runs) < len(contests) or isnan(seconds):
                row += ["", ""]
            elif any(run.earlier for run in runs) or seconds == 0:
                row += [f"{seconds:.0f}*", ""]
            else:
                row += [f"{seconds:.0f}", f"{ours / seconds:.2f}"]
        rows.append(row)
    return _table(["Tasks", "Features", LAMINA, "LightGBM", "lamina over it", "EBM", "lamina over it"], rows)


def _by_task(family: Family, seeds: Seeds) -> str:
    def shown(score: float) -> str:
        return f"{score:.{family.decimals}f}"

    def scores(title: str, values: list[float]) -> list[str]:
        return [title, *map(shown, values), shown(fmean(values))]

    first, *others = seeds
    contests = seeds[first]
    best = scores("Best peer", [contest.best.score for contest in contests])
    for row, contest in enumerate(contests, start=1):
        best[row] += f" ({NAMES.get(contest.best.learner, contest.best.learner)})"
    columns = [
        ["Task", *(_title(task, family) for task in family.tasks), "**Mean**"],
        ["Rows", *(f"{contest.ours.rows:,}" for contest in contests), ""],
        scores(LAMINA, [contest.ours.score for contest in contests]),
        best,
    ]
    for peer in ("lightgbm", "ebm"):
        if all(peer in contest.results for contest in contests):
            columns.append(scores(NAMES[peer], [contest.results[peer].score for contest in contests]))
    errors = [contest.error for contest in contests]
    seconds = [contest.ours.cpu_seconds for contest in contests]
    columns.append(["Error", *(f"{error:.2f}" for error in (*errors, geometric_mean(errors)))])
    columns.append(["CPU s", *(f"{time:.1f}" for time in (*seconds, fmean(seconds)))])
    for seed in others:
        columns.append(scores(f"Seed {seed}: {LAMINA}", [contest.ours.score for contest in seeds[seed]]))
        columns.append(scores("Best peer", [contest.best.score for contest in seeds[seed]]))
    header, *rows = zip(*columns, strict=True)
    return _table(header, rows)


def _title(task: Task, family: Family) -> str:
    """With what sets it apart from the first of its family."""
    usual = family.tasks[0]
    marks = [f"`{task.layout}`"] * (task.layout != usual.layout) + [task.score] * (task.score != usual.score)
    return f"{task.name} ({', '.join(marks)})" if marks else task.name


def _by_learner(family: Family, seeds: Seeds) -> str:
    contests = [contest for each in seeds.values() for contest in each]
    learners = set.intersection(*(set(contest.results) for contest in contests))
    scores = {
        NAMES.get(name, name): [[contest.results[name].score for contest in each] for each in seeds.values()]
        for name in sorted(learners)
    }
    scores["Best peer for each task"] = [[contest.best.score for contest in each] for each in seeds.values()]
    rows = [
        [name, *(f"{value:.{family.decimals}f}" for value in (*map(fmean, values), min(map(min, values))))]
        for name, values in sorted(scores.items(), key=lambda item: (item[0] != LAMINA, -fmean(item[1][0])))
    ]
    return _table(["Learner", *(f"Mean, seed {seed}" for seed in seeds), "Worst task"], rows)


def _study(study: Study, seeds: list[int], results: Results) -> str:
    rows = [
        [
            title,
            ", ".join(map(str, seeds)),
            *(f"{fmean(results.of(task, seed)[way].score for seed in seeds):.1f}" for way in study.ways),
        ]
        for task, title in study.titles.items()
    ]
    return _table([study.corner, "Seeds", *study.ways], rows)


def _signed(lead: float) -> str:
    return "0.0" if round(lead, 1) == 0 else f"{lead:+.1f}".replace("-", "\N{MINUS SIGN}")


def _table(header: Sequence[str], rows: Iterable[Sequence[str]]) -> str:
    lines = [header, ["---"] * len(header), *rows]
    return "".join("|" + "".join(f" {cell} |" if cell else " |" for cell in line) + "\n" for line in lines)
