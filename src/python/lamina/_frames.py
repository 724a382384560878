"""Hands tables to the program with their types. lamina.table.format.FrameLines reads what is written here."""

import json
import struct
from collections.abc import Collection, Hashable, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray
from pandas.api import types
from sklearn.utils import check_array

from lamina._errors import InputError

_MAGIC = b"\0lamina frame\n"
_CELLS_AT_ONCE = 1 << 20
_EXACT = 1 << 53
_NUMBERS = ("integer", "floating", "mixed-integer-float", "decimal")


@dataclass(frozen=True)
class Column:
    """Numbers, or indexes into ``values``. NaN is a missing value. ``single`` numbers were stored in 32 bits."""

    cells: NDArray[np.float64]
    values: list[str] | None = None
    single: bool = False

    @staticmethod
    def coded(codes: NDArray[Any], values: list[str]) -> "Column":
        """From indexes in which -1 is a missing value."""
        return Column(np.where(codes < 0, np.nan, codes), values)


def frame(data: Any) -> pd.DataFrame:
    """Any table as a data frame."""
    if isinstance(data, pd.DataFrame):
        return data
    if hasattr(data, "to_pandas"):
        return pd.DataFrame(data.to_pandas())
    if isinstance(data, list | tuple):
        # NumPy would turn the numbers of a mixed row into text.
        data = np.array(data, dtype=object)
    if isinstance(data, np.ndarray) and data.dtype.names:
        return pd.DataFrame(data)
    if isinstance(data, np.ma.MaskedArray):
        return pd.DataFrame(data)
    return pd.DataFrame(check_array(data, dtype=None, ensure_all_finite=False, ensure_min_samples=0, input_name="X"))


def names(table: pd.DataFrame) -> list[str] | None:
    """The columns' names as lamina knows them, or None if they are only numbered from 0."""
    if table.columns.equals(pd.RangeIndex(table.shape[1])):
        return None
    return [name(label) or f"c{place}" for place, label in enumerate(table.columns, 1)]


def name(label: Hashable) -> str:
    """A column's label as text. That of a MultiIndex is joined by underscores."""
    parts = label if isinstance(label, tuple) else (label,)
    return "_".join(filter(None, (str(part).strip() for part in parts)))


def numbered(count: int) -> list[str]:
    """The names that ``--no-header`` gives."""
    return [f"c{place}" for place in range(1, count + 1)]


def unused(wanted: str, taken: Collection[str]) -> str:
    """A name that no column has, in any letter case."""
    folded = {other.casefold() for other in taken}
    while wanted.casefold() in folded:
        wanted += "_"
    return wanted


def columns(table: pd.DataFrame, called: list[str], only: Collection[str] | None = None) -> dict[str, Column]:
    """The table's columns under these names: all, or only some."""
    found = {}
    for place, each in enumerate(called):
        if only is None or each in only:
            if each in found:
                raise InputError(f"two columns are called {each!r}. Rename one.")
            series = table.iloc[:, place]
            found[each] = _text(series) if _codes(series) else column(series, each)
    return found


def _codes(series: "pd.Series[Any]") -> bool:
    """Whether these are whole numbers of which a double would round some. In a file, too, they are categories."""
    if series.dtype.kind not in "iuO" or types.infer_dtype(series) != "integer":
        return False
    known = series.dropna()
    return len(known) > 0 and max(-int(known.min()), int(known.max())) > _EXACT


def column(series: "pd.Series[Any]", called: str) -> Column:
    """By the series' type; a series of objects by theirs."""
    kind = types.infer_dtype(series.dropna()) if series.dtype == object else types.infer_dtype(series)
    if isinstance(series.dtype, pd.CategoricalDtype) or kind in ("string", "boolean", "empty"):
        return _text(series)
    if kind in _NUMBERS:
        single = series.dtype.kind == "f" and getattr(series.dtype, "itemsize", None) == np.dtype("f4").itemsize
        return Column(series.to_numpy(dtype=np.float64, na_value=np.nan), single=single)
    if isinstance(series.dtype, pd.PeriodDtype):
        return _dates(series.dt.to_timestamp(), called)
    if kind in ("datetime64", "datetime", "date"):
        return _dates(series, called)
    if kind in ("timedelta64", "timedelta"):
        return column(pd.to_timedelta(series) / pd.Timedelta(days=1), called)
    if kind == "complex":
        raise InputError(f"Complex data not supported: give the parts of {called!r} as two columns.")
    for value in series if series.dtype == object else ():
        if types.is_list_like(value):
            raise InputError(f"column {called!r} holds a {type(value).__name__}. Give each cell a single value.")
    # As text first, since True and 1 are one key to Python.
    return _text(series.map(_spelt, na_action="ignore"))


def _spelt(value: object) -> str:
    return value.decode(errors="backslashreplace") if isinstance(value, bytes) else str(value)


def _text(series: "pd.Series[Any]") -> Column:
    codes, values = pd.factorize(series)
    return Column.coded(codes, [_spelt(value) for value in values])


def _dates(series: "pd.Series[Any]", called: str) -> Column:
    codes, values = pd.factorize(pd.to_datetime(series, utc=True))
    times = pd.DatetimeIndex(values).tz_convert(None)
    if len(times) and not 0 < times.min().year <= times.max().year <= 9999:
        raise InputError(f"column {called!r} has a date outside the years 1 to 9999. Correct it, or make it missing.")
    return Column.coded(codes, np.datetime_as_string(times.to_numpy()).tolist())


def write(path: Path, table: Mapping[str, Column]) -> None:
    """Write columns of one length, of which there is at least one."""
    rows = len(next(iter(table.values())).cells)
    described = [
        {"name": called, "single": each.single} | ({} if each.values is None else {"values": each.values})
        for called, each in table.items()
    ]
    header = json.dumps({"rows": rows, "columns": described}).encode()
    step = max(1, _CELLS_AT_ONCE // len(table))
    with path.open("wb") as file:
        file.write(_MAGIC + struct.pack(">i", len(header)) + header)
        for start in range(0, rows, step):
            block = np.column_stack([each.cells[start : start + step] for each in table.values()])
            file.write(block.astype(">f8").tobytes())
