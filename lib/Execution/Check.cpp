//===- Check.cpp - Hold every route to the interpreter --------------------===//
// Each route runs in a child process, so that a crash, an `exit` or a change to
// memory on one route cannot reach the next.
//===----------------------------------------------------------------------===//

#include "joinir/Execution/Isolation.h"
#include "joinir/Execution/Program.h"
#include "joinir/Interpreter/Memory.h"
#include "joinir/Launcher/Launcher.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FormatVariadic.h"

#include <cstdio>

using namespace mlir;
using namespace mlir::joinir;

/// A child's report is this if its engine failed. Otherwise it has two lines
/// for each piece of memory: a name, and the bytes in hex with `??` for poison.
static constexpr StringLiteral engineFailed = "failed";

using Engine = function_ref<FailureOr<int>(Program::GlobalVisitor)>;

static void reportMemory(const Twine &name, const Buffer &memory,
                         raw_ostream &report) {
  report.write_escaped(name.str()) << "\n";
  for (auto [address, byte] : llvm::enumerate(memory.getBytes())) {
    if (memory.isPoison(static_cast<int64_t>(address)))
      report << "??";
    else
      report << llvm::hexdigit(byte >> 4) << llvm::hexdigit(byte & 15);
  }
  report << "\n";
}

static ChildResult observe(Engine engine) {
  return runInChild([&](raw_ostream &report) {
    FailureOr<int> status = engine([&](StringRef name, const Buffer &memory) {
      reportMemory("@" + name, memory, report);
    });
    if (failed(status)) {
      report << engineFailed;
      return 1;
    }
    if (const GuardedBuffer *input = getInput())
      reportMemory("the input", *Buffer::borrow(input->data(), input->size()),
                   report);
    return *status;
  });
}

static std::string findOutputDifference(StringRef expected, StringRef actual) {
  auto quote = [](StringRef line) -> std::string {
    return line.empty() ? "nothing" : "'" + line.rtrim('\n').str() + "'";
  };
  auto takeLine = [](StringRef &text) {
    StringRef line =
        text.take_front(std::min(text.find('\n'), text.size()) + 1);
    text = text.drop_front(line.size());
    return line;
  };
  for (size_t number = 1; !expected.empty() || !actual.empty(); ++number) {
    StringRef wanted = takeLine(expected);
    StringRef got = takeLine(actual);
    if (wanted != got)
      return llvm::formatv("line {0} of its output and results is {1}, not {2}",
                           number, quote(got), quote(wanted));
  }
  return "";
}

static std::string findMemoryDifference(StringRef expected, StringRef actual) {
  SmallVector<StringRef> wanted(llvm::split(expected, '\n'));
  SmallVector<StringRef> got(llvm::split(actual, '\n'));
  if (wanted.size() != got.size())
    return "only one of the two returned from the entry";
  for (size_t line = 1; line < wanted.size(); line += 2) {
    for (size_t digit = 0; digit < wanted[line].size(); digit += 2) {
      StringRef wantedByte = wanted[line].substr(digit, 2);
      StringRef gotByte = got[line].substr(digit, 2);
      if (wantedByte != "??" && wantedByte != gotByte)
        return llvm::formatv("it leaves 0x{0} in byte {1} of {2}, not 0x{3}",
                             gotByte, digit / 2, wanted[line - 1], wantedByte);
    }
  }
  return "";
}

/// How `actual` differs from `expected`, or nothing.
static std::string findDifference(const ChildResult &expected,
                                  const ChildResult &actual) {
  if (actual.report == engineFailed)
    return "it could not be compiled";
  if (actual.signal != expected.signal || actual.status != expected.status)
    return "it " + actual.describeEnd() + ", where the interpreter " +
           expected.describeEnd();
  std::string difference = findOutputDifference(expected.output, actual.output);
  return difference.empty()
             ? findMemoryDifference(expected.report, actual.report)
             : difference;
}

static SmallVector<CompileOptions> getRoutes(const CompileOptions &options) {
  unsigned level = options.optLevel ? options.optLevel : 2;
  SmallVector<CompileOptions> routes = {{0, Via::CF, options.cpu},
                                        {0, Via::SCF, options.cpu},
                                        {level, Via::CF, options.cpu},
                                        {level, Via::SCF, options.cpu}};
  // An executable gets other vector code by default.
  if (options.cpu == "native")
    routes.push_back({level, Via::CF, ""});
  return routes;
}

/// The options that repeat a route.
static std::string describe(const CompileOptions &route) {
  return llvm::formatv("--via={0} -O{1} --cpu={2}",
                       route.via == Via::CF ? "cf" : "scf", route.optLevel,
                       route.cpu.empty() ? "generic" : route.cpu);
}

FailureOr<int> Program::check(const CompileOptions &options) const {
  // Private memory is compared too, so it must outlive optimisation.
  for (auto global : ModuleOp(module).getOps<memref::GlobalOp>())
    if (!global.getConstant())
      global.setPublic();

  ChildResult expected =
      observe([&](GlobalVisitor visit) { return interpret(visit); });
  std::fwrite(expected.output.data(), 1, expected.output.size(), stdout);
  std::fflush(stdout);
  llvm::errs() << expected.errors;
  Location nowhere = UnknownLoc::get(module->getContext());
  if (expected.signal)
    return emitError(nowhere, "the interpreter ") << expected.describeEnd();
  if (expected.report == engineFailed)
    return failure();

  for (const CompileOptions &route : getRoutes(options)) {
    ChildResult actual = observe([&](GlobalVisitor visit) {
      // Compiled code that takes this much longer is in an endless loop.
      auto limitTime = [&] { limitCpuTime(10 * expected.cpuSeconds + 5); };
      return runCompiled(route, limitTime, visit);
    });
    std::string difference = findDifference(expected, actual);
    if (difference.empty())
      continue;
    llvm::errs() << actual.errors;
    return emitError(nowhere)
           << "the route '" << describe(route)
           << "' disagrees with the interpreter: " << difference;
  }
  return expected.status;
}
