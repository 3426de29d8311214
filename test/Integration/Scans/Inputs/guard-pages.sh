#!/usr/bin/env bash
# Runs the kernels of a C file through guard-pages.c: on memrefs or on raw
# pointers, vectorised for a CPU, beside what clang -O0 makes of them.
# usage: guard-pages.sh KERNELS.c FOLDER memrefs|-O1|-O2|PLUGIN.so CPU [TRIPLE EMULATOR]
set -euo pipefail
source=$1 folder=$2 route=$3 cpu=$4 triple=${5:-$(clang -dumpmachine)}
here=$(dirname "$0")
cc=(clang "--target=$triple" -w)
lower=(joinir-opt "--joinir-to-llvm=cpu=$cpu triple=$triple")
mkdir -p "$folder"

if [[ $route == memrefs ]]; then
  cc+=(-DMEMREFS)
  "$here/../../../tools/c_to_joinir.py" "$source" -w >"$folder/plain.mlir"
  joinir-opt "$folder/plain.mlir" --joinir-to-llvm=optimize=false |
    mlir-translate --mlir-to-llvmir | "${cc[@]}" -c -x ir - -o "$folder/scalar.o"
elif [[ $route == *.so ]]; then
  "${cc[@]}" -c "$source" -o "$folder/scalar.o"
else
  "${cc[@]}" "$route" -fno-vectorize -fno-strict-aliasing -S -emit-llvm "$source" -o - |
    mlir-translate --import-llvm | joinir-opt --joinir-raise -o "$folder/plain.mlir"
  # Behind a pointer, runs of these kernels' bytes stay scalar unless they are said to be long.
  short='signedCursor|hexadecimal|switched'
  sed -Ei "/llvm.func .*@($short)\\(/,/^  }/ s/joinir.loop .* attributes \\{/&joinir.expected_trips = 16, /" \
    "$folder/plain.mlir"
  "${cc[@]}" -c "$source" -o "$folder/scalar.o"
fi
if [[ $route == *.so ]]; then
  JOINIR_STRICT=1 "${cc[@]}" -O2 -fno-vectorize -fno-slp-vectorize ${cpu:+"-march=$cpu"} \
    "-fpass-plugin=$route" -S -emit-llvm "$source" -o "$folder/vector.ll"
else
  "${lower[@]}" "$folder/plain.mlir" | mlir-translate --mlir-to-llvmir -o "$folder/vector.ll"
fi
"${cc[@]}" -O2 -c "$folder/vector.ll" -o "$folder/vector.o"

llvm-nm -jgU "$folder/scalar.o" >"$folder/names"
llvm-objcopy --redefine-syms=<(sed 's/.*/& scalar_&/' "$folder/names") "$folder/scalar.o"
"${cc[@]}" -E -P "$source" | grep -oP 'u64 \K\w+(?=\(const u8 \*a)' |
  sed 's/.*/KERNEL(&)/' >"$folder/kernels.inc"
"${cc[@]}" -O2 -static -fuse-ld=lld "-I$folder" "$here/guard-pages.c" \
  "$folder"/{scalar,vector}.o -o "$folder/test"
${6:-} "$folder/test"
# Agreeing proves nothing about a kernel that has stayed scalar.
awk '/^define/ { name = $0; sub(/.*@/, "", name); sub(/\(.*/, "", name); wide = 0 }
     /<[0-9]+ x i1>/ { wide = 1 }
     /^}/ && !wide { scalar = scalar " " name }
     END { print "scalar:" scalar }' "$folder/vector.ll"
