"""One Java process serves all calls, and neither it nor Python is left hanging by the other."""

import multiprocessing
import os
import select
import signal
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Any

import numpy as np
import pytest
from conftest import Rows

import lamina
from lamina import InputError, LaminaClassifier, LaminaError, _program
from lamina._worker import WORKER

posix = pytest.mark.skipif(sys.platform == "win32", reason="needs fork or signals")


def pid() -> int:
    assert WORKER.process
    return WORKER.process.child.pid


def rule(folder: Path, java: str) -> Path:
    file = folder / "rule.drl"
    file.write_text(f'rule "Acts" when then {java} end')
    return file


def test_errors_and_threads_share_one_process(loans: Rows, fitted: LaminaClassifier) -> None:
    X, _ = loans
    expected = fitted.predict_proba(X)
    warm = pid()
    with pytest.raises(InputError):
        fitted.why("f99")
    with ThreadPoolExecutor(4) as threads:
        pieces = list(threads.map(lambda start: fitted.predict_proba(X[start : start + 20]), range(0, len(X), 20)))
    assert np.array_equal(np.vstack(pieces), expected)
    assert pid() == warm


def test_what_a_rule_prints_is_passed_on(loans: Rows, tmp_path: Path, capsys: pytest.CaptureFixture[str]) -> None:
    LaminaClassifier(rule(tmp_path, 'System.out.print("no line break");'), estimate=False).fit(*loans)
    assert "no line break" in capsys.readouterr().err


@posix
def test_ctrl_c_cancels_a_search_and_keeps_the_process(loans: Rows, fitted: LaminaClassifier, tmp_path: Path) -> None:
    expected = fitted.predict(loans[0])
    warm = pid()
    script = tmp_path / "interrupt.sh"
    script.write_text(f"kill -INT {os.getpid()}")
    interrupt = f'Runtime.getRuntime().exec("sh {script}").waitFor();'
    estimator = LaminaClassifier(rule(tmp_path, interrupt), estimate=False)
    handler = signal.signal(signal.SIGINT, signal.default_int_handler)
    try:
        with pytest.raises(KeyboardInterrupt):
            estimator.fit(*loans)
    finally:
        signal.signal(signal.SIGINT, handler)
    assert list(fitted.predict(loans[0])) == list(expected)
    assert pid() == warm


def predict_apart(estimator: LaminaClassifier, X: Any) -> tuple[list[str], int]:
    return list(estimator.predict(X)), pid()


@posix
@pytest.mark.filterwarnings("ignore:.*multi-threaded:DeprecationWarning")
def test_a_forked_child_starts_its_own(loans: Rows, fitted: LaminaClassifier) -> None:
    expected, warm = predict_apart(fitted, loans[0])
    with WORKER.turn, multiprocessing.get_context("fork").Pool(1) as pool:
        labels, other = pool.apply(predict_apart, (fitted, loans[0]))
    assert labels == expected
    assert other != warm
    assert predict_apart(fitted, loans[0]) == (expected, warm)


def test_a_dead_process_is_replaced(loans: Rows, fitted: LaminaClassifier, tmp_path: Path) -> None:
    with pytest.raises(LaminaError, match="ended abruptly, with status 7"):
        LaminaClassifier(rule(tmp_path, "System.exit(7);")).fit(*loans)
    expected, first = predict_apart(fitted, loans[0])
    os.kill(first, signal.SIGTERM)
    WORKER.process.child.wait()  # type: ignore[union-attr]
    labels, second = predict_apart(fitted, loans[0])
    assert labels == expected
    assert second != first


@posix
def test_the_process_ends_with_a_python_that_is_killed() -> None:
    # The worker inherits the writing end of a pipe, so the reading end sees when it has gone.
    script = """
import functools, os, subprocess, sys
from lamina._worker import WORKER
subprocess.Popen = functools.partial(subprocess.Popen, pass_fds=[int(sys.argv[1])])
WORKER.ask("Hello")
os.kill(os.getpid(), 9)
"""
    reading, writing = os.pipe()
    ended = subprocess.run([sys.executable, "-c", script, str(writing)], pass_fds=[writing], check=False)
    os.close(writing)
    assert ended.returncode == -signal.SIGKILL
    assert select.select([reading], [], [], 60)[0]
    assert os.read(reading, 1) == b""
    os.close(reading)


@pytest.mark.parametrize(
    ("variable", "value", "message"),
    [("LAMINA", "no/such/program", "no program"), ("JAVA_OPTS", "-XX:+NoSuchOption", "(?s)not start.*NoSuchOption")],
)
def test_a_failed_start_says_why(
    fitted: LaminaClassifier, monkeypatch: pytest.MonkeyPatch, variable: str, value: str, message: str
) -> None:
    monkeypatch.setenv(variable, value)
    with pytest.raises(LaminaError, match=message):
        fitted.show()


def test_shutdown_ends_the_process(fitted: LaminaClassifier) -> None:
    assert "f1" in fitted.show()
    process = WORKER.process
    lamina.shutdown()
    assert process
    assert process.child.poll() is not None


def test_java_gets_the_start_scripts_options(monkeypatch: pytest.MonkeyPatch) -> None:
    monkeypatch.setenv("JAVA_OPTS", "-XX:+UseG1GC")
    files = [Path(word[1:]) for word in _program._java(Path("lamina.jar")) if word.startswith("@")]
    originals = Path(__file__).parents[2] / "dist" / "conf"
    assert [file.name for file in files] == ["always.options", "long-job.options"]
    assert all(file.read_text() == (originals / file.name).read_text() for file in files)
