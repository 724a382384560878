#!/bin/sh
# usage: conda-tools.sh NAME PACKAGE...    Installs packages from conda-forge in target/tools/NAME, and prints its bin folder.
set -eu
root=$(CDPATH='' cd -P "$(dirname "$0")/../.." && pwd)
prefix=$root/target/tools/$1
shift

if [ "$(cat "$prefix/installed" 2>/dev/null)" != "$*" ]; then
  if ! installer=$(command -v micromamba || command -v mamba || command -v conda); then
    echo "Installing $* needs micromamba, mamba or conda on the PATH." >&2
    exit 1
  fi
  rm -rf "$prefix"
  "$installer" create -y -q -p "$prefix" --override-channels -c conda-forge "$@" >&2
  echo "$*" >"$prefix/installed"
fi
echo "$prefix/bin"
