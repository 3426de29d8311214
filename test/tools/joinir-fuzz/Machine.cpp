//===- Machine.cpp - Run one call and see what it did ---------------------===//
#include "Machine.h"
#include "joinir/Launcher/Launcher.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/xxhash.h"

using namespace mlir;
using namespace mlir::joinir;
using namespace mlir::joinir::fuzz;

namespace {
/// The state of the call that is running.
struct Machine {
  std::array<GuardedBuffer, 2> arenas{GuardedBuffer(arenaSize),
                                      GuardedBuffer(arenaSize)};
  View poked{};
  int64_t elementSize = 1;
  Observation seen;

  void start(const RandomProgram &program, const Input &input) {
    for (auto [arena, bytes] : llvm::zip(arenas, input.arenas))
      llvm::copy(bytes, arena.data());
    poked = input.a;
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

  uint8_t *getOrigin(const View &view) const {
    return arenas[view.arena].data() + view.origin;
  }
};
} // namespace

static Machine machine;

static void trace(int64_t value) {
  ++machine.seen.callCount;
  machine.seen.callHash = machine.seen.callHash * 1000003 + value;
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
          {"poke", reinterpret_cast<void *>(poke)}};
}

void fuzz::addMachineFunctions(Semantics &semantics) {
  auto call = [](Operation *op,
                 ArrayRef<RuntimeValue> arguments) -> FailureOr<RuntimeValues> {
    if (llvm::any_of(arguments, std::mem_fn(&RuntimeValue::isPoison)))
      return op->emitOpError("passes poison");
    if (arguments.size() == 1)
      trace(arguments[0].getIndex());
    else
      poke(arguments[0].getIndex(), arguments[1].getIndex());
    return RuntimeValues();
  };
  semantics.addFunction("trace", call);
  semantics.addFunction("poke", call);
}

FailureOr<Observation> fuzz::interpret(Interpreter &interpreter,
                                       ModuleOp module,
                                       const RandomProgram &program,
                                       const Input &input, uint64_t steps) {
  machine.start(program, input);
  std::array buffers = {Buffer::borrow(machine.arenas[0].data(), arenaSize),
                        Buffer::borrow(machine.arenas[1].data(), arenaSize)};
  auto toMemRef = [&](const View &view) {
    return MemRef{buffers[view.arena],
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
       RuntimeValue::index(input.y), RuntimeValue::index(input.z)});
  if (failed(results))
    return failure();
  if (results->front().isPoison() || buffers[0]->hasPoison() ||
      buffers[1]->hasPoison())
    return function.emitOpError("returns or stores poison");
  return machine.finish(results->front().getIndex());
}

Observation fuzz::runCompiled(const JitModule &jit,
                              const RandomProgram &program,
                              const Input &input) {
  using I = int64_t;
  auto *function =
      jit.lookup<I(void *, void *, I, I, I, void *, void *, I, I, I, I, I, I)>(
          program.getName());
  machine.start(program, input);
  const View &a = input.a;
  const View &b = input.b;
  return machine.finish(
      function(machine.getOrigin(a), machine.getOrigin(a), a.offset, a.size,
               a.stride, machine.getOrigin(b), machine.getOrigin(b), b.offset,
               b.size, b.stride, input.x, input.y, input.z));
}
