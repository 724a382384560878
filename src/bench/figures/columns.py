"""The columns that an analyst would make for the peers by hand. lamina gets none of them."""

import re
from datetime import datetime
from typing import Any

import numpy as np
from numpy.typing import NDArray
from sklearn.feature_extraction.text import TfidfVectorizer

from figures.tasks import Family, Split, Task

Column = NDArray[Any]
"""Floats, of which NaN is missing, or strings; for the training rows and then the test rows."""

FEW_VALUES = 13
COMPLEMENT = {"A": "T", "C": "G", "G": "C", "T": "A", "N": "N"}


def typed(task: Task, split: Split) -> list[Column]:
    """A timestamp becomes seconds, and adds its hour, weekday and day of the year. Two add the time between them."""
    columns: list[Column] = []
    stamps: list[list[datetime]] = []
    for place, name in enumerate(split.header[:-1]):
        cells = [row[place] for row in split.train + split.test]
        if name == task.group:
            continue
        if all(re.match(r"\d{4}-\d\d-\d\d", cell) for cell in cells):
            times = [datetime.fromisoformat(cell) for cell in cells]
            stamps.append(times)
            columns.append(_seconds([min(times)] * len(times), times))
        else:
            columns.append(_numbers_or_text(cells))
    for times in stamps:
        parts = [(time.hour, time.weekday(), time.timetuple().tm_yday) for time in times]
        columns.extend(np.array(parts, dtype=float).T)
    if len(stamps) == 2:
        columns.append(_seconds(stamps[0], stamps[1]))
    return columns


def _seconds(starts: list[datetime], ends: list[datetime]) -> Column:
    return np.array([(end - start).total_seconds() for start, end in zip(starts, ends, strict=True)])


def _numbers_or_text(cells: list[str]) -> Column:
    try:
        return np.array([np.nan if cell in ("", "?") else float(cell) for cell in cells])
    except ValueError:
        return np.array(cells)


def matrix(family: Family, task: Task, split: Split) -> NDArray[np.float32]:
    """Numbers alone: a 0 or 1 for each category, and the training rows' median for a missing number."""
    if task.sequence:
        return _composition(sequences(task, split))
    parts: list[Column] = []
    for column in typed(task, split):
        if column.dtype != float:
            parts.extend(column == value for value in np.unique(column))
            continue
        present = ~np.isnan(column)
        training = column[: len(split.train)][present[: len(split.train)]]
        parts.append(np.where(present, column, np.median(training) if len(training) else 0))
        values = np.unique(column[present])
        if family.numbers_may_be_codes and not task.layout and 2 < len(values) <= FEW_VALUES:
            parts.extend(column == value for value in values)
    return np.column_stack(parts).astype(np.float32)


def sequences(task: Task, split: Split) -> list[str]:
    place = split.header.index(task.sequence)
    return [row[place] for row in split.train + split.test]


def with_other_strand(sequence: str) -> str:
    if not all(letter in COMPLEMENT for letter in sequence):
        return sequence
    return sequence + " " + "".join(COMPLEMENT[letter] for letter in reversed(sequence))


def _composition(strings: list[str]) -> NDArray[np.float32]:
    """The share of each word of four letters in DNA, or of each letter in a larger alphabet; and the length."""
    letters = 4 if len({letter for string in strings for letter in string}) <= len(COMPLEMENT) else 1
    counter = TfidfVectorizer(analyzer="char_wb", ngram_range=(letters, letters), norm="l1", use_idf=False)
    shares = counter.fit_transform(map(with_other_strand, strings)).toarray()
    return np.column_stack([shares, [len(string) for string in strings]]).astype(np.float32)
