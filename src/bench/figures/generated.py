"""Tables that come from an expression. Each begins with its header."""

import math
import random
from typing import Any

BITS = 12
LAW_COLUMNS = 8
LAW_TEST_ROWS = 3_000
RELATIVE_NOISE = 0.03
FLIPPED_SHARE = 0.02


def concept(expression: str, chance: random.Random) -> list[list[str]]:
    """Every row of 12 bits, with the columns in a random order.

    The expression counts places from 1. It may use bit(i), and for the places i to j their text bits(i, j),
    their sum ones(i, j), and the binary number value(i, j).
    """
    code = compile(expression, "concept", "eval")
    places = chance.sample(range(BITS), BITS)
    table = [header(BITS)]
    for number in range(2**BITS):
        word = format(number, f"0{BITS}b")
        table.append([*(word[place] for place in places), answer(eval(code, _on_bits(word)))])
    return table


def sampled_concept(expression: str, columns: int, rows: int, chance: random.Random) -> list[list[str]]:
    """The same for random rows of more bits."""
    code = compile(expression, "concept", "eval")
    places = chance.sample(range(columns), columns)
    words = [format(chance.getrandbits(columns), f"0{columns}b") for _ in range(rows)]
    table = [[*(word[place] for place in places), answer(eval(code, _on_bits(word)))] for word in words]
    return [header(columns), *table]


def _on_bits(word: str) -> dict[str, Any]:
    return {
        "bit": lambda i: int(word[i - 1]),
        "bits": lambda i, j: word[i - 1 : j],
        "ones": lambda i, j: word.count("1", i - 1, j),
        "value": lambda i, j: int(word[i - 1 : j], 2),
    }


def law(expression: str, noisy_rows: int, chance: random.Random) -> list[list[str]]:
    """Noisy rows, then exact ones. The variables lie from 1 to 5, among idle columns, each in a unit of its own."""
    code = compile(expression, "law", "eval")
    variables = sorted(name for name in code.co_names if name not in vars(math))
    places = dict(zip(variables, chance.sample(range(LAW_COLUMNS), len(variables)), strict=True))
    units = [10 ** chance.uniform(-2, 3) for _ in range(LAW_COLUMNS)]
    inputs = [[chance.uniform(1, 5) for _ in units] for _ in range(noisy_rows + LAW_TEST_ROWS)]
    table = [header(LAW_COLUMNS)]
    for row, numbers in enumerate(inputs):
        outcome = eval(code, vars(math) | {name: numbers[place] for name, place in places.items()})
        if isinstance(outcome, bool):
            target = answer(outcome ^ (row < noisy_rows and chance.random() < FLIPPED_SHARE))
        else:
            target = format(outcome * (chance.gauss(1, RELATIVE_NOISE) if row < noisy_rows else 1), ".6g")
        table.append([*(format(number * unit, ".6g") for number, unit in zip(numbers, units, strict=True)), target])
    return table


def header(columns: int) -> list[str]:
    return [*(f"x{column + 1}" for column in range(columns)), "class"]


def answer(truth: object) -> str:
    return "yes" if truth else "no"
