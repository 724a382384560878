"""The other learners, each on one thread. A list of settings is chosen from on the training rows alone."""

import time
import warnings
from collections.abc import Callable
from dataclasses import dataclass
from importlib import import_module
from typing import Any

import numpy as np
from sklearn.compose import TransformedTargetRegressor
from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.gaussian_process.kernels import RBF, ConstantKernel, WhiteKernel
from sklearn.linear_model import LogisticRegression, RidgeClassifierCV, RidgeCV
from sklearn.model_selection import GridSearchCV, KFold
from sklearn.pipeline import Pipeline
from sklearn.preprocessing import StandardScaler

from figures import columns
from figures.results import Result
from figures.scores import score
from figures.tasks import Family, Split, Task


@dataclass(frozen=True)
class Setup:
    task: Task
    split: Split

    def estimator(self, module: str, stem: str, **settings: object) -> Any:
        """The regressor or the classifier of this name, whichever the task needs."""
        return getattr(import_module(module), stem + ("Regressor" if self.task.numeric else "Classifier"))(**settings)

    def tuned(self, model: Any, **choices: list[Any]) -> Any:
        metric = "roc_auc" if self.task.positive else None
        return GridSearchCV(model, choices, scoring=metric, cv=KFold(n_splits=3, shuffle=True, random_state=0))

    def standardised(self, model: Any) -> Any:
        steps = Pipeline([("scale", StandardScaler()), ("model", model)])
        return TransformedTargetRegressor(steps, transformer=StandardScaler()) if self.task.numeric else steps


def _lightgbm(setup: Setup) -> Any:
    least_rows = 10 if len(setup.split.train) > 1_000 else 3
    settings = {"learning_rate": 0.1, "colsample_bytree": 0.7, "min_child_samples": least_rows}
    model = setup.estimator("lightgbm", "LGBM", n_jobs=1, verbose=-1, **settings)
    return setup.tuned(model, n_estimators=[60, 400], num_leaves=[4, 16, 48])


def _ebm(setup: Setup) -> Any:
    kinds = ["auto" if column.dtype == float else "nominal" for column in columns.typed(setup.task, setup.split)]
    settings = {"feature_types": kinds, "outer_bags": 4}
    return setup.estimator("interpret.glassbox", "ExplainableBoosting", n_jobs=1, random_state=0, **settings)


def _catboost(setup: Setup) -> Any:
    return setup.estimator("catboost", "CatBoost", thread_count=1, verbose=False, allow_writing_files=False)


def _forest(setup: Setup) -> Any:
    return setup.estimator("sklearn.ensemble", "RandomForest", n_estimators=300, random_state=0)


def _tree(setup: Setup) -> Any:
    model = setup.estimator("sklearn.tree", "DecisionTree", random_state=0)
    return setup.tuned(model, max_leaf_nodes=[4, 8, 16, 32, 128, None])


def _linear(setup: Setup) -> Any:
    if setup.task.numeric:
        return setup.standardised(RidgeCV())
    return setup.standardised(setup.tuned(LogisticRegression(max_iter=300), C=[0.003, 0.03, 0.3, 10]))


def _network(setup: Setup) -> Any:
    settings = {"hidden_layer_sizes": (128, 64), "alpha": 0.05, "early_stopping": len(setup.split.train) > 3_000}
    return setup.standardised(
        setup.estimator("sklearn.neural_network", "MLP", max_iter=600, random_state=0, **settings)
    )


def _svm(setup: Setup) -> Any:
    model = getattr(import_module("sklearn.svm"), "SVR" if setup.task.numeric else "SVC")()
    size = 100 if setup.task.sequence else len(setup.split.header)
    return setup.standardised(setup.tuned(model, C=[1, 10], gamma=[factor / size for factor in (0.25, 1, 3)]))


def _gaussian_process(setup: Setup) -> Any:
    smooth = ConstantKernel() * RBF(np.full(len(setup.split.header) - 1, 3.0), length_scale_bounds=(0.3, 1_000))
    kernel = smooth + WhiteKernel(0.01) if setup.task.numeric else smooth
    return setup.standardised(setup.estimator("sklearn.gaussian_process", "GaussianProcess", kernel=kernel))


def _words(setup: Setup) -> Any:
    counter = TfidfVectorizer(preprocessor=columns.with_other_strand, analyzer="char_wb", sublinear_tf=True, min_df=2)
    steps = Pipeline([("count", counter), ("model", LogisticRegression(max_iter=300, C=10))])
    return setup.tuned(steps, count__ngram_range=[(1, 2), (1, 3), (4, 7)])


def _pls(setup: Setup) -> Any:
    model = import_module("sklearn.cross_decomposition").PLSRegression()
    return setup.tuned(model, n_components=[5, 10, 15, 20]) if setup.task.numeric else None


def _rocket(setup: Setup) -> Any:
    filters = import_module("aeon.transformations.collection.convolution_based").MiniRocket(random_state=0)
    ridge = (RidgeCV if setup.task.numeric else RidgeClassifierCV)(alphas=np.logspace(-3, 3, 10))
    return Pipeline([("filters", filters), ("scale", StandardScaler(with_mean=False)), ("model", ridge)])


PEERS: dict[str, Callable[[Setup], Any]] = {
    "lightgbm": _lightgbm,
    "ebm": _ebm,
    "catboost": _catboost,
    "forest": _forest,
    "tree": _tree,
    "linear": _linear,
    "mlp": _network,
    "svm": _svm,
    "process": _gaussian_process,
    "words": _words,
    "pls": _pls,
    "rocket": _rocket,
}


def measure(peer: str, family: Family, task: Task, split: Split, seed: int) -> Result | None:
    """None if the peer is not for such a task. Only the fitting is timed, with its tuning."""
    model = PEERS[peer](Setup(task, split))
    if model is None:
        return None
    inputs: Any
    if peer == "words":
        inputs = columns.sequences(task, split)
    elif peer == "ebm":
        inputs = np.column_stack([column.astype(object) for column in columns.typed(task, split)])
    else:
        inputs = columns.matrix(family, task, split)
    rows = len(split.train)
    targets = np.array([row[-1] for row in split.train], dtype=float if task.numeric else str)
    with warnings.catch_warnings(action="ignore"), import_module("threadpoolctl").threadpool_limits(1):
        start = time.process_time()
        model.fit(inputs[:rows], targets)
        seconds = time.process_time() - start
        predicted = _ranks(model, inputs[rows:], task.positive) if task.positive else model.predict(inputs[rows:])
    return Result(
        task.name, seed, peer, score(task, split, np.ravel(predicted).tolist()), seconds, rows, len(split.test)
    )


def _ranks(model: Any, inputs: Any, positive: str) -> Any:
    second = model.classes_[1] == positive
    if hasattr(model, "predict_proba"):
        return model.predict_proba(inputs)[:, int(second)]
    return model.decision_function(inputs) if second else -model.decision_function(inputs)
