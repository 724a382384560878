"""lamina for scikit-learn: a few readable features that predict. See docs/python.md.

The learning is done by the lamina program, which one Java process keeps warm between calls.
"""

from lamina._display import Report, Text
from lamina._errors import InputError, LaminaError, LaminaWarning
from lamina._estimators import LaminaClassifier, LaminaRegressor
from lamina._worker import shutdown

__all__ = [
    "InputError",
    "LaminaClassifier",
    "LaminaError",
    "LaminaRegressor",
    "LaminaWarning",
    "Report",
    "Text",
    "shutdown",
]
