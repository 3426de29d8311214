//===- Machine.cpp - Run one call and see what it did ---------------------===//
#include "Machine.h"
#include "joinir/Launcher/Launcher.h"
#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/xxhash.h"

using namespace mlir;
using namespace mlir::joinir;
using namespace mlir::joinir::fuzz;

namespace {
/// The state of the call that is running.
struct Machine {
  std::array<GuardedBuffer, arenaCount> arenas{GuardedBuffer(arenaSize),
                                               GuardedBuffer(arenaSize),
                                               GuardedBuffer(arenaSize)};
  /// The same memory, as the interpreter sees it.
  std::array<std::shared_ptr<Buffer>, arenaCount> buffers;
  View poked{}, state{};
  int64_t elementSize = 1;
  Observation seen;

  void start(const RandomProgram &program, const Input &input) {
    for (auto [arena, bytes] : llvm::zip(arenas, input.arenas))
      llvm::copy(bytes, arena.data());
    poked = input.a;
    state = input.state;
    elementSize = program.elementSize;
    seen = {};
  }

  Observation finish(int64_t result) {
    seen.result = result;
    for (const GuardedBuffer &arena : arenas)
      seen.memoryHash =
          3 * seen.memoryHash + llvm::xxh3_64bits({arena.data(), arena.size()});
    return seen;
  }

  bool hasPoison() const {
    return llvm::any_of(buffers, std::mem_fn(&Buffer::hasPoison));
  }

  uint8_t *getOrigin(const View &view) const {
    return arenas[view.arena].data() + view.origin;
  }
};
} // namespace

static Machine machine;

static void trace(int64_t value) {
  ++machine.seen.callCount;
  machine.seen.callHash =
      machine.seen.callHash * 1000003 + value +
      llvm::xxh3_64bits({machine.getOrigin(machine.state), stateSize});
}

static void bump(int64_t field) {
  ++machine.getOrigin(machine.state)[getFieldOffset(field)];
}

static void poke(int64_t index, int64_t byte) {
  const View &view = machine.poked;
  if (index >= 0 && index < view.size)
    machine.getOrigin(
        view)[(view.offset + index * view.stride) * machine.elementSize] = byte;
}

std::string Observation::str() const {
  return llvm::formatv("result {0}, {1} call(s) with hash {2:x}, memory {3:x}",
                       result, callCount, callHash, memoryHash);
}

SymbolMap fuzz::getMachineSymbols() {
  return {{"trace", reinterpret_cast<void *>(trace)},
          {"bump", reinterpret_cast<void *>(bump)},
          {"poke", reinterpret_cast<void *>(poke)}};
}

void fuzz::addMachineFunctions(Semantics &semantics) {
  auto call = [](Operation *op,
                 ArrayRef<RuntimeValue> arguments) -> FailureOr<RuntimeValues> {
    if (llvm::any_of(arguments, std::mem_fn(&RuntimeValue::isPoison)) ||
        machine.hasPoison())
      return op->emitOpError("passes poison");
    StringRef callee = cast<func::CallOp>(op).getCallee();
    if (callee == "trace")
      trace(arguments[0].getIndex());
    else if (callee == "bump")
      bump(arguments[0].getIndex());
    else
      poke(arguments[0].getIndex(), arguments[1].getIndex());
    return RuntimeValues();
  };
  semantics.addFunction("trace", call);
  semantics.addFunction("bump", call);
  semantics.addFunction("poke", call);
  addHazardSemantics(semantics);
}

FailureOr<Observation> fuzz::interpret(Interpreter &interpreter,
                                       ModuleOp module,
                                       const RandomProgram &program,
                                       const Input &input, uint64_t steps) {
  machine.start(program, input);
  for (auto [buffer, arena] : llvm::zip(machine.buffers, machine.arenas))
    buffer = Buffer::borrow(arena.data(), arenaSize);
  auto toMemRef = [&](const View &view) {
    return MemRef{machine.buffers[view.arena],
                  view.origin,
                  view.offset,
                  {view.size},
                  {view.stride}};
  };
  auto function = module.lookupSymbol<FunctionOpInterface>(program.getName());
  interpreter.setStepLimit(steps);
  FailureOr<RuntimeValues> results = interpreter.call(
      function,
      {toMemRef(input.a), toMemRef(input.b), RuntimeValue::index(input.x),
       RuntimeValue::index(input.y), RuntimeValue::index(input.z),
       toMemRef(input.state), toMemRef(input.table)});
  if (failed(results))
    return failure();
  if (results->front().isPoison() || machine.hasPoison())
    return function.emitOpError("returns or stores poison");
  return machine.finish(results->front().getIndex());
}

Observation fuzz::runCompiled(const JitModule &jit,
                              const RandomProgram &program,
                              const Input &input) {
  machine.start(program, input);
  auto expand = [](const View &view) {
    void *origin = machine.getOrigin(view);
    return std::tuple(origin, origin, view.offset, view.size, view.stride);
  };
  auto call = [&](auto... arguments) {
    return jit.lookup<int64_t(decltype(arguments)...)>(program.getName())(
        arguments...);
  };
  return machine.finish(std::apply(
      call, std::tuple_cat(expand(input.a), expand(input.b),
                           std::tuple(input.x, input.y, input.z),
                           expand(input.state), expand(input.table))));
}
