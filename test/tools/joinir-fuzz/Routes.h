//===- Routes.h - The ways from a program to its outcome --------*- C++ -*-===//
#ifndef JOINIR_FUZZ_ROUTES_H
#define JOINIR_FUZZ_ROUTES_H

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

namespace mlir::joinir::fuzz {

struct Route {
  std::string name;
  /// Passes on a module, as `--pass-pipeline` takes them.
  std::string pipeline;
  /// LLVM's level if the result is compiled, and none if it is interpreted.
  std::optional<unsigned> llvmLevel = std::nullopt;
  std::string cpu = {};
  /// A costly route is taken by some batches only, unless it is asked for.
  bool isDue = true;

  std::vector<std::string> getPasses() const;
  bool hasUpstreamPass() const;
  std::string describe() const;
  std::string describeCpu() const { return cpu.empty() ? "any CPU" : cpu; }
};

/// Programs whose seeds have the same quotient by this share their routes, and
/// go down them in one module: most of a small module's cost is fixed.
constexpr uint64_t batchSize = 16;

/// Every route, with pass orders, CPUs and LLVM levels chosen for `batch`.
std::vector<Route> chooseRoutes(uint64_t batch);

/// Registers `test-inject-fault`, a pass that miscompiles on purpose.
void registerFaultPass();

} // namespace mlir::joinir::fuzz

#endif // JOINIR_FUZZ_ROUTES_H
