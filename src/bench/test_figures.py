import random
from pathlib import Path

import pytest

import reproduce
from figures import generated, pages, results, tables, tasks
from figures.results import Result, Results
from figures.scores import score
from figures.studies import ROOT, STUDIES
from figures.tasks import BenchmarkError, Family, Split, Task

FAMILY = Family("few", "small ones", ["lightgbm", "ebm"], [Task("a"), Task("b"), Task("c", score="R²")])


def scored(learner: str, *scores: float) -> list[Result]:
    return [Result(name, 0, learner, value, 2, 10, 200, 3) for name, value in zip("abc", scores, strict=False)]


def test_a_split_is_fixed_by_its_seed_and_shares_no_row(tmp_path: Path) -> None:
    (tmp_path / "t.csv").write_text("x,class\n" + "".join(f"{row},y\n" for row in range(13_100)))
    split = tasks.split(Task("t", rows=3), tmp_path, 0)
    assert split.train == [["5925", "y"], ["1321", "y"], ["4202", "y"]]
    assert len(split.test) == 13_000
    assert not any(row in split.test for row in split.train)
    assert tasks.split(Task("t", rows=50), tmp_path, 0).test == split.test
    assert tasks.split(Task("t", rows=3), tmp_path, 1).train != split.train
    with pytest.raises(BenchmarkError, match=r"t-train\.csv: there is no such file"):
        tasks.split(Task("t"), tmp_path, 0)


def test_a_concept_holds_on_every_row_whatever_the_order_of_its_columns() -> None:
    _, *rows = generated.concept("ones(1, 12) > 10 and value(1, 2) == 3", random.Random(0))
    assert len(rows) == 4096
    assert sorted(row.count("1") for row in rows if row[-1] == "yes") == [11] * 10 + [12]


def test_a_law_is_noisy_only_in_its_training_rows() -> None:
    split = tasks.split(Task("flat", law="a / a", rows=50), None, 0)
    assert {row[-1] for row in split.test} == {"1"}
    assert len({row[-1] for row in split.train}) == 50


def test_scores() -> None:
    classes = Split([], [], [["p"], ["p"], ["n"], ["n"]])
    assert score(Task("t"), classes, ["p", "n", "n", "n"]) == 75
    assert score(Task("t", positive="p"), classes, [0.9, 0.5, 0.5, 0.1]) == 87.5
    assert score(Task("t", score="R²"), Split([], [], [["0"], ["4"]]), ["1", "3"]) == 75


def test_a_lead_is_also_given_without_its_largest_task() -> None:
    present = (
        scored("lamina", 99, 80, 70) + scored("lightgbm", 60, 81, 69) + scored("lamina --method mrp", 100, 100, 100)
    )
    made = tables.all_tables([FAMILY], Results(present, scored("ebm", 90, 70, 72) + scored("lightgbm", 0, 0, 0)))
    assert "| 3 small ones | 83.0 | 81.0 | +2.0 | \N{MINUS SIGN}1.5 | 70.0 | +13.0 | 0.0 |" in made["summary"]
    assert "| c (R²) | 10 | 70.0 | 72.0 (EBM) | 69.0 | 72.0 | 1.04 | 2.0 |" in made["few"]
    assert "| 3 small ones | 3 | 6 | 6 | 1.00 | 6* | |" in made["time"]


def test_a_table_that_lacks_a_task_stays_as_it_was(tmp_path: Path) -> None:
    assert tables.all_tables([FAMILY], Results(scored("lamina", 1, 2) + scored("lightgbm", 1, 2, 3))) == {}
    page = tmp_path / "page.md"
    page.write_text("<!-- table a -->\nold\n<!-- end -->\ntext\n<!-- table b -->\nold\n<!-- end -->\n")
    assert pages.fill(page, {"b": "new\n"}) == ["a"]
    assert page.read_text() == "<!-- table a -->\nold\n<!-- end -->\ntext\n<!-- table b -->\n\nnew\n\n<!-- end -->\n"


def test_the_benchmarks_page_has_a_place_for_every_table() -> None:
    assert set(pages.places(ROOT / "docs" / "benchmarks.md")) == {
        "summary",
        "time",
        *STUDIES,
        *(family.name for family in tasks.families()),
    }


def test_a_run_scores_lamina_beside_a_peer_and_repeats_nothing(tmp_path: Path) -> None:
    file = tmp_path / "results.csv"
    script = tmp_path / "lamina"
    jars = f"{ROOT}/target/lamina.jar:{ROOT}/target/lib/*"
    script.write_text(f'#!/bin/sh\nexec java -XX:TieredStopAtLevel=1 -cp "{jars}" lamina.cli.Main "$@"\n')
    script.chmod(0o755)
    words = ["run", str(file), "under-3-4-9", "--lamina", str(script), "--learners", "lamina --effort quick", "linear"]
    assert reproduce.main(words) == reproduce.main(words) == 0
    ours, theirs = results.read(file)
    assert (ours.rows, ours.test_rows, theirs.learner) == (205, 3891, "linear")
    assert min(ours.score, theirs.score) > 95
    assert ours.cpu_seconds > 0
    assert reproduce.main(["run", str(file), "no-such-task"]) == 2
