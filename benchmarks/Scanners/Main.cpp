//===- Main.cpp - Generated scanners beside clang and GCC -----------------===//

#include "Contest.h"

#include "llvm/Support/Process.h"

#include <benchmark/benchmark.h>

int main(int argc, char **argv) {
  benchmark::Initialize(&argc, argv);
  if (benchmark::ReportUnrecognizedArguments(argc, argv))
    return 2;
  std::string path =
      JOINIR_TOOLS_PATH ":" + llvm::sys::Process::GetEnv("PATH").value_or("");
  setenv("PATH", path.c_str(), /*replace=*/1);

  std::string data =
      llvm::sys::Process::GetEnv("JOINIR_BENCH_DATA").value_or(".");
  scanners::addPrograms(data);
  scanners::addKernels(data);
  benchmark::RunSpecifiedBenchmarks();
  return scanners::printSummary() ? 0 : 1;
}
