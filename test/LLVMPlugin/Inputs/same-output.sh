#!/usr/bin/env bash
# Builds a program with clang alone and with the plugin, runs both, and fails if
# their output differs. Prints the plugin's remarks, then that output.
# usage: same-output.sh PLUGIN OUTPUT CLANG_ARGS... [-- PROGRAM_ARGS...]
#
# With EVERY_LOOP set, each loop goes to MLIR and back, with or without a scan.
set -euo pipefail
export JOINIR_STRICT=1
plugin=$1 output=$2 flags=(-w)
shift 2
while (($#)) && [[ $1 != -- ]]; do
  flags+=("$1")
  shift
done

clang "${flags[@]}" -o "$output.plain" -lstdc++ -lm
if [[ ${EVERY_LOOP:-} ]]; then
  clang "${flags[@]}" -c -emit-llvm -fno-vectorize -o - |
    opt "-load-pass-plugin=$plugin" '-passes=joinir<every-loop>' -verify-each -pass-remarks-missed=joinir 2>"$output.log" |
    clang -w -O1 -x ir - -o "$output" -lstdc++ -lm
  if grep not-raised "$output.log"; then exit 1; fi
else
  clang "${flags[@]}" "-fpass-plugin=$plugin" -Rpass=joinir -fno-caret-diagnostics \
    -fverify-intermediate-code -o "$output" -lstdc++ -lm 2>&1
fi
"$output.plain" "${@:2}" >"$output.txt"
"$output" "${@:2}" | diff "$output.txt" -
cat "$output.txt"
