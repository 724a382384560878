#!/bin/sh
# usage: check-windows.sh JAVA    After `mvn package`: runs the zip in Wine, on the Java for Windows whose home is JAVA.
# Its model and its output must be those of this system, byte for byte.
set -eu
root=$(CDPATH='' cd -P "$(dirname "$0")/../.." && pwd)
java=$(CDPATH='' cd -P "$1" && pwd)
scratch=$(mktemp -d)
export WINEPREFIX="$scratch/wine" WINEDEBUG=-all LC_ALL=C.UTF-8
trap 'wineserver -k || true; rm -rf "$scratch"' EXIT
wineboot --init >/dev/null 2>&1
cd "$WINEPREFIX/drive_c"
ln -s "$java" 'my java'
jar -xf "$root"/target/lamina-*.zip
mv lamina-* 'my tools (x86)'
mkdir 'my work'
cd 'my work'

# Wine's "call" loses the exit status, so one script hands over to the other.
printf '@set JAVA_HOME=C:\\my java\r\n@"C:\\my tools (x86)\\bin\\lamina.cmd" %%*\r\n' >windows.cmd
windows() { wine cmd /c windows.cmd "$@"; }
here() { sh '../my tools (x86)/bin/lamina' "$@"; }

here generate tic-tac-toe | sed '1s/class/größe/; s/$/\r/' >more.csv
head -n 200 more.csv >'my endings.csv'
# shellcheck disable=SC2016 # The dollar belongs to the rule.
printf 'rule "Top"\r\nwhen $p : Primitive(name matches "top.*")\r\nthen insert(new Prefer($p.name));\r\nend\r\n' >top.drl
cp "$root/src/test/resources/lamina/table/parquet/zstd.parquet" .
for system in here windows; do
  mkdir $system
  {
    $system learn 'my endings.csv' --target größe --rules top.drl --effort quick --out 'the model.json' </dev/null
    $system update 'the model.json' more.csv --rules top.drl --refit-only --out 'the model.json' </dev/null
    $system predict 'the model.json' - <zstd.parquet
    $system export 'the model.json' --to sql </dev/null
    $system report 'the model.json' --out report.html </dev/null
    $system show absent.json </dev/null || echo "status $?"
  } >$system/output
  mv 'the model.json' report.html $system
done
diff -r here windows

mkfifo printed
windows workbench zstd.parquet --no-browser </dev/null >printed &
address=$(head -n 1 printed)
curl -fsS --noproxy '*' -d '{}' "${address}api/table" | grep -q '"rows":958,'
curl -fsS --noproxy '*' -d '{}' "${address}api/state" | grep -q '"lamina learn zstd.parquet"'
echo "The package works in Wine."
