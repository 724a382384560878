"""A model file in memory, and the calls that hand it to the program."""

import contextlib
import hashlib
import re
import shutil
import tempfile
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from lamina import _frames
from lamina._errors import InputError, warn
from lamina._worker import WORKER

Table = Mapping[str, _frames.Column]


class _Call:
    """The files of one call. Each is closed before the other process opens it, as Windows requires."""

    def __init__(self, folder: Path) -> None:
        self.model = folder / "model.json"
        self.data = folder / "X"
        self.out = folder / "out"

    def reworded(self, message: str) -> str:
        """With rows, numbered from 0, in place of the lines of a file that the caller never sees."""
        data = re.escape(str(self.data))
        message = re.sub(rf"{data}:(\d+):", lambda line: f"row {int(line[1]) - 1}:", message)
        if re.match("Skipped |Left out ", message):
            message = re.sub(r"\bline (\d+)(?=\)\.$)", lambda line: f"row {int(line[1]) - 1}", message)
        return message.replace(f"{self.data}: ", "").replace(f"{self.model}: ", "")

    def warn(self, notes: list[str]) -> None:
        for note in notes:
            warn(self.reworded(note))


@contextlib.contextmanager
def _call(model: bytes | None, table: Table | None) -> Iterator[_Call]:
    folder = Path(tempfile.mkdtemp(prefix="lamina-")).absolute()
    call = _Call(folder)
    try:
        if model is not None:
            call.model.write_bytes(model)
        if table is not None:
            _frames.write(call.data, table)
        yield call
    except InputError as error:
        raise InputError(call.reworded(str(error))) from None
    finally:
        shutil.rmtree(folder, ignore_errors=True)


@dataclass(frozen=True)
class Model:
    """The file's bytes, and its outline as in lamina.workbench.worker.Frames."""

    content: bytes = field(repr=False)
    target: str
    classes: list[str]
    columns: list[str]
    parts: list[str]
    unnamed: int
    summary: str = field(repr=False)

    @staticmethod
    def learn(table: Table, options: list[str], *, estimate: bool) -> "Model":
        with _call(None, table) as call:
            outline = WORKER.ask("Fit", arguments=[str(call.data), f"--out={call.model}", *options], estimate=estimate)
            call.warn(outline.pop("warnings"))
            return Model(call.model.read_bytes(), **outline)

    @staticmethod
    def load(path: Path) -> "Model":
        outline = WORKER.ask("Open", model=str(path.absolute()))
        del outline["warnings"]
        return Model(path.read_bytes(), **outline)

    def save(self, path: Path) -> None:
        with _call(self.content, None) as call:
            WORKER.ask("Save", model=str(call.model), out=str(path.absolute()))

    def score(self, table: Table, *, parts: bool) -> NDArray[np.float64]:
        """For each row: the features' parts, or else the prediction and then each class's probability."""
        rows = len(next(iter(table.values())).cells)
        with _call(self.content, table) as call:
            files = {"model": str(call.model), "data": str(call.data), "out": str(call.out)}
            call.warn(WORKER.ask("Score", **files, hash=hashlib.sha256(self.content).hexdigest(), parts=parts))
            numbers = np.fromfile(call.out, dtype=">f8").astype(np.float64)
        return numbers.reshape(rows, len(self.parts) if parts else 1 + len(self.classes))

    def run(self, command: str, table: Table | None, *words: str) -> str:
        """What ``lamina COMMAND MODEL [DATA] WORDS`` prints. Its notes become warnings."""
        with _call(self.content, table) as call:
            printed = self._run(call, command, table, *words)
            call.warn(printed["notes"].splitlines())
            return str(printed["text"]).replace("\r\n", "\n")

    def report(self, table: Table | None) -> str:
        with _call(self.content, table) as call:
            notes = self._run(call, "report", table, f"--out={call.out}")["notes"].splitlines()
            call.warn([note for note in notes if str(call.out) not in note])
            return call.out.read_text(encoding="utf-8").replace(str(call.data), call.data.name)

    @staticmethod
    def _run(call: _Call, command: str, table: Table | None, *words: str) -> Any:
        data = [] if table is None else [str(call.data)]
        return WORKER.ask("Command", arguments=[command, str(call.model), *data, *words])
