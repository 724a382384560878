#!/bin/sh
# After `mvn package`: unpacks the package under a path with a space, and uses it from another folder through a link.
set -eu
root=$(CDPATH='' cd -P "$(dirname "$0")/../.." && pwd)
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
mkdir "$scratch/my tools" "$scratch/my work"
tar -xzf "$root"/target/lamina-*.tar.gz -C "$scratch/my tools" --strip-components 1
cd "$scratch/my work"
ln -s "../my tools/bin/lamina" lamina

export LC_ALL=C
./lamina generate tic-tac-toe | sed '1s/class/größe/' | gzip >endings.csv.gz
./lamina learn - --target größe --out 'the model.json' <endings.csv.gz | grep 'x, x, x'
./lamina evaluate 'the model.json' endings.csv.gz --json | grep '"accuracy": 1.0'

# A million rows must stream through a heap that could never hold them.
./lamina generate tic-tac-toe >endings.csv
for command in predict transform; do
  rows=$(awk 'NR == 1 { print; next } { for (i = 0; i < 1044; i++) print }' endings.csv |
    JAVA_OPTS=-Xmx32m ./lamina "$command" 'the model.json' - | wc -l)
  [ "$rows" -eq $((958 * 1044 + 1)) ]
done

# The workbench serves its editor from the package's jars, and starts its workers from them.
mkfifo printed
./lamina workbench endings.csv --no-browser >printed &
workbench=$!
trap 'kill "$workbench"; rm -rf "$scratch"' EXIT
address=$(head -n 1 printed)
curl -fsS --noproxy '*' "${address}codemirror/lib/codemirror.js" -o editor.js
grep -q CodeMirror editor.js
curl -fsS --noproxy '*' -d '{}' "${address}api/table" | grep -q '"rows":958'
echo "The package works."
