"""Finds the lamina program."""

import os
import shutil
from pathlib import Path

from lamina._errors import LaminaError

OWN_JAR = Path(__file__).parent / "program" / "lib" / "lamina.jar"
# The start scripts' options for Java: the package's copy, or else the checkout's.
_OPTIONS = OWN_JAR.parents[1] / "conf" if OWN_JAR.is_file() else Path(__file__).parents[2] / "dist" / "conf"
_JAVA_VARIABLES = ("JAVA_OPTS", "JAVA_TOOL_OPTIONS", "JDK_JAVA_OPTIONS")


def settings() -> tuple[str | None, ...]:
    """The variables that decide what is started."""
    return tuple(os.environ.get(name) for name in ("LAMINA", "JAVA_HOME", *_JAVA_VARIABLES))


def command() -> list[str]:
    """The words that start the program that LAMINA names, or else the package's own."""
    named = os.environ.get("LAMINA")
    if not named:
        if not OWN_JAR.is_file():
            raise LaminaError("this copy of the package has no jars. Install it with pip, or set LAMINA.")
        return _java(OWN_JAR)
    if named.endswith(".jar") and Path(named).is_file():
        return _java(Path(named).absolute())
    found = shutil.which(named)
    if found is None:
        raise LaminaError(f"LAMINA is {named!r}, which is no program. Name a start script or lamina.jar, or unset it.")
    return [str(Path(found).absolute())]


def environment() -> dict[str, str]:
    """This process's, with a locale in which Java can open a file of any name."""
    variables = dict(os.environ)
    locale = variables.get("LC_ALL") or variables.get("LC_CTYPE") or variables.get("LANG") or "C"
    if os.name == "posix" and locale in ("C", "POSIX"):
        variables["LC_ALL"] = "C.UTF-8"
    return variables


def _java(jar: Path) -> list[str]:
    home = os.environ.get("JAVA_HOME")
    java = shutil.which("java", path=str(Path(home, "bin")) if home else None)
    if java is None:
        where = f"in JAVA_HOME, {home}" if home else "on the PATH"
        raise LaminaError(f"cannot find java {where}. Install Java 17 or newer, or set JAVA_HOME.")
    given = [word for name in _JAVA_VARIABLES for word in os.environ.get(name, "").split()]
    collector = [] if any("+Use" in word and word.endswith("GC") for word in given) else ["collector"]
    options = os.environ.get("JAVA_OPTS", "").split()
    files = [f"@{_OPTIONS / name}.options" for name in ("always", "long-job", *collector)]
    return [str(Path(java).absolute()), *files, *options, "-jar", str(jar)]
