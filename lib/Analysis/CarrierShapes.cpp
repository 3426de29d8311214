//===- CarrierShapes.cpp - The roles and updates of carriers --------------===//
// Each carrier's next value is followed back through branches and arithmetic,
// for a bounded number of ops, so that many carriers cost linear time.
//===----------------------------------------------------------------------===//

#include "CarrierShapes.h"

#include "joinir/Analysis/BodyLocals.h"
#include "mlir/Dialect/LLVMIR/LLVMDialect.h"

using namespace mlir;
using namespace mlir::joinir;
using Role = CarrierShape::Role;
using Update = CarrierShape::Update;

static constexpr unsigned maxVisits = 256, maxForms = 8;

/// The values among which a branch or a select chooses `value`.
static SmallVector<Value> getChoices(Value value) {
  Operation *op = value.getDefiningOp();
  if (isa_and_nonnull<IfOp, SwitchOp, JoinOp>(op))
    return llvm::map_to_vector(getIncoming(cast<OpResult>(value)),
                               [](OpOperand *use) { return use->get(); });
  std::optional<IntegerOp> decoded = decodeIntegerOp(op);
  if (decoded && decoded->opcode == Opcode::Select)
    return op->getOperands().drop_front();
  return {};
}

namespace {
/// What one path makes of a carrier `c`.
struct Form {
  enum Kind : uint8_t {
    /// `c * scale + offset`. A value that does not use `c` has scale zero.
    Linear,
    Append,
    /// Any other function of `c`.
    Other,
  } kind = Linear;
  int64_t scale = 0;
  /// Absent unless it is a constant.
  std::optional<int64_t> offset = std::nullopt;

  bool isFree() const { return kind == Linear && scale == 0; }
  bool isStep() const { return kind == Linear && scale == 1; }
  bool keeps() const { return isStep() && offset == 0; }
  bool operator==(const Form &other) const {
    return kind == other.kind && scale == other.scale && offset == other.offset;
  }
};

struct Forms : SmallVector<Form, 2> {
  Forms(std::initializer_list<Form> forms = {}) : SmallVector(forms) {}
  void add(const Form &form) {
    if (size() < maxForms && !llvm::is_contained(*this, form))
      push_back(form);
  }
};

class FormFinder {
public:
  FormFinder(const LoopAnalysis &analysis, LoopOp loop, Value carrier)
      : analysis(analysis), loop(loop), carrier(carrier) {}

  Forms find(Value value) {
    if (value == carrier)
      return {{Form::Linear, 1, 0}};
    if (std::optional<APInt> offset = analysis.getOffset(value, carrier))
      return {{Form::Linear, 1, offset->trySExtValue()}};
    if (std::optional<APInt> constant = getConstantInteger(value))
      return {{Form::Linear, 0, constant->trySExtValue()}};
    if (isa<BlockArgument>(value) || !analysis.isDefinedIn(value, loop))
      return {{}};
    if (auto found = known.find(value); found != known.end())
      return found->second;
    if (++numVisits > maxVisits)
      return {{Form::Other}};
    Forms forms = compute(value);
    return known[value] = forms;
  }

  /// Whether a branch has chosen among values that use the carrier.
  bool sawChoice = false;

private:
  Forms compute(Value value);
  Forms combine(Opcode opcode, const Forms &left, const Forms &right);

  const LoopAnalysis &analysis;
  LoopOp loop;
  Value carrier;
  llvm::SmallDenseMap<Value, Forms> known;
  unsigned numVisits = 0;
};
} // namespace

static int64_t wrap(uint64_t value) { return static_cast<int64_t>(value); }

static Form combineForms(Opcode opcode, Form a, Form b) {
  if (opcode == Opcode::Shl && b.isFree() && b.offset &&
      uint64_t(*b.offset) < 63) {
    opcode = Opcode::Mul;
    b.offset = int64_t(1) << *b.offset;
  }
  Form other = a.isFree() && b.isFree() ? Form() : Form{Form::Other};
  if (a.kind != Form::Linear || b.kind != Form::Linear)
    return other;
  if (opcode == Opcode::Mul) {
    if (a.isFree() && a.offset)
      std::swap(a, b);
    if (!b.isFree() || !b.offset)
      return other;
    auto times = [&](uint64_t value) { return wrap(value * *b.offset); };
    return {Form::Linear, times(a.scale),
            a.offset ? std::optional(times(*a.offset)) : std::nullopt};
  }
  // `v << 4 | digit` builds a number.
  bool adds = opcode == Opcode::Add ||
              (opcode == Opcode::Or && std::max(a.scale, b.scale) > 1 &&
               (a.isFree() || b.isFree()));
  if (!adds && opcode != Opcode::Sub)
    return other;
  auto sum = [&](uint64_t x, uint64_t y) { return wrap(adds ? x + y : x - y); };
  return {Form::Linear, sum(a.scale, b.scale),
          a.offset && b.offset ? std::optional(sum(*a.offset, *b.offset))
                               : std::nullopt};
}

Forms FormFinder::combine(Opcode opcode, const Forms &left,
                          const Forms &right) {
  Forms forms;
  for (const Form &a : left)
    for (const Form &b : right)
      forms.add(combineForms(opcode, a, b));
  return forms;
}

Forms FormFinder::compute(Value value) {
  Forms forms;
  Operation *op = value.getDefiningOp();
  if (SmallVector<Value> choices = getChoices(value); !choices.empty()) {
    for (Value choice : choices)
      for (const Form &form : find(choice))
        forms.add(form);
    sawChoice |= !llvm::all_equal(choices) &&
                 llvm::any_of(forms, [](Form form) { return !form.isFree(); });
    return forms;
  }

  std::optional<IntegerOp> decoded = decodeIntegerOp(op);
  if (decoded && op->getNumOperands() == 1)
    return find(op->getOperand(0));
  if (decoded)
    return combine(decoded->opcode, find(op->getOperand(0)),
                   find(op->getOperand(1)));
  if (auto gep = dyn_cast<LLVM::GEPOp>(op);
      gep && gep.getIndices().size() == 1) {
    auto index = gep.getIndices()[0];
    auto constant = dyn_cast<IntegerAttr>(index);
    return combine(Opcode::Add, find(gep.getBase()),
                   constant ? Forms{{Form::Linear, 0, constant.getInt()}}
                            : find(cast<Value>(index)));
  }
  if (auto append = dyn_cast<AppendOpInterface>(op);
      append && llvm::all_of(find(append.getBase()), [](Form form) {
        return form.keeps() || form.kind == Form::Append;
      }))
    return {{Form::Append}};

  // An element does not count as a function of its position.
  if (isa<ElementReadOpInterface>(op) ||
      (op->getNumRegions() == 0 && !isa<CallOpInterface>(op) &&
       analysis.getEffect(op) == Effect::Read))
    return {{}};
  for (Value operand : op->getOperands())
    if (!llvm::all_of(find(operand), [](Form form) { return form.isFree(); }))
      return {{Form::Other}};
  return {{}};
}

/// The carriers that the conditions of the loop's exits depend on.
static DenseSet<Value> findTested(const LoopAnalysis &analysis, LoopOp loop) {
  SmallVector<Value> worklist;
  forEachOwnOp(loop, [&](Operation *op) {
    if (isa<IfOp, SwitchOp>(op) && analysis.mayExit(op))
      worklist.push_back(op->getOperand(0));
  });
  SmallVector<ContinueOp> continues = getContinues(loop);
  DenseSet<Value> seen;
  while (!worklist.empty()) {
    Value value = worklist.pop_back_val();
    Operation *op = value.getDefiningOp();
    if (!analysis.isDefinedIn(value, loop) || !seen.insert(value).second)
      continue;
    if (!op) {
      // A flag stands for the tests that set it.
      if (value.getParentBlock() == loop.getBody())
        for (ContinueOp next : continues)
          worklist.push_back(
              next->getOperand(cast<BlockArgument>(value).getArgNumber()));
      continue;
    }
    llvm::append_range(worklist, op->getOperands());
    llvm::append_range(worklist, getChoices(value));
  }
  return seen;
}

/// The values that code which leaves the loop uses, through any choices.
static DenseSet<Value> findUsedAfter(const LoopAnalysis &analysis,
                                     LoopOp loop) {
  SmallVector<Value> worklist;
  forEachOwnOp(loop, [&](Operation *op) {
    if (!analysis.mayLeave(&op->getBlock()->back(), loop))
      return;
    if (isa<BreakOp, JumpOp>(op)) {
      auto exit = cast<ExitOpInterface>(op);
      for (auto [value, result] :
           llvm::zip(exit.getValues(), exit.getTarget()->getResults()))
        if (!result.use_empty())
          worklist.push_back(value);
    } else if (op->getBlock() != loop.getBody() || isa<ContinueOp>(op)) {
      llvm::append_range(worklist, op->getOperands());
    }
  });
  DenseSet<Value> seen;
  while (!worklist.empty()) {
    Value value = worklist.pop_back_val();
    if (!analysis.isDefinedIn(value, loop) || !seen.insert(value).second)
      continue;
    llvm::append_range(worklist, getChoices(value));
    if (Operation *op = value.getDefiningOp();
        decodeIntegerOp(op) && op->getNumOperands() == 1)
      worklist.push_back(op->getOperand(0));
  }
  return seen;
}

static void classifyUpdate(CarrierShape &carrier, const Forms &forms,
                           bool isChosen) {
  SmallVector<Form> changes =
      llvm::filter_to_vector(forms, [](Form form) { return !form.keeps(); });
  auto all = [&](auto holds) {
    return !changes.empty() && llvm::all_of(changes, holds);
  };
  if (forms.size() == 1 && forms[0].isStep() && forms[0].offset) {
    carrier.update = Update::Constant;
    carrier.amount = *forms[0].offset;
  } else if (all([](Form form) { return form.kind == Form::Append; })) {
    carrier.update = Update::Append;
  } else if (all([&](Form form) {
               return form.kind == Form::Linear && form.scale > 1 &&
                      form.scale == changes[0].scale && !form.offset;
             })) {
    carrier.update = Update::Number;
    carrier.amount = changes[0].scale;
  } else {
    carrier.update = isChosen ? Update::Conditional : Update::Arbitrary;
  }
}

static Role classifyRole(const CarrierShape &carrier, const Forms &forms,
                         bool isTested) {
  auto all = [&](auto holds) { return llvm::all_of(forms, holds); };
  bool isFlag = carrier.value.getType().isInteger(1) || all([](Form form) {
                  return form.keeps() || (form.isFree() && form.offset);
                });
  if (all([](Form form) { return form.keeps(); }))
    return Role::Derived;
  if (isTested && isFlag)
    return Role::Condition;
  // A total that is tested against a limit has no constant step on any path.
  bool steps = all([](Form form) { return form.isStep(); }) &&
               llvm::any_of(forms, [](Form form) {
                 return form.offset && !form.keeps();
               });
  if (carrier.update == Update::Constant || (isTested && steps))
    return Role::Counter;
  return all([](Form form) { return form.isFree(); }) ? Role::Derived
                                                      : Role::Accumulator;
}

/// Whether the loop's header test compares `carrier`, as it is or shifted.
static bool isComparedInHeader(const LoopAnalysis &analysis, LoopOp loop,
                               std::optional<HeaderTest> header,
                               Value carrier) {
  Operation *compare =
      header ? getTest(header->op.getCondition()).condition.getDefiningOp()
             : nullptr;
  return compare && llvm::any_of(compare->getOperands(), [&](Value operand) {
           return operand == carrier || analysis.getOffset(operand, carrier);
         });
}

bool mlir::joinir::describeCarriers(const LoopAnalysis &analysis,
                                    LoopShape &shape) {
  LoopOp loop = shape.loop;
  DenseSet<Value> tested = findTested(analysis, loop);
  DenseSet<Value> usedAfter = findUsedAfter(analysis, loop);
  SmallVector<ContinueOp> continues = getContinues(loop);
  std::optional<HeaderTest> header = analysis.getHeaderTest(loop);
  bool anyChosen = false;
  for (auto [index, value] : llvm::enumerate(loop.getCarriers())) {
    FormFinder finder(analysis, loop, value);
    CarrierShape carrier{value, Role::Derived, Update::Arbitrary};
    carrier.isLiveAfter = usedAfter.contains(value);
    Forms forms;
    bool isChosen = false;
    for (ContinueOp op : continues) {
      Value next = op.getValues()[index];
      for (const Form &form : finder.find(next))
        forms.add(form);
      carrier.isLiveAfter |= usedAfter.contains(next);
      isChosen |= next != continues.front().getValues()[index] ||
                  !llvm::all_equal(getChoices(next));
    }
    classifyUpdate(carrier, forms, isChosen || finder.sawChoice);
    carrier.role = classifyRole(carrier, forms, tested.contains(value));
    if (carrier.role == Role::Accumulator &&
        llvm::all_of(forms, [](Form form) { return form.isStep(); }) &&
        isComparedInHeader(analysis, loop, header, value))
      carrier.role = Role::Counter;
    anyChosen |=
        carrier.update != Update::Constant && (isChosen || finder.sawChoice);
    shape.carriers.push_back(carrier);
  }
  return anyChosen;
}
