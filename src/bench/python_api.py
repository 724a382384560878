"""Times warm calls of the Python package for src/bench/run. Arguments: a model, and tables of three rising sizes."""

import sys
import timeit
import warnings
from collections.abc import Callable
from functools import partial

import pandas as pd

from lamina import LaminaClassifier, LaminaWarning


def best(job: str, rows: pd.DataFrame, call: Callable[[], object], times: int) -> None:
    print(f"Python: {job}", len(rows), min(timeit.repeat(call, number=1, repeat=times)), sep="\t")


warnings.simplefilter("ignore", LaminaWarning)
model = LaminaClassifier.load(sys.argv[1])
small, usual, large = map(pd.read_csv, sys.argv[2:])
for table in large, usual:
    best("predict", table, partial(model.predict, table), 5)
    best("transform", table, partial(model.transform, table), 5)
for table in small, usual:
    best("fit", table, partial(LaminaClassifier().fit, table.iloc[:, :-1], table.iloc[:, -1]), 2)
