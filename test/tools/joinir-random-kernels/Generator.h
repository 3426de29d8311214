//===- Generator.h - Random programs of tensor and GPU code -----*- C++ -*-===//
#ifndef JOINIR_RANDOM_KERNELS_GENERATOR_H
#define JOINIR_RANDOM_KERNELS_GENERATOR_H

#include <cstdint>
#include <string>

namespace mlir::joinir::kernels {

enum class Kind : uint8_t {
  /// Tensors, and heap buffers that the program leaves to deallocation.
  Tensors,
  /// Heap buffers, some of which the program frees itself.
  Buffers,
  /// Subgroup ops, also pure ones and inside calls.
  Lanes,
  /// Only the subgroup ops that upstream lowers to both PTX and SPIR-V.
  Portable,
};

inline bool runsOnLanes(Kind kind) {
  return kind == Kind::Lanes || kind == Kind::Portable;
}

/// The elements of each buffer that a kernel takes.
constexpr int64_t kernelBufferSize = 32;

/// A module's contents. They are a `gpu.module` with the kernel
/// `@kernel(%in, %out)` if the kind runs on lanes, and else define
/// `@main(i32, i32) -> i32`. Every program is defined, and ends, on all inputs.
std::string generate(uint64_t seed, Kind kind);

} // namespace mlir::joinir::kernels

#endif // JOINIR_RANDOM_KERNELS_GENERATOR_H
