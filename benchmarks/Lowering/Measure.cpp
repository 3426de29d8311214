//===- Measure.cpp - The cost of a pipeline -------------------------------===//

#include "Measure.h"

#include "joinir/Execution/Compile.h"
#include "mlir/InitAllPasses.h"
#include "mlir/Parser/Parser.h"
#include "mlir/Pass/PassRegistry.h"

#include <ctime>
#include <malloc.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

using namespace mlir;
using namespace lowering;

static MLIRContext &getContext() {
  static MLIRContext *context = [] {
    registerAllPasses();
    joinir::registerPasses();
    DialectRegistry registry;
    joinir::registerForExecution(registry);
    auto *made = new MLIRContext(registry, MLIRContext::Threading::DISABLED);
    made->loadAllAvailableDialects();
    return made;
  }();
  return *context;
}

static void require(bool succeeded, const Twine &what) {
  if (!succeeded)
    llvm::reportFatalUsageError("cannot " + what);
}

double lowering::runPipeline(ModuleOp module, StringRef pipeline) {
  PassManager pm(&getContext(), ModuleOp::getOperationName());
  pm.enableVerifier(false);
  require(succeeded(parsePassPipeline(pipeline, pm)), "parse " + pipeline);
  std::clock_t start = std::clock();
  require(succeeded(pm.run(module)), "run " + pipeline);
  return double(std::clock() - start) / CLOCKS_PER_SEC;
}

OwningOpRef<ModuleOp> lowering::prepare(const Job &job) {
  OwningOpRef<ModuleOp> module =
      parseSourceString<ModuleOp>(job.makeText(job.size), &getContext());
  require(bool(module), "parse a program");
  runPipeline(*module, job.preparation);
  return module;
}

static double getPeakMegabytes() {
  rusage usage{};
  getrusage(RUSAGE_SELF, &usage);
  return double(usage.ru_maxrss) / 1024;
}

std::optional<Cost> lowering::measure(const Job &job) {
  getContext();
  // The child must not find room in memory that this process has freed.
  malloc_trim(0);
  static void *shared = mmap(nullptr, sizeof(Cost), PROT_READ | PROT_WRITE,
                             MAP_SHARED | MAP_ANONYMOUS, -1, 0);
  require(shared != MAP_FAILED, "map memory");
  auto *cost = static_cast<Cost *>(shared);
  pid_t child = fork();
  if (child == 0) {
    // Code is paged in on first use, which is no cost of the larger input.
    Job small = job;
    small.size = 5;
    runPipeline(*prepare(small), job.pipeline);
    double before = getPeakMegabytes();
    double first = runPipeline(*prepare(job), job.pipeline);
    cost->megabytes = getPeakMegabytes() - before;
    // The first run also pays for copying the parent's pages.
    cost->seconds = std::min(first, runPipeline(*prepare(job), job.pipeline));
    _exit(0);
  }
  int status = 0;
  if (child < 0 || waitpid(child, &status, 0) != child || status != 0)
    return std::nullopt;
  return *cost;
}
