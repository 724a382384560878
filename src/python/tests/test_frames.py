"""A frame's values reach the learner as what they are."""

import datetime
import decimal
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd
import pytest
from conftest import Rows

from lamina import InputError, LaminaClassifier, LaminaRegressor, LaminaWarning

ROWS = 120


def cycle(values: Any, dtype: Any = None) -> "pd.Series[Any]":
    return pd.Series(list(values) * (ROWS // len(values)), dtype=dtype)


def learn(X: Any, y: Any) -> LaminaClassifier:
    return LaminaClassifier(estimate=False).fit(X, y)


@pytest.mark.filterwarnings("ignore:.*far outside")
@pytest.mark.parametrize(
    ("values", "dtype", "read_as"),
    [
        (["NA", "null", None], object, "categories"),
        (["?", "#N/A", pd.NA], "string", "categories"),
        (["1,5", "1.5", "1.50"], object, "categories"),
        (["yes", "Yes", "YES"], "category", "categories"),
        (["Total", "# note", "x"], object, "categories"),
        (["01/02/2024", "02/01/2024", "03/01/2024"], object, "categories"),
        ([3, 1, None], "category", "categories"),
        ([True, False, None], "boolean", "categories"),
        ([True, 1, "one"], object, "categories"),
        ([b"a", b"b", b"\xff"], object, "categories"),
        ([2**62, 2**62 + 1, None], "Int64", "categories"),
        ([-(2**70), 1 - 2**70, None], object, "categories"),
        ([2**53, 2**53 - 1, None], "Int64", "numbers"),
        ([1, 2, None], "Int8", "numbers"),
        ([1.234, 2.345, None], "Float32", "numbers"),
        ([1, 2.5, pd.NA], object, "numbers"),
        ([-np.inf, 0, np.inf], float, "numbers"),
        ([decimal.Decimal("1.5"), decimal.Decimal(2), None], object, "numbers"),
        (["1 day", "36 hours", None], "timedelta64[ns]", "numbers"),
        (["2024-01-01", "2024-06-01", None], "datetime64[ns]", "dates"),
        (["2024-01-01", "2024-06-01 12:00", None], object, "dates"),
        (["2024-01-01", "2024-06-01", None], "datetime64[ns, Asia/Tokyo]", "dates"),
        (["2024-01", "2024-06", None], "period[M]", "dates"),
        ([datetime.date(1924, 1, 1), datetime.date(2024, 1, 1), None], object, "dates"),
    ],
)
def test_three_values_stay_apart(values: list[Any], dtype: Any, read_as: str) -> None:
    X, y = pd.DataFrame({"x": cycle(values, dtype)}), cycle("abc")
    estimator = learn(X, y)
    assert f"Read as {read_as}: x." in estimator.summary()
    assert list(estimator.predict(X)) == list(y)
    assert [estimator.predict(X.iloc[[row]])[0] for row in range(3)] == list("abc")


@pytest.mark.parametrize(
    ("labels", "dtype"),
    [
        ([10, 2, -1], "int32"),
        ([2**62 + 1, 2**62], "Int64"),
        ([1.0, 0.0], float),
        ([True, False], bool),
        ([True, False], object),
        (["yes", "Yes", "YES"], object),
        (["NA", "?", "nan"], object),
        (["a", "a ", "", "\N{NO-BREAK SPACE}"], object),
        (["=1+1", "1", "1.0", "é\n"], "string"),
        (["low", "high"], pd.CategoricalDtype(["low", "unused", "high"])),
        (["2024-02-01", "2024-01-01"], "datetime64[ns]"),
    ],
)
def test_labels_come_back_as_they_were(labels: list[Any], dtype: Any, tmp_path: Path) -> None:
    X, y = pd.DataFrame({"x": cycle("pqrs"[: len(labels)])}), cycle(labels, dtype)
    estimator = learn(X, y)
    estimator.save(tmp_path / "model.json")
    for each in estimator, LaminaClassifier.load(tmp_path / "model.json", classes=estimator.classes_):
        assert list(each.classes_) == sorted(set(y))
        assert each.predict(X).dtype.kind == np.asarray(y.infer_objects()).dtype.kind
        assert list(each.predict(X)) == list(y) == list(each.predict_frame(X)["prediction"])
        assert list(each.classes_[each.predict_proba(X).argmax(axis=1)]) == list(y)


@pytest.mark.parametrize("labels", [[10, 2], [True, False], [1.0, 0.0], ["01", "1"]])
def test_a_loaded_model_restores_plain_labels(labels: list[Any], tmp_path: Path) -> None:
    X = cycle([1, 2]).to_numpy().reshape(-1, 1)
    learn(X, cycle(labels)).save(tmp_path / "model.json")
    predicted = LaminaClassifier.load(tmp_path / "model.json").predict(X[:2]).tolist()
    assert [(type(label), label) for label in predicted] == [(type(label), label) for label in labels]


@pytest.mark.filterwarnings("ignore:Left out as copies")
def test_the_estimator_decides_the_task() -> None:
    X = pd.DataFrame({"x": cycle(range(30))})
    assert list(learn(X, X["x"]).classes_) == list(range(30))
    means = LaminaRegressor(estimate=False).fit(pd.DataFrame({"x": cycle("aaab")}), cycle([0, 0, 1, 1]))
    assert np.allclose(means.predict(pd.DataFrame({"x": ["a", "b"]})), [1 / 3, 1], atol=0.05)


@pytest.mark.parametrize("label", ["y", "Y", "", " x ", "a,b", "--seed", "größe\n€", 2024, ("a", "b"), "sample_weight"])
def test_any_column_name(label: Any) -> None:
    X = pd.DataFrame({"other": cycle("uv"), label: cycle("ppqq")})
    y = cycle("aabb").rename("y")
    estimator = LaminaClassifier(estimate=False).fit(X, y, sample_weight=np.ones(ROWS))
    assert list(estimator.predict(X)) == list(y)


def test_columns_go_by_name_and_arrays_by_place(loans: Rows, fitted: LaminaClassifier) -> None:
    X, _ = loans
    expected = fitted.predict_proba(X)
    assert np.array_equal(fitted.predict_proba(X.iloc[:, ::-1].assign(notes=X["region"].str.split())), expected)
    with pytest.warns(LaminaWarning, match="matched by place"):
        assert np.array_equal(fitted.predict_proba(X.to_numpy()), expected)
    with pytest.raises(InputError, match=r'^the model reads "income"'):
        fitted.predict(X.drop(columns="income"))
    with pytest.raises(InputError, match="two columns are called 'income'"):
        fitted.predict(pd.concat([X, X["income"]], axis=1))
    assert fitted.predict_proba(X.iloc[:0]).shape == (0, 2)


def test_empty_rows_keep_their_place(loans: Rows, fitted: LaminaClassifier) -> None:
    X = loans[0].iloc[:3]
    gaps = X.reindex(["first", X.index[0], "between", *X.index[1:], "last"])
    gaps.loc["between", "region"] = " "
    with pytest.warns(LaminaWarning, match="never blank in training"):
        parts = fitted.transform(gaps)
    pd.testing.assert_frame_equal(parts.loc[X.index], fitted.transform(X))
    assert parts.loc["first"].equals(parts.loc["between"])


def test_an_instant_is_the_same_in_any_zone_and_unit(loans: Rows, fitted: LaminaClassifier) -> None:
    X, _ = loans
    abroad = X["opened"].dt.tz_localize("UTC").dt.tz_convert("America/Denver").dt.as_unit("ms")
    assert np.array_equal(fitted.predict_proba(X.assign(opened=abroad)), fitted.predict_proba(X))


def test_single_precision_is_read_as_it_is_written(loans: Rows, fitted: LaminaClassifier) -> None:
    X, _ = loans
    assert np.array_equal(fitted.predict_proba(X.astype({"income": "float32"})), fitted.predict_proba(X))


def test_what_is_left_out_is_warned_of(loans: Rows) -> None:
    X, y = loans
    with pytest.warns(LaminaWarning) as warned:
        learn(X.assign(name=X.index), y.where(np.arange(len(y)) != 5))
    messages = " ".join(str(warning.message) for warning in warned)
    assert warned[0].filename == __file__
    assert "Set aside as an ID" in messages
    assert "no target (row 5)" in messages


def test_an_error_gives_the_row(loans: Rows, fitted: LaminaClassifier) -> None:
    X = loans[0].astype({"income": object})
    X.iloc[3, 0] = "plenty"
    with pytest.raises(InputError, match=r'^row 3: .*"income".*"plenty"'):
        fitted.predict(X)
