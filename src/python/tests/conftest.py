"""The tests run whichever lamina is installed, or on PYTHONPATH with LAMINA set."""

from typing import Any

import numpy as np
import pandas as pd
import pytest

from lamina import LaminaClassifier

Rows = tuple[pd.DataFrame, "pd.Series[Any]"]


@pytest.fixture(scope="session")
def loans() -> Rows:
    """Text, dates, booleans and missing values, all of which matter."""
    random, rows = np.random.default_rng(0), 400
    X = pd.DataFrame(
        {
            "income": random.normal(50, 15, rows).round(3),
            "region": random.choice(["north", "south", "east"], rows),
            "opened": pd.Timestamp("2020-01-01") + pd.to_timedelta(random.integers(0, 900, rows), unit="D"),
            "owner": random.random(rows) < 0.5,
        }
    )
    X.loc[random.random(rows) < 0.1, "income"] = np.nan
    X.loc[random.random(rows) < 0.1, "region"] = None
    score = (X["income"].fillna(20) - 50) / 6 + 3 * (X["region"] == "north") + 3 * (X["opened"] > "2021-03-01")
    y = pd.Series(np.where(score + 3 * X["owner"] + random.logistic(size=rows) > 3.5, "good", "bad"), name="outcome")
    index = pd.Index([f"client {row}" for row in range(rows)])
    return X.set_axis(index), y.set_axis(index)


@pytest.fixture(scope="session")
def fitted(loans: Rows) -> LaminaClassifier:
    return LaminaClassifier().fit(*loans)
