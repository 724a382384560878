#!/bin/sh
# Holds the workbench's page to Prettier, ESLint and TypeScript. With --write, it formats the files first. Needs Node.js 20.
set -eu
cd "$(dirname "$0")/../../.."
tools=src/build/web
page=src/main/resources/lamina/workbench/page

if [ ! -f "$tools/node_modules/.package-lock.json" ] || [ -n "$(find "$tools/package-lock.json" -newer "$tools/node_modules/.package-lock.json")" ]; then
  (cd "$tools" && npm ci --ignore-scripts --no-audit --no-fund)
fi
PATH=$PWD/$tools/node_modules/.bin:$PATH
prettier --config "$tools/package.json" --log-level warn "${1:---check}" "$page/*.{js,css,html}" "$tools/*.{js,ts}" "$tools/tsconfig.json"
eslint --config "$tools/eslint.config.js" --max-warnings 0 "$page"
tsc --project "$tools"
echo "The page's code is clean."
