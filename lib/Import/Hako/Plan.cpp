//===- Plan.cpp - The functions that a module will have -------------------===//

#include "Plan.h"

#include "joinir/Support/Graphs.h"

using namespace mlir;
using namespace mlir::hako;

template <>
struct llvm::GraphTraits<PlannedFunction *>
    : mlir::joinir::EdgeListTraits<PlannedFunction, &PlannedFunction::callees> {
};

static Layout layOut(Inference &inference, const Box &box) {
  Layout layout = {{}, unsigned(box.fields.size())};
  for (unsigned field = 0; field < box.fields.size(); ++field) {
    Kinds kinds = inference.getField(box, field).kinds,
          rest = kinds.without(Kinds::Null);
    if (kinds.mayBe(Kinds::Null) &&
        (rest.is(Kinds::Int) || rest.is(Kinds::String)))
      layout.fields.push_back({rest, layout.size++});
    else
      layout.fields.push_back({kinds, std::nullopt});
  }
  return layout;
}

Plan::Plan(Inference &inference, ArrayRef<Version *> roots,
           llvm::StringMap<unsigned> &uses) {
  auto add = [&](Version *version) {
    PlannedFunction *&planned = byVersion[version];
    if (planned)
      return planned;
    const Function &source = version->function;
    std::string name =
        (source.box ? source.box->name + "." + source.name : Twine(source.name))
            .str();
    if (unsigned count = ++uses[name]; count > 1)
      name += "." + std::to_string(count);
    return planned = &functions.emplace_back(
               PlannedFunction{*version, inference.getFacts(*version), name});
  };
  llvm::for_each(roots, add);
  for (size_t index = 0; index < functions.size(); ++index)
    for (Version *callee : functions[index].facts.callees)
      functions[index].callees.push_back(add(callee));
  if (!functions.empty())
    summarizeCalls();
  for (const Box &box : inference.program.boxes)
    layouts.push_back(layOut(inference, box));
}

void Plan::summarizeCalls() {
  PlannedFunction everything = {functions.front().version, Facts()};
  for (PlannedFunction &function : functions)
    everything.callees.push_back(&function);
  unsigned number = 0;
  for (auto component = llvm::scc_begin(&everything); !component.isAtEnd();
       ++component, ++number) {
    for (PlannedFunction *function : *component) {
      function->component = number;
      function->takesDepth =
          component.hasCycle() ||
          llvm::any_of(function->callees, [](PlannedFunction *callee) {
            return callee->takesDepth;
          });
    }
  }
}
