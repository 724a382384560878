"""The scikit-learn estimators."""

import io
import json
from abc import ABC, abstractmethod
from collections.abc import Hashable, Iterable, Mapping, Sequence
from os import PathLike
from pathlib import Path
from typing import Any, Literal, Self

import numpy as np
import pandas as pd
from numpy.typing import NDArray
from sklearn.base import BaseEstimator, ClassifierMixin, RegressorMixin, TransformerMixin
from sklearn.utils import column_or_1d
from sklearn.utils.validation import check_is_fitted

from lamina import _frames, _labels
from lamina._display import Report, Text
from lamina._errors import InputError, warn
from lamina._frames import Column
from lamina._model import Model

File = str | PathLike[str]
Files = File | Sequence[File]
Method = Literal["auto", "pls0", "pls1", "mrp", "hfc"]
Effort = Literal["quick", "normal", "deep"]
Loss = Literal["auto", "squared", "relative", "count", "robust"]
Types = Mapping[Any, Literal["number", "date", "text"]]


class _Estimator(TransformerMixin, BaseEstimator, ABC):  # type: ignore[misc]
    """What classifying and regressing share."""

    _model: Model
    # The columns that were fitted; None for a loaded model, whose file lists only those that it reads.
    _names: list[str] | None
    _named: bool

    @abstractmethod
    def _target(self, y: "pd.Series[Any]") -> Column: ...

    @abstractmethod
    def _task_options(self) -> list[str]: ...

    def __sklearn_tags__(self) -> Any:
        tags = super().__sklearn_tags__()
        tags.input_tags.allow_nan = True
        tags.input_tags.string = True
        return tags

    def __sklearn_is_fitted__(self) -> bool:
        return hasattr(self, "_model")

    def _fit(self, X: Any, y: "pd.Series[Any]", sample_weight: Any, groups: Any) -> None:
        rows = _frames.frame(X)
        if len(rows) <= 1 or rows.shape[1] == 0:
            raise InputError(f"X has {len(rows)} sample(s) of {rows.shape[1]} column(s), too few to learn from.")
        given = _frames.names(rows)
        names = given or _frames.numbered(rows.shape[1])
        table = _frames.columns(rows, names)
        options = [*self._task_options(), *self._rule_options(), *self._search_options(), *self._column_options()]

        def add(option: str, wanted: str, column: Column) -> None:
            name = _frames.unused(wanted, table)
            table[name] = column
            options.append(f"--{option}={name}")

        add(
            "target", ("" if y.name is None else _frames.name(y.name)) or "target", self._target(_fitting(y, rows, "y"))
        )
        if sample_weight is not None:
            _only_one("sample_weight", "weight", self.weight)
            add("weight", "sample_weight", _numbers(_fitting(sample_weight, rows, "sample_weight"), "sample_weight"))
        if groups is not None:
            _only_one("groups", "group", self.group)
            codes, values = pd.factorize(_fitting(groups, rows, "groups"))
            # A bare number could be one that ``missing`` names.
            add("group", "groups", Column.coded(codes, [f"group {code}" for code in range(len(values))]))

        self._model = Model.learn(table, options, estimate=bool(self.estimate))
        self._names, self._named = names, given is not None
        self.n_features_in_ = len(names)
        if all(isinstance(label, str) for label in rows.columns):
            self.feature_names_in_ = np.array(rows.columns, dtype=object)
        elif hasattr(self, "feature_names_in_"):
            del self.feature_names_in_

    def _rule_options(self) -> list[str]:
        files = [("rules", file) for file in _several(self.rules)]
        files += [("domain", self.domain), ("rulebase", self.rulebase)]
        options = [f"--{option}={Path(file).absolute()}" for option, file in files if file is not None]
        return options + _options(layout=self.layout)

    def _search_options(self) -> list[str]:
        return _options(
            method=self.method, effort=self.effort, max_features=self.max_features, seed=self.seed, threads=self.threads
        )

    def _column_options(self) -> list[str]:
        roles = [(role, getattr(self, role)) for role in ("weight", "count", "group", "time", "sequence")]
        roles += [("ignore", label) for label in _several(self.ignore)]
        return [
            *(f"--{role}={_frames.name(label)}" for role, label in roles if label is not None),
            *(f"--type={_frames.name(label)}={kind}" for label, kind in (self.types or {}).items()),
            *(f"--missing={value}" for value in _several(self.missing)),
        ]

    def _fitted(self) -> Model:
        check_is_fitted(self)
        return self._model

    def _names_of(self, rows: pd.DataFrame) -> list[str]:
        """By name where both this table and the fitted one have names, and else by place."""
        model = self._fitted()
        given, width = _frames.names(rows), rows.shape[1]
        if given is not None and (self._named or set(given).issuperset(self._names or ())):
            return given
        if self._names is not None:
            expected = self._names
        elif model.unnamed:
            expected = [name for name in _frames.numbered(model.unnamed) if name != model.target]
        else:
            return _frames.numbered(width)
        if width != len(expected):
            raise InputError(
                f"X has {width} features, but {type(self).__name__} is expecting {len(expected)} features as input."
            )
        if self._names is not None and self._named != (given is not None):
            warn("Only one of X and the fitted table has column names, so the columns are matched by place.")
        return expected

    def _inputs(self, rows: pd.DataFrame) -> dict[str, Column]:
        """Only the columns that the model reads; or all, if the program must look for another spelling of a name."""
        names, needed = self._names_of(rows), set(self._model.columns)
        table = _frames.columns(rows, names, needed if needed.issubset(names) else None)
        return table or {"rows": Column(np.zeros(len(rows)))}

    def _examples(self, X: Any, y: Any) -> dict[str, Column]:
        rows = _frames.frame(X)
        table = _frames.columns(rows, self._names_of(rows))
        return table | {self._model.target: self._target(_fitting(y, rows, "y"))}

    def _score(self, X: Any, *, parts: bool = False) -> NDArray[np.float64]:
        return self._fitted().score(self._inputs(_frames.frame(X)), parts=parts)

    def transform(self, X: Any) -> Any:
        """How far each feature moves each row from the average one.

        A data frame gives a data frame with the same index, and anything else an array.
        """
        parts = self._score(X, parts=True)
        return pd.DataFrame(parts, X.index, self._model.parts) if isinstance(X, pd.DataFrame) else parts

    def get_feature_names_out(self, input_features: Any = None) -> NDArray[np.object_]:
        """The columns of ``transform``: f1, f2 and so on; or f1:CLASS for each of more than two classes."""
        parts = self._fitted().parts
        if input_features is not None and self._names is not None:
            if len(input_features) != len(self._names):
                raise InputError(f"input_features should have length equal to {len(self._names)}, as in fit.")
            if list(input_features) != list(getattr(self, "feature_names_in_", input_features)):
                raise InputError("input_features is not equal to feature_names_in_.")
        return np.array(parts, dtype=object)

    def _predictions(self, X: Any, parts: bool, reasons: tuple[str, int] | None, *words: str) -> pd.DataFrame:
        rows = _frames.frame(X)
        options = [
            *words,
            *(["--parts"] if parts else []),
            *([f"--reasons={reasons[0]}={reasons[1]}"] if reasons else []),
        ]
        printed = self._fitted().run("predict", self._inputs(rows), *options)
        table = pd.read_csv(io.StringIO(printed), dtype=str, keep_default_na=False).set_axis(rows.index)
        for name in table.columns:
            if not (name.startswith("reason") or (name == "prediction" and self._model.classes)):
                table[name] = table[name].to_numpy(dtype=object).astype(np.float64)
            elif name != "prediction":
                # The command guards text against a spreadsheet's formulas.
                table[name] = table[name].str.replace(r"^'(?=[-=+@])", "", regex=True)
        return table

    def summary(self) -> Text:
        """What ``lamina learn`` prints: how each column was read, the features, and the score to expect."""
        return Text(self._fitted().summary)

    def show(self) -> Text:
        """The features whole, as ``lamina show`` lists them."""
        return Text(self._fitted().run("show", None))

    def describe(self) -> dict[str, Any]:
        """What ``lamina show --json`` gives."""
        return dict(json.loads(self._fitted().run("show", None, "--json")))

    def why(self, feature: str) -> Text:
        """The rules that made a feature, such as ``"f1"``."""
        return Text(self._fitted().run("why", None, "--", feature))

    def why_row(self, X: Any, row: int = 0) -> Text:
        """The prediction for the row at this place, counted from 0, as a sum."""
        rows = _frames.frame(X)
        if not -len(rows) <= row < len(rows):
            raise InputError(f"there is no row {row}, since X has {len(rows)}. They count from 0.")
        account = self._fitted().run("why", self._inputs(rows.iloc[[row]]), "--row=1")
        return Text(account.replace("row 1:", f"row {row % len(rows)}:", 1))

    def why_not(self, X: Any, y: Any, columns: Hashable | Sequence[Hashable]) -> Text:
        """Why some columns form no pattern, on the rows that were fitted."""
        names = map(_frames.name, _several(columns))
        return Text(self._fitted().run("why-not", self._examples(X, y), *self._rule_options(), "--", *names))

    def report(self, X: Any = None, y: Any = None) -> Report:
        """Each feature as a picture, which a notebook shows. With rows and their target, also its scores."""
        return Report(self._fitted().report(None if X is None and y is None else self._examples(X, y)))

    def export(self, to: Literal["sql", "drl", "scorecard", "meme"], **options: object) -> Text:
        """What ``lamina export`` prints, as in ``export("sql", dialect="postgresql", table="clients")``."""
        words = [word for name, given in options.items() for one in _several(given) for word in _options(**{name: one})]
        return Text(self._fitted().run("export", None, f"--to={to}", *words))

    def save(self, path: File) -> None:
        """Write the ordinary model file. It replaces only an empty file or another model."""
        self._fitted().save(Path(path))

    @classmethod
    def _loaded(cls, path: File, *, classes: bool) -> Self:
        estimator = cls()
        estimator._model, estimator._names, estimator._named = Model.load(Path(path)), None, True
        if bool(estimator._model.classes) != classes:
            kind, other = ("numbers", LaminaRegressor) if classes else ("classes", LaminaClassifier)
            raise InputError(f"{path}: this model predicts {kind}. Open it with {other.__name__}.load.")
        return estimator


class LaminaClassifier(ClassifierMixin, _Estimator):  # type: ignore[misc]
    """Predicts a class from a few readable features.

    Each parameter is the option of ``lamina learn`` of the same name; docs/python.md lists them.

    Parameters
    ----------
    rules : path or list of paths
        An expert's rule files.
    threshold : (label, probability)
        Predict this class from this probability up.
    weight, count, group, time, sequence : column label
        The column of X that plays this part.
    estimate : bool
        Whether to repeat the search on part of the rows, for the score to expect.

    Attributes
    ----------
    classes_ : array
        The labels, sorted. The columns of ``predict_proba`` are in this order.
    """

    def __init__(
        self,
        rules: Files | None = None,
        *,
        domain: File | None = None,
        rulebase: File | None = None,
        layout: str | None = None,
        method: Method = "auto",
        effort: Effort = "normal",
        max_features: int | None = None,
        threshold: tuple[Any, float] | None = None,
        seed: int = 0,
        threads: int | None = None,
        estimate: bool = True,
        weight: Hashable = None,
        count: Hashable = None,
        group: Hashable = None,
        time: Hashable = None,
        sequence: Hashable = None,
        ignore: Hashable | Sequence[Hashable] = None,
        types: Types | None = None,
        missing: str | float | Sequence[str | float] | None = None,
    ) -> None:
        self.rules = rules
        self.domain = domain
        self.rulebase = rulebase
        self.layout = layout
        self.method = method
        self.effort = effort
        self.max_features = max_features
        self.threshold = threshold
        self.seed = seed
        self.threads = threads
        self.estimate = estimate
        self.weight = weight
        self.count = count
        self.group = group
        self.time = time
        self.sequence = sequence
        self.ignore = ignore
        self.types = types
        self.missing = missing

    def _task_options(self) -> list[str]:
        return ["--task=classify", *_threshold(self.threshold)]

    def _target(self, y: "pd.Series[Any]") -> Column:
        codes, labels = pd.factorize(y)
        return Column.coded(codes, [_labels.spell(label) for label in _plain(labels)])

    def fit(self, X: Any, y: Any, sample_weight: Any = None, groups: Any = None) -> Self:
        """Learn from the rows that have a label. Those of one group stay on one side of every split."""
        target = _series(y, "y")
        labels = _plain(pd.factorize(target)[1])
        if any(isinstance(label, float | np.floating) and not float(label).is_integer() for label in labels):
            raise InputError("Unknown label type: y is continuous. Use LaminaRegressor, or give the classes as text.")
        try:
            classes = np.sort(labels)
        except TypeError:
            raise InputError("y mixes labels of several types, which have no order. Give them one type.") from None
        self._fit(X, target, sample_weight, groups)
        self.classes_ = classes
        return self

    @classmethod
    def load(cls, path: File, classes: Iterable[Any] | None = None) -> Self:
        """Open a model file, however it was learned.

        Its classes are text. They become booleans or numbers if all are spelt so, unless ``classes`` is given.
        """
        estimator = cls._loaded(path, classes=True)
        spellings = estimator._model.classes
        estimator.classes_ = np.unique(
            _labels.restore(spellings) if classes is None else _plain(pd.Index(list(classes)))
        )
        try:
            estimator._places()
        except KeyError as absent:
            raise InputError(f"{path}: the model's class {absent} is not among the classes given.") from None
        return estimator

    def _places(self) -> NDArray[np.intp]:
        return np.array(_labels.places(self._model.classes, self.classes_), dtype=np.intp)

    def predict(self, X: Any) -> NDArray[Any]:
        """Each row's label."""
        chosen = self._score(X)[:, 0].astype(np.intp)
        return self.classes_[self._places()[chosen]]

    def predict_proba(self, X: Any) -> NDArray[np.float64]:
        """Each row's probabilities, in the order of ``classes_``. A class whose rows all had the weight 0 gets 0."""
        scores = self._score(X)
        probabilities = np.zeros((len(scores), len(self.classes_)))
        probabilities[:, self._places()] = scores[:, 1:]
        return probabilities

    def predict_frame(
        self,
        X: Any,
        *,
        parts: bool = False,
        reasons: tuple[Any, int] | None = None,
        threshold: tuple[Any, float] | None = None,
    ) -> pd.DataFrame:
        """The table of ``lamina predict``, with the index of X. ``reasons=("bad", 3)`` is ``--reasons bad=3``."""
        asked = None if reasons is None else (_labels.spell(reasons[0]), reasons[1])
        table = self._predictions(X, parts, asked, *_threshold(threshold))
        place = dict(zip(self._model.classes, self._places(), strict=True))
        place = {f"'{spelling}": at for spelling, at in place.items()} | place
        table["prediction"] = self.classes_[[place[spelling] for spelling in table["prediction"]]]
        return table


class LaminaRegressor(RegressorMixin, _Estimator):  # type: ignore[misc]
    """Predicts a number from a few readable features.

    Each parameter is the option of ``lamina learn`` of the same name; docs/python.md lists them.

    Parameters
    ----------
    rules : path or list of paths
        An expert's rule files.
    loss : {"auto", "squared", "relative", "count", "robust"}
        How the target errs.
    exposure, weight, count, group, time, sequence : column label
        The column of X that plays this part.
    estimate : bool
        Whether to repeat the search on part of the rows, for the score to expect.
    """

    def __init__(
        self,
        rules: Files | None = None,
        *,
        domain: File | None = None,
        rulebase: File | None = None,
        layout: str | None = None,
        method: Method = "auto",
        effort: Effort = "normal",
        max_features: int | None = None,
        loss: Loss = "auto",
        exposure: Hashable = None,
        seed: int = 0,
        threads: int | None = None,
        estimate: bool = True,
        weight: Hashable = None,
        count: Hashable = None,
        group: Hashable = None,
        time: Hashable = None,
        sequence: Hashable = None,
        ignore: Hashable | Sequence[Hashable] = None,
        types: Types | None = None,
        missing: str | float | Sequence[str | float] | None = None,
    ) -> None:
        self.rules = rules
        self.domain = domain
        self.rulebase = rulebase
        self.layout = layout
        self.method = method
        self.effort = effort
        self.max_features = max_features
        self.loss = loss
        self.exposure = exposure
        self.seed = seed
        self.threads = threads
        self.estimate = estimate
        self.weight = weight
        self.count = count
        self.group = group
        self.time = time
        self.sequence = sequence
        self.ignore = ignore
        self.types = types
        self.missing = missing

    def _task_options(self) -> list[str]:
        exposure = None if self.exposure is None else _frames.name(self.exposure)
        return _options(task="regress", loss=self.loss, exposure=exposure)

    def _target(self, y: "pd.Series[Any]") -> Column:
        return _numbers(y, "y")

    def fit(self, X: Any, y: Any, sample_weight: Any = None, groups: Any = None) -> Self:
        """Learn from the rows that have a target. Those of one group stay on one side of every split."""
        self._fit(X, _series(y, "y"), sample_weight, groups)
        return self

    @classmethod
    def load(cls, path: File) -> Self:
        """Open a model file, however it was learned."""
        return cls._loaded(path, classes=False)

    def predict(self, X: Any) -> NDArray[np.float64]:
        """Each row's mean, in the target's units."""
        return self._score(X)[:, 0]

    def predict_frame(
        self,
        X: Any,
        *,
        parts: bool = False,
        reasons: tuple[Literal["high", "low"], int] | None = None,
        interval: float | None = None,
    ) -> pd.DataFrame:
        """The table of ``lamina predict``, with the index of X. ``interval=0.9`` adds ``low`` and ``high``."""
        return self._predictions(X, parts, reasons, *_options(interval=interval))


def _options(**values: object) -> list[str]:
    return [f"--{name.replace('_', '-')}={value}" for name, value in values.items() if value is not None]


def _threshold(threshold: tuple[Any, float] | None) -> list[str]:
    match threshold:
        case None:
            return []
        case (label, probability):
            return [f"--threshold={_labels.spell(label)}={probability}"]
    raise InputError(f"threshold is {threshold!r}. Give a label and a probability, such as ('bad', 0.2).")


def _several(given: Any) -> list[Any]:
    if given is None:
        return []
    return list(given) if pd.api.types.is_list_like(given) else [given]


def _only_one(argument: str, parameter: str, value: object) -> None:
    if value is not None:
        raise InputError(f"both {argument} and the column {parameter}={value!r} are given. Leave one out.")


def _series(values: Any, called: str) -> "pd.Series[Any]":
    if values is None:
        raise InputError(f"lamina requires {called} to be passed, but the target {called} is None.")
    if isinstance(values, pd.DataFrame) and values.shape[1] == 1:
        return values.iloc[:, 0]
    if isinstance(values, pd.Series):
        return values
    if isinstance(values, pd.Index | pd.api.extensions.ExtensionArray):
        return pd.Series(values)
    if isinstance(values, list | tuple) and np.ndim(values) == 1:
        # NumPy would turn NaN among text into "nan".
        return pd.Series(list(values))
    return pd.Series(column_or_1d(values, warn=True))


def _fitting(values: Any, rows: pd.DataFrame, called: str) -> "pd.Series[Any]":
    """One value for each row, matched by place as everywhere in scikit-learn."""
    if values is not None and np.ndim(np.asarray(values, dtype=object)) != 1 and called != "y":
        raise InputError(f"{called} must have one value for each row of X.")
    series = _series(values, called)
    if len(series) != len(rows):
        raise InputError(f"X has {len(rows)} rows, but {called} has {len(series)}.")
    return series


def _numbers(series: "pd.Series[Any]", called: str) -> Column:
    if series.dtype.kind in "mMc":
        raise InputError(f"{called} must hold real numbers, not {series.dtype}. Convert it.")
    if series.dtype.kind == "f":
        return _frames.column(series, called)
    try:
        return Column(series.astype(object).where(series.notna(), np.nan).to_numpy(dtype=np.float64))
    except (TypeError, ValueError) as error:
        raise InputError(f"{called} must hold numbers: {error}.") from None


def _plain(labels: Any) -> NDArray[Any]:
    """Distinct labels as an array of their own type, whatever held them."""
    array = np.asarray(labels)
    return np.asarray(pd.Series(array).infer_objects()) if array.dtype == object else array
