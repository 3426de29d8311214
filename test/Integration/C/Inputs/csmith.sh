#!/usr/bin/env bash
# Takes csmith's programs through the C route at -O1 and -O2, skipping those that
# run for long.
# usage: csmith.sh FOLDER FIRST_SEED LAST_SEED
set -euo pipefail
here=$(cd "$(dirname "$0")" && pwd) count=0
mkdir -p "$1"
cd "$1"
for seed in $(seq "$2" "$3"); do
  csmith --seed "$seed" --max-funcs 5 >program.c
  clang -w -O1 -I/usr/include/csmith program.c -o program
  (ulimit -t 1 && ./program) >/dev/null 2>&1 || continue
  for level in -O1 -O2; do
    if ! "$here/same-behavior.sh" program.c ./program "$level -I/usr/include/csmith" ||
      grep -qE 'llvm\.(br|cond_br|switch) ' program.raised.mlir; then
      echo "seed $seed fails at $level"
      exit 1
    fi
  done
  count=$((count + 1))
done
echo "$count programs agree"
