//===- Routes.cpp - The ways from a program to its outcome ----------------===//
#include "Routes.h"
#include "Random.h"
#include "mlir/Support/LLVM.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/TargetParser/Host.h"

using namespace mlir;
using namespace mlir::joinir::fuzz;

std::string Route::describe() const {
  return name + ": '" + pipeline + "', then " +
         (llvmLevel
              ? "LLVM -O" + std::to_string(*llvmLevel) + " for " + describeCpu()
              : "the interpreter");
}

std::vector<std::string> Route::getPasses() const {
  std::vector<std::string> passes;
  for (StringRef pass : llvm::split(pipeline, ','))
    passes.push_back(pass.str());
  return passes;
}

bool Route::hasUpstreamPass() const {
  return llvm::any_of(getPasses(),
                      [](StringRef pass) { return !pass.contains("joinir"); });
}

/// The CPUs for which there is distinct vector code, and which this one can
/// run.
static std::vector<std::string> getCpus() {
  std::vector<std::string> cpus = {"", "native"};
  if (llvm::sys::getHostCPUFeatures().lookup("avx2"))
    cpus.insert(cpus.end(), {"x86-64-v2", "x86-64-v3", "x86-64-v3"});
  return cpus;
}

/// Our passes and upstream's, in any order.
static std::string chooseOrder(Random &random) {
  static const std::vector<std::string> passes = {"joinir-infer-carriers",
                                                  "joinir-infer-carriers",
                                                  "joinir-inline-helpers",
                                                  "joinir-remove-scopes",
                                                  "joinir-canonicalize-loops",
                                                  "joinir-canonicalize-loops",
                                                  "joinir-promote-carriers",
                                                  "joinir-promote-carriers",
                                                  "joinir-form-scans",
                                                  "joinir-form-scans",
                                                  "joinir-raise",
                                                  "convert-joinir-to-scf",
                                                  "convert-joinir-to-cf",
                                                  "canonicalize",
                                                  "canonicalize",
                                                  "cse",
                                                  "sccp",
                                                  "inline",
                                                  "loop-invariant-code-motion",
                                                  "int-range-optimizations",
                                                  "remove-dead-values"};
  std::vector<std::string> order;
  for (int64_t count = random.between(2, 6); count > 0; --count) {
    const std::string &pass = random.pick(passes);
    // On branches, upstream's pass gives another result each time, and some of
    // them are wrong.
    if (pass == "int-range-optimizations" &&
        llvm::is_contained(order, "convert-joinir-to-cf"))
      continue;
    // Upstream's pass crashes on a private function that nothing calls.
    if (pass == "remove-dead-values")
      order.emplace_back("symbol-dce");
    order.push_back(pass);
    // A plan must stay right whichever passes come after it.
    if (pass == "joinir-form-scans" && random.percent(50))
      order.emplace_back("joinir-plan-scans");
  }
  return llvm::join(order, ",");
}

std::vector<Route> mlir::joinir::fuzz::chooseRoutes(uint64_t batch) {
  Random random(batch);
  static const std::vector<std::string> cpus = getCpus();
  auto compiled = [&](StringRef name, const std::string &before,
                      StringRef options, int percentOptimized) -> Route {
    std::string cpu = random.pick(cpus);
    return {name.str(),
            before + "joinir-to-llvm{" + options.str() +
                (cpu.empty() ? "" : " cpu=" + cpu) + "}",
            random.percent(percentOptimized) ? 2 : 0, cpu};
  };

  // LLVM's optimiser costs more than all the rest, so it runs only now and
  // then: it shows where we promise more than holds.
  std::vector<Route> routes = {
      compiled("cf", "", "via=cf optimize=false", 0),
      compiled("scf", "", "via=scf optimize=false", 0),
      compiled("cf-optimized", "", "via=cf", 12),
      compiled("scf-optimized", "", "via=scf", 4),
      {"to-scf", "joinir-to-scf"},
      {"to-scf-folded", "joinir-to-scf,canonicalize,cse"},
      {"order", chooseOrder(random)},
      {"raise", "convert-joinir-to-cf,joinir-raise"},
      {"raise-scf",
       "convert-joinir-to-cf,canonicalize,joinir-raise,joinir-to-scf"},
      {"scans",
       "joinir-inline-helpers,joinir-infer-carriers,joinir-form-scans"}};
  for (Route route :
       {compiled(
            "raise-llvm",
            "joinir-to-llvm{optimize=false},canonicalize,cse,joinir-raise,",
            "via=cf", 12),
        compiled("order-optimized", chooseOrder(random) + ",", "via=cf", 0)}) {
    route.isDue = random.percent(25);
    routes.push_back(route);
  }
  return routes;
}
