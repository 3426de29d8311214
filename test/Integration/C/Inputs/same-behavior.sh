#!/usr/bin/env bash
# Builds a C program with clang alone and through JoinIR, runs both, and fails
# if their output differs. Leaves OUTPUT.raised.mlir, and the output in OUTPUT.txt.
# usage: same-behavior.sh FILE.c OUTPUT "CLANG_FLAGS" [PROGRAM_ARGS...]
set -euo pipefail
source=$1 output=$2
read -ra flags <<<"$3"

clang -w "${flags[@]}" -S -emit-llvm "$source" -o "$output.ll"
clang -w "$output.ll" -lm -o "$output.expected"
mlir-translate --import-llvm --mlir-print-debuginfo "$output.ll" |
  joinir-opt --joinir-raise --mlir-print-debuginfo -o "$output.raised.mlir"
joinir-opt "$output.raised.mlir" --joinir-to-llvm=cpu=native --mlir-print-debuginfo |
  mlir-translate --mlir-to-llvmir | clang -w -O2 -x ir - -lm -o "$output"

"$output.expected" "${@:4}" >"$output.txt"
"$output" "${@:4}" | diff "$output.txt" -
