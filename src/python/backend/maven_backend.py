"""Lets pip install from a checkout: Maven builds the jars, and with them the wheel."""

import shutil
import subprocess
from pathlib import Path

ROOT = Path(__file__).resolve().parents[3]


class UnsupportedOperation(Exception):  # noqa: N818 - PEP 517 gives the name.
    """There is no source distribution."""


def build_wheel(wheel_directory: str, config_settings: object = None, metadata_directory: object = None) -> str:
    maven = shutil.which("mvn")
    if maven is None:
        raise SystemExit("lamina: building needs a JDK (17 or newer) and Maven, but mvn is not on the PATH")
    subprocess.run([maven, "-B", "-q", "-Dquick", "-Dmaven.test.skip", "package"], cwd=ROOT, check=True)
    wheel = max((ROOT / "target").glob("lamina-*.whl"), key=lambda file: file.stat().st_mtime)
    shutil.copy(wheel, wheel_directory)
    return wheel.name


def build_sdist(sdist_directory: str, config_settings: object = None) -> str:
    raise UnsupportedOperation("the jars are built from the whole checkout. Build a wheel.")
