#!/usr/bin/env bash
# Takes a C file through import, raising and lowering, and prints LLVM IR.
# usage: compile.sh FILE.c CPU [CLANG_FLAGS...]
set -euo pipefail
clang -O1 "${@:3}" -S -emit-llvm "$1" -o - | mlir-translate --import-llvm |
  joinir-opt --joinir-raise "--joinir-to-llvm=cpu=$2" | mlir-translate --mlir-to-llvmir
