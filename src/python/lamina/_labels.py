"""A model's classes are text. These functions spell Python's labels, and find them again."""

import unicodedata
from collections.abc import Iterable
from typing import Any

import numpy as np
from numpy.typing import NDArray


def spell(label: object) -> str:
    """As a CSV file would; but in quotes if the program would trim the text, or take it for a blank."""
    text = str(label)
    plain = text and text == text.strip() and text.isprintable() and unicodedata.is_normalized("NFC", text)
    return text if plain else ascii(text)


def restore(spellings: list[str]) -> NDArray[Any]:
    """The labels of a model file: booleans or numbers if all are spelt as Python spells those, and else text."""
    if set(spellings) == {"False", "True"}:
        return np.array([spelling == "True" for spelling in spellings])
    for kind in (int, float):
        try:
            labels = [kind(spelling) for spelling in spellings]
        except ValueError:
            continue
        if [str(label) for label in labels] == spellings and "nan" not in spellings:
            return np.array(labels)
    return np.array(spellings, dtype=object)


def places(spellings: Iterable[str], labels: Iterable[object]) -> list[int]:
    """Where each of a model's classes stands among the labels. Raises KeyError if one does not."""
    place = {spell(label): at for at, label in enumerate(labels)}
    return [place[spelling] for spelling in spellings]
