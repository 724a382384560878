#!/bin/sh
# After `mvn package`: unpacks the package under a path with a space, and uses it from another folder through a link.
# Each argument is the home of a newer Java, on which commands that use each library must run without a warning.
set -eu
root=$(CDPATH='' cd -P "$(dirname "$0")/../.." && pwd)
scratch=$(mktemp -d)
server=
finish() {
  status=$?
  [ -z "$server" ] || kill "$server"
  [ $status = 0 ] || [ ! -f "$scratch/my work/errors" ] || cat "$scratch/my work/errors" >&3
  rm -rf "$scratch"
}
exec 3>&2
trap finish EXIT
mkdir "$scratch/my tools" "$scratch/my work"
tar -xzf "$root"/target/lamina-*.tar.gz -C "$scratch/my tools" --strip-components 1
cd "$scratch/my work"
ln -s "../my tools/bin/lamina" lamina

# The zip holds the same files, the start script for Windows has its line ends, and each jar has its notice.
mkdir zip
(cd zip && jar -xf "$root"/target/lamina-*.zip)
diff -r zip/lamina-* "../my tools"
if grep -qv "$(printf '\r')\$" "../my tools/bin/lamina.cmd"; then
  echo "lamina.cmd has a line that does not end in CRLF." >&2
  exit 1
fi
for library in "../my tools"/lib/*-*.jar; do
  if ! grep -qF "  ${library##*/}: [" "../my tools/THIRD-PARTY.txt"; then
    echo "THIRD-PARTY.txt does not name ${library##*/}." >&2
    exit 1
  fi
done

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
tables=$root/src/test/resources/lamina/table
JAVA_OPTS=-Xmx32m ./lamina predict 'the model.json' - <"$tables/parquet/million.parquet" | uniq >parquet.out
./lamina predict 'the model.json' endings.csv | uniq | cmp - parquet.out

# The workbench serves its editor from the package's jars, and starts its workers from them.
mkfifo printed
workbench() {
  ./lamina workbench "$1" --no-browser >printed &
  server=$!
  address=$(head -n 1 printed)
  curl -fsS --noproxy '*' "${address}codemirror/lib/codemirror.js" -o editor.js
  grep -q CodeMirror editor.js
  curl -fsS --noproxy '*' -d '{}' "${address}api/table" | grep -q "\"rows\":$2,"
  kill "$server"
  server=
}
workbench endings.csv 958

each_library() {
  # The option shows the progress bar, which loads native code, as zstd does.
  JAVA_OPTS=-Dlamina.terminal=true ./lamina learn endings.xlsx --rules top.drl --effort quick --out new.json
  ./lamina update new.json zstd.parquet --rules top.drl --refit-only --out newer.json
  ./lamina why-not new.json endings.xlsx top-left,top-right --rules top.drl
  ./lamina report new.json --out report.html
  ./lamina export new.json --to sql
  ./lamina match handwritten --against material --games 2 --depth 1
  workbench zstd.parquet 958
  ./lamina evaluate new.json zstd.parquet
}
cp "$tables/endings.xlsx" "$tables/parquet/zstd.parquet" .
# shellcheck disable=SC2016 # The dollar belongs to the rule.
echo 'rule "Top" when $p : Primitive(name matches "top.*") then insert(new Prefer($p.name)); end' >top.drl
for home in "$@"; do
  export JAVA_HOME="$home"
  echo "Trying the Java in $home."
  each_library >/dev/null 2>errors
  if grep -qi warning errors; then
    exit 1
  fi
done
echo "The package works."
