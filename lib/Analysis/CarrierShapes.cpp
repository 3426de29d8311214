//===- CarrierShapes.cpp - The roles and updates of carriers --------------===//
// These are words for people. No transformation relies on them.
//===----------------------------------------------------------------------===//

#include "CarrierShapes.h"

#include "joinir/Analysis/BodyLocals.h"
#include "llvm/Support/Debug.h"

#define DEBUG_TYPE "joinir-explain"

using namespace mlir;
using namespace mlir::joinir;
using Role = CarrierShape::Role;
using Update = CarrierShape::Update;

static constexpr unsigned maxVisits = 256;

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
};
using Forms = SmallVector<Form, 2>;

class FormFinder {
public:
  FormFinder(const LoopAnalysis &analysis, Sums &sums, LoopOp loop,
             Value carrier)
      : analysis(analysis), sums(sums), loop(loop), carrier(carrier) {}

  Forms find(Value value) {
    return llvm::map_to_vector<2>(llvm::to_vector(sums.get(value)),
                                  [&](const Sum &sum) { return getForm(sum); });
  }

  /// Whether `value` is a function of the carrier.
  bool uses(Value value);

  /// Whether a branch has chosen among values that use the carrier.
  bool sawChoice = false;

private:
  Form getForm(const Sum &sum);

  const LoopAnalysis &analysis;
  Sums &sums;
  LoopOp loop;
  Value carrier;
  llvm::SmallDenseMap<Value, bool> known;
};
} // namespace

Form FormFinder::getForm(const Sum &sum) {
  Form form{Form::Linear, 0, sum.constant.trySExtValue()};
  for (auto [value, factor] : sum.terms) {
    if (value == carrier) {
      form.scale = factor;
    } else if (!uses(value)) {
      form.offset = std::nullopt;
    } else {
      auto append = value.getDefiningOp<AppendOpInterface>();
      auto extends = [](Form base) {
        return base.keeps() || base.kind == Form::Append;
      };
      return {append && known.size() < maxVisits &&
                      llvm::all_of(find(append.getBase()), extends)
                  ? Form::Append
                  : Form::Other};
    }
  }
  return form;
}

bool FormFinder::uses(Value value) {
  // A carrier of an inner loop stands for that loop.
  Operation *op = isa<OpResult>(value) ? value.getDefiningOp()
                                       : value.getParentBlock()->getParentOp();
  if (op == loop || !analysis.isDefinedIn(value, loop))
    return value == carrier;
  if (known.size() >= maxVisits || known.contains(value))
    return known.lookup_or(value, true);
  known[value] = false;
  // An element does not count as a function of its position.
  if (isa<ElementReadOpInterface>(op) ||
      (op->getNumRegions() == 0 && !isa<CallOpInterface>(op) &&
       analysis.getEffect(op) == Effect::Read))
    return false;
  SmallVector<Value> choices = getChoices(value);
  bool found = llvm::count_if(choices.empty() ? ValueRange(op->getOperands())
                                              : ValueRange(choices),
                              [&](Value part) { return uses(part); });
  sawChoice |= found && !llvm::all_equal(choices);
  return known[value] = found;
}

/// The carriers that the conditions of the loop's exits depend on.
static DenseSet<Value> findTested(const LoopAnalysis &analysis, LoopOp loop) {
  SmallVector<Value> worklist;
  forEachOwnOp(loop, [&](Operation *op) {
    if (isa<IfOp, SwitchOp>(op) && analysis.mayExit(op))
      worklist.push_back(op->getOperand(0));
  });
  DenseSet<Value> seen;
  while (!worklist.empty()) {
    Value value = worklist.pop_back_val();
    Operation *op = value.getDefiningOp();
    if (!analysis.isDefinedIn(value, loop) || !seen.insert(value).second)
      continue;
    if (!op) {
      // A flag stands for the tests that set it.
      if (value.getParentBlock() == loop.getBody())
        worklist.append(getNextValues(cast<BlockArgument>(value)));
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
  if (!forms.empty() && llvm::all_of(forms, [&](Form form) {
        return form.isStep() && form.offset && form.offset == forms[0].offset;
      })) {
    carrier.update = Update::Constant;
    carrier.amount = *forms[0].offset;
  } else if (all([](Form form) { return form.kind == Form::Append; })) {
    carrier.update = Update::Append;
  } else if (all([&](Form form) {
               return form.kind == Form::Linear && form.scale > 1 &&
                      form.scale == changes[0].scale;
             }) &&
             !all([](Form form) { return form.offset.has_value(); })) {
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
static bool isComparedInHeader(std::optional<HeaderTest> header, Sums &sums,
                               Value carrier) {
  Operation *compare =
      header ? getTest(header->op.getCondition()).condition.getDefiningOp()
             : nullptr;
  return compare && llvm::any_of(compare->getOperands(), [&](Value operand) {
           std::optional<Sum> sum = sums.getCommon(operand);
           return sum && sum->getBase() == carrier;
         });
}

bool mlir::joinir::describeCarriers(const LoopAnalysis &analysis, Sums &sums,
                                    LoopShape &shape) {
  LoopOp loop = shape.loop;
  DenseSet<Value> tested = findTested(analysis, loop);
  DenseSet<Value> usedAfter = findUsedAfter(analysis, loop);
  std::optional<HeaderTest> header = analysis.getHeaderTest(loop);
  bool anyChosen = false;
  for (BlockArgument value : loop.getCarriers()) {
    FormFinder finder(analysis, sums, loop, value);
    CarrierShape carrier{value, Role::Derived, Update::Arbitrary};
    carrier.isLiveAfter = usedAfter.contains(value);
    Forms forms;
    SmallVector<Value> nextValues = getNextValues(value);
    bool isChosen = !llvm::all_equal(nextValues);
    for (Value next : nextValues) {
      finder.uses(next);
      forms.append(finder.find(next));
      LLVM_DEBUG(for (const Sum &sum : sums.get(next)) {
        sum.print(llvm::dbgs() << "next " << getSourceName(value) << " = ");
        llvm::dbgs() << "\n";
      });
      carrier.isLiveAfter |= usedAfter.contains(next);
      isChosen |= !llvm::all_equal(getChoices(next));
    }
    classifyUpdate(carrier, forms, isChosen || finder.sawChoice);
    carrier.role = classifyRole(carrier, forms, tested.contains(value));
    if (carrier.role == Role::Accumulator &&
        llvm::all_of(forms, [](Form form) { return form.isStep(); }) &&
        isComparedInHeader(header, sums, value))
      carrier.role = Role::Counter;
    anyChosen |=
        carrier.update != Update::Constant && (isChosen || finder.sawChoice);
    shape.carriers.push_back(carrier);
  }
  return anyChosen;
}
