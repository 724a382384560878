"""The estimators beside the command line, and in scikit-learn."""

import io
import pickle
import subprocess
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd
import pytest
from conftest import Rows
from sklearn.base import clone
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import GridSearchCV, KFold, cross_val_score
from sklearn.pipeline import make_pipeline
from sklearn.utils.estimator_checks import parametrize_with_checks

from lamina import InputError, LaminaClassifier, LaminaRegressor, LaminaWarning, _program


def command(*words: object) -> str:
    return subprocess.run([*_program.command(), *map(str, words)], check=True, capture_output=True).stdout.decode()


def test_the_model_and_its_predictions_are_the_command_lines(
    loans: Rows, fitted: LaminaClassifier, tmp_path: Path
) -> None:
    X, y = loans
    data, theirs, ours = tmp_path / "loans.csv", tmp_path / "theirs.json", tmp_path / "größe.json"
    X.assign(outcome=y).to_csv(data, index=False)
    command("learn", data, "--out", theirs)
    fitted.save(ours)
    printed = command("predict", theirs, data)
    expected = pd.read_csv(io.StringIO(printed), float_precision="round_trip")

    assert command("predict", ours, data) == printed
    assert set(fitted._model.columns) == set(X.columns)
    for estimator in fitted, LaminaClassifier.load(theirs), pickle.loads(pickle.dumps(fitted)):
        assert list(estimator.predict(X)) == list(expected["prediction"])
        assert np.array_equal(estimator.predict_proba(X), expected[["p(bad)", "p(good)"]])
        assert np.array_equal(estimator.predict_proba(pd.read_csv(data)), expected[["p(bad)", "p(good)"]])


@pytest.mark.filterwarnings("ignore:.*far outside")
def test_cross_validation_and_a_search_in_other_processes(loans: Rows) -> None:
    folds = KFold(2)
    scores = cross_val_score(LaminaClassifier(estimate=False), *loans, cv=folds)
    search = GridSearchCV(LaminaClassifier(estimate=False), {"max_features": [1, None]}, cv=folds, n_jobs=2)
    search.fit(*loans)
    assert scores.min() > 0.7
    assert search.best_params_ == {"max_features": None}
    assert search.best_score_ == scores.mean()


def test_features_feed_a_pipeline(loans: Rows, fitted: LaminaClassifier) -> None:
    X, y = loans
    pipeline = make_pipeline(LaminaClassifier(estimate=False), LogisticRegression()).set_output(transform="pandas")
    assert pipeline.fit(X, y).score(X, y) > 0.8
    assert list(pipeline[-1].feature_names_in_) == list(pipeline[0].get_feature_names_out())

    parts = fitted.transform(X)
    table = fitted.predict_frame(X, parts=True, reasons=("bad", 1))
    pd.testing.assert_frame_equal(parts, table[parts.columns])
    assert parts.index.equals(X.index)
    assert list(table["prediction"]) == list(fitted.predict(X))
    assert table["reason1"].str.contains("income").any()
    odds = table["p(good)"] / table["p(bad)"]
    assert np.allclose(table["base"] + parts.sum(axis=1), np.log(odds))


def test_a_threshold_names_a_label(loans: Rows) -> None:
    X, y = loans
    estimator = LaminaClassifier(threshold=(True, 0.1), estimate=False).fit(X, y == "bad")
    chance = estimator.predict_proba(X)[:, 1]
    assert np.array_equal(estimator.predict(X), chance >= 0.1)
    assert np.array_equal(estimator.predict_frame(X, threshold=(True, 0.9))["prediction"], chance >= 0.9)


def test_weights_and_groups_are_those_of_the_options(loans: Rows) -> None:
    X, y = loans
    weights, groups = np.where(y == "bad", 5.0, 1.0), np.arange(len(y)) // 4
    given = LaminaClassifier().fit(X, y, sample_weight=weights, groups=groups)
    named = LaminaClassifier(weight="w", group="g").fit(X.assign(w=weights, g=groups), y)
    assert np.array_equal(given.predict_proba(X), named.predict_proba(X))
    assert given.predict_proba(X)[:, 0].mean() > (y == "bad").mean() + 0.05
    assert "Groups: groups." in given.summary()


def test_a_missing_number_does_not_break_up_a_group(loans: Rows) -> None:
    X, y = loans[0][["region"]], loans[1]
    groups = np.arange(len(y)) % 6
    plain, coded = (LaminaClassifier(missing=missing).fit(X, y, groups=groups) for missing in (None, [0, 1, 2]))
    assert coded.summary() == plain.summary()


def test_a_regressor_with_an_exposure_and_an_interval() -> None:
    random = np.random.default_rng(1)
    X = pd.DataFrame({"years": random.uniform(1, 5, 400), "young": random.random(400) < 0.5})
    claims = random.poisson(X["years"] * np.where(X["young"], 6, 2))
    estimator = LaminaRegressor(loss="count", exposure="years").fit(X, claims)
    assert np.allclose(estimator.predict(X.assign(years=2)), 2 * estimator.predict(X.assign(years=1)))
    table = estimator.predict_frame(X, interval=0.9)
    assert np.array_equal(table["prediction"], estimator.predict(X))
    assert 0.8 < ((table["low"] <= claims) & (claims <= table["high"])).mean() < 0.99


def test_rules_are_found_from_the_present_folder(loans: Rows, tmp_path: Path, monkeypatch: pytest.MonkeyPatch) -> None:
    monkeypatch.chdir(tmp_path)
    Path("my rules.drl").write_text(
        'rule "No regions" when then insert(new Forbid("region")); end\n'
        'rule "Idle" when Primitive(name matches "none.*") then end\n'
    )
    with pytest.warns(LaminaWarning, match="Idle.*never fired"):
        estimator = clone(LaminaClassifier(rules="my rules.drl", estimate=False)).fit(*loans)
    assert "region" not in estimator._model.columns
    assert "No regions" in estimator.why_not(*loans, "region")

    Path("broken.drl").write_text('\nrule "Broken" when then insert(new Forbad("region")); end')
    with pytest.raises(InputError, match=r"broken\.drl:2"):
        LaminaClassifier(rules=[Path("broken.drl")]).fit(*loans)


def test_a_layout_places_an_arrays_columns() -> None:
    boards = np.random.default_rng(2).choice(["x", "o"], (400, 9))
    won = (boards.reshape(-1, 3, 3) == "x").all(axis=2).any(axis=1)
    estimator = LaminaClassifier(layout="grid:3x3", estimate=False).fit(boards, won)
    assert estimator.score(boards, won) == 1
    with pytest.raises(InputError, match="grid:4x4"):
        estimator.set_params(layout="grid:4x4").fit(boards, won)


def test_explanations(loans: Rows, fitted: LaminaClassifier) -> None:
    X, y = loans
    assert "Expected accuracy" in fitted.summary()
    assert fitted.describe()["features"][0]["name"] == "f1"
    assert repr(fitted.show()) == fitted.show()
    assert ".drl" in fitted.why("f1")
    assert fitted.why_row(X, 7).startswith(f"Prediction for row 7: {fitted.predict(X)[7]}")
    assert '"clients"' in fitted.export("sql", table="clients", keep=["id"])
    with pytest.raises(InputError, match="f99"):
        fitted.why("f99")

    page = fitted.report(X, y)
    assert len(page.html) > len(fitted.report().html)
    assert page._repr_html_().startswith('<iframe sandbox="" ')
    assert page._repr_html_().count("<") == 2


def test_files_are_not_mistaken(fitted: LaminaClassifier, tmp_path: Path) -> None:
    precious = tmp_path / "data.csv"
    precious.write_text("a,b\n")
    with pytest.raises(InputError, match="would overwrite"):
        fitted.save(precious)
    with pytest.raises(InputError, match=r"data\.csv"):
        LaminaClassifier.load(precious)
    fitted.save(tmp_path / "model.json")
    with pytest.raises(InputError, match=r"LaminaClassifier\.load"):
        LaminaRegressor.load(tmp_path / "model.json")


@pytest.mark.parametrize("parameters", [{"effort": "huge"}, {"ignore": "nothing"}, {"threshold": 0.2}, {"threads": 0}])
def test_a_wrong_parameter_is_named(loans: Rows, parameters: dict[str, Any]) -> None:
    with pytest.raises(InputError, match=next(iter(parameters))):
        LaminaClassifier(**parameters).fit(*loans)


NOT_APPLICABLE = {
    "check_sample_weight_equivalence_on_dense_data": "a weight is not more evidence; count= is",
    "check_all_zero_sample_weights_error": "they are refused, but the message says 0 where the check wants zero",
}


@pytest.mark.filterwarnings("ignore::lamina.LaminaWarning")
@parametrize_with_checks(  # type: ignore[untyped-decorator]
    [LaminaClassifier(estimate=False), LaminaRegressor(estimate=False)],
    expected_failed_checks=lambda _: NOT_APPLICABLE,
)
def test_scikit_learns_checks(estimator: Any, check: Any) -> None:
    check(estimator)
