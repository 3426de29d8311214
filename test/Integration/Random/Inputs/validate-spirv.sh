#!/bin/bash
# usage: validate-spirv.sh FOLDER < KERNELS
# Takes each gpu.module to a SPIR-V binary in FOLDER, for a Vulkan device without
# 64-bit integers, and prints how many of them spirv-val accepts.
set -euo pipefail
rm -rf "$1"
mkdir -p "$1"
target='ver=v1.3 caps=Shader,GroupNonUniformShuffle exts=SPV_KHR_storage_buffer_storage_class'
mlir-opt --spirv-attach-target="$target" --convert-gpu-to-spirv --spirv-lower-abi-attrs --spirv-update-vce |
  sed -n '/^  spirv.module/,/^  }/p' | sed '$!s|^  }$|&\n// -----|' |
  mlir-translate --no-implicit-module --split-input-file --serialize-spirv \
    --spirv-save-validation-files-with-prefix="$1/kernel" -o /dev/null
valid=0
for binary in "$1"/kernel*; do
  spirv-val --target-env vulkan1.1 "$binary" && valid=$((valid + 1))
done
echo "$valid valid"
