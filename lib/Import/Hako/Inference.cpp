//===- Inference.cpp - Infer kinds across a whole program -----------------===//

#include "Inference.h"

#include "llvm/Support/SaveAndRestore.h"

using namespace mlir;
using namespace mlir::hako;

/// Any further patterns of arguments share one more version.
static constexpr unsigned maxVersions = 8;
/// Above this, a callee waits in the queue so that the stack stays small.
static constexpr unsigned maxActiveHeight = 4000;

Inference::Inference(const Program &program, bool isPrecise)
    : program(program), isPrecise(isPrecise), boxes(program.boxes.size()) {
  for (const Box &box : program.boxes) {
    boxes[box.number].fields.resize(box.fields.size(),
                                    {box.isStatic ? Kinds::Null : Kinds(), {}});
    if (box.isStatic)
      getInstances(box).kinds = Kinds::instanceOf(box);
  }
  if (program.usesArguments)
    elements.kinds = Kinds::String;
}

void Inference::openWorld() {
  write(elements, Kinds::Any);
  write(mapValues, Kinds::Any);
  for (const Box &box : program.boxes) {
    write(getInstances(box), Kinds::instanceOf(box));
    for (Cell &field : boxes[box.number].fields)
      write(field, Kinds::Any);
  }
}

void Inference::enqueue(Version &version) {
  if (!std::exchange(version.isQueued, true))
    queue.push_back(&version);
}

Kinds Inference::read(Cell &cell, Version &reader) {
  cell.readers.insert(&reader);
  return cell.kinds;
}

void Inference::write(Cell &cell, Kinds kinds) {
  kinds = cell.kinds.widen(kinds);
  if (std::exchange(cell.kinds, kinds) != kinds)
    for (Version *reader : cell.readers)
      enqueue(*reader);
}

void Inference::analyze(Version &version) {
  llvm::SaveAndRestore deeper(activeHeight,
                              activeHeight + version.function.body->height);
  analyzeBody(*this, version, nullptr);
}

/// Arguments of one family get a version to themselves; mixtures share one.
static uint64_t classify(Kinds kinds) {
  if (kinds.is(Kinds::Short))
    return Kinds::Short;
  for (Kinds::Bits family : families)
    if (kinds.is(family))
      return family | uint64_t(kinds.getBox().value_or(~0u)) << 32;
  return Kinds::Any;
}

Version &Inference::getVersion(const Function &function,
                               ArrayRef<Kinds> arguments) {
  std::map<Pattern, Version *> &known = byPattern[&function];
  Pattern pattern = llvm::map_to_vector(arguments, classify);
  if (known.size() >= maxVersions && !known.count(pattern))
    pattern.clear();

  Version *&slot = known[pattern];
  if (!slot) {
    Version &version = versions.emplace_back(function, arguments);
    slot = &version;
    // With the result at hand, a caller is not analysed again for each call.
    if (activeHeight < maxActiveHeight)
      analyze(version);
    else
      enqueue(version);
    return version;
  }
  for (auto [parameter, argument] :
       llvm::zip_equal(slot->parameters, arguments)) {
    if ((parameter | argument) != parameter)
      enqueue(*slot);
    parameter = parameter.widen(argument);
  }
  return *slot;
}

Version &Inference::solve(const Function &function, ArrayRef<Kinds> arguments) {
  Version &root = getVersion(function, arguments);
  for (; !queue.empty(); queue.pop_front()) {
    queue.front()->isQueued = false;
    analyze(*queue.front());
  }
  return root;
}

Facts Inference::getFacts(Version &version) {
  Facts facts;
  facts.forms.resize(version.function.variables.size());
  analyzeBody(*this, version, &facts);
  assert(queue.empty() && "the solution is not stable");
  return facts;
}
