#!/usr/bin/env bash
# Builds a plain C file in each way that is compared, as FOLDER/WAY.so, and
# prints what each costs. JOINIR_BENCH_CPU names a CPU other than this one.
# usage: build.sh FILE.c FOLDER WAY...
set -euo pipefail
source=$1 folder=$2 cpu=${JOINIR_BENCH_CPU:-native}
flags=(-O3 "-march=$cpu" -fPIC -w -c -o "$folder/object.o")
finish() { mlir-translate --mlir-to-llvmir | clang "${flags[@]}" -x ir -; }

for way in "${@:3}"; do
  if [[ $way == memref ]]; then
    "$(dirname "$0")/../../test/tools/c_to_joinir.py" "$source" >"$folder/program.mlir"
  fi
  start=$(date +%s%N)
  case $way in
  clang | gcc) "$way" "${flags[@]}" "$source" ;;
  conda-gcc)
    compiler=$(command -v "$(uname -m)-conda-linux-gnu-gcc") || continue
    "$compiler" "${flags[@]}" "$source"
    ;;
  memref) joinir-opt "$folder/program.mlir" "--joinir-to-llvm=cpu=$cpu" | finish ;;
  plugin) clang "${flags[@]}" "-fpass-plugin=$(dirname "$(command -v joinir-opt)")/../lib/JoinIRLLVMPlugin.so" "$source" ;;
  esac
  milliseconds=$((($(date +%s%N) - start) / 1000000))
  printf '%-14s %-10s %6d bytes of code %6d ms\n' "$(basename "$source")" "$way" \
    "$(llvm-size "$folder/object.o" | awk 'NR == 2 { print $1 }')" "$milliseconds"
  clang -shared "$folder/object.o" -o "$folder/$way.so"
done
