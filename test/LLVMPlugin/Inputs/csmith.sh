#!/usr/bin/env bash
# Builds csmith's programs with the plugin, and again with every loop sent to
# MLIR and back. Skips those that run for long.
# usage: csmith.sh PLUGIN FOLDER FIRST_SEED LAST_SEED
set -euo pipefail
same=("$(cd "$(dirname "$0")" && pwd)/same-output.sh" "$1" ./program program.c -I/usr/include/csmith) count=0
mkdir -p "$2"
cd "$2"
for seed in $(seq "$3" "$4"); do
  csmith --seed "$seed" --max-funcs 5 >program.c
  clang -w -I/usr/include/csmith program.c -o program
  (ulimit -t 1 && ./program) >/dev/null 2>&1 || continue
  if ! { "${same[@]}" -O2 && EVERY_LOOP=1 "${same[@]}" -O1 -g -fno-unroll-loops; } >/dev/null; then
    echo "seed $seed fails"
    exit 1
  fi
  count=$((count + 1))
done
echo "$count programs agree"
