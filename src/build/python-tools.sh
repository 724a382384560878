#!/bin/sh
# Installs Python with the package's requirements and checkers, and prints their bin folder.
exec "$(dirname "$0")/conda-tools.sh" python python=3.12 pip scikit-learn=1.9 pandas=3.0 pandas-stubs=3.0 pytest=9 ruff=0.16 mypy=1.20
