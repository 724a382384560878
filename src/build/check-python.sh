#!/bin/sh
# After `mvn package`: holds src/python and src/bench to ruff and mypy, then installs the wheel outside the checkout and tests it there.
set -eu
root=$(CDPATH='' cd -P "$(dirname "$0")/../.." && pwd)
tools=$("$root/src/build/python-tools.sh")
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT

cd "$root/src/python"
"$tools/ruff" format --check --no-cache
"$tools/ruff" check --no-cache
"$tools/mypy" --cache-dir "$root/target/mypy" . ../bench/python_api.py ../bench/run

cd "$root/src/bench"
"$tools/ruff" format --check --no-cache . run
"$tools/ruff" check --no-cache . run
"$tools/mypy" --cache-dir "$root/target/mypy"
"$tools/python" -B -m pytest --quiet -p no:cacheprovider test_figures.py

cd "$scratch"
unset LAMINA PYTHONPATH
"$tools/python" -m venv --system-site-packages --without-pip 'my env'
'my env/bin/python' -m pip install --quiet --no-index --find-links "$root/target" lamina
JAVA_OPTS=-XX:TieredStopAtLevel=1 'my env/bin/python' -B -m pytest --quiet -p no:cacheprovider "$root/src/python/tests"
