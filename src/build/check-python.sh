#!/bin/sh
# After `mvn package`: holds src/python to ruff and mypy, then installs the wheel outside the checkout and tests it there.
set -eu
root=$(CDPATH='' cd -P "$(dirname "$0")/../.." && pwd)
tools=$("$root/src/build/conda-tools.sh" python python=3.12 pip scikit-learn=1.9 pandas=3.0 pandas-stubs=3.0 pytest=9 ruff=0.16 mypy=1.20)
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT

cd "$root/src/python"
"$tools/ruff" format --check --no-cache
"$tools/ruff" check --no-cache
"$tools/mypy" --cache-dir "$root/target/mypy"

cd "$scratch"
unset LAMINA PYTHONPATH
"$tools/python" -m venv --system-site-packages --without-pip 'my env'
'my env/bin/python' -m pip install --quiet --no-index --find-links "$root/target" lamina
JAVA_OPTS=-XX:TieredStopAtLevel=1 'my env/bin/python' -B -m pytest --quiet -p no:cacheprovider "$root/src/python/tests"
