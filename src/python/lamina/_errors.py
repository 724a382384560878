"""What lamina raises, and how it warns."""

import inspect
import warnings
from pathlib import Path


class LaminaError(Exception):
    """The program could not start, ran out of memory, died, or has a fault of its own."""


class InputError(LaminaError, ValueError):
    """The data, a rule file, a model file or a parameter is wrong."""


class LaminaWarning(UserWarning):
    """Something was left out, or was unlike anything in training."""


def warn(message: str) -> None:
    """Warn at the nearest line outside this package."""
    level, frame = 1, inspect.currentframe()
    while frame and Path(frame.f_code.co_filename).parent == Path(__file__).parent:
        level, frame = level + 1, frame.f_back
    warnings.warn(message, LaminaWarning, stacklevel=level)
