//===- Sums.cpp - How values move from trip to trip -----------------------===//

#include "joinir/Analysis/Sums.h"

#include "joinir/Analysis/LoopAnalysis.h"
#include "mlir/Dialect/LLVMIR/LLVMDialect.h"

using namespace mlir;
using namespace mlir::joinir;

static constexpr unsigned maxTerms = 6, maxPaths = 8;

void Sum::add(const Sum &other, int64_t factor) {
  unsigned width = constant.getBitWidth();
  constant += other.constant.sextOrTrunc(width) *
              APInt(64, factor, /*isSigned=*/true).sextOrTrunc(width);
  for (auto [value, times] : other.terms) {
    auto *term = llvm::find_if(
        terms, [&, value = value](auto own) { return own.first == value; });
    if (term == terms.end())
      term = &terms.emplace_back(value, 0);
    term->second = int64_t(term->second + uint64_t(times) * factor);
    if (term->second == 0)
      terms.erase(term);
  }
  noSignedWrap = noUnsignedWrap = false;
}

void Sum::print(raw_ostream &os) const {
  for (auto [value, factor] : terms) {
    value.printAsOperand(os << (factor == 1 ? "" : Twine(factor) + " * "),
                         OpPrintingFlags());
    os << " + ";
  }
  os << constant << (noSignedWrap ? " nsw" : "")
     << (noUnsignedWrap ? " nuw" : "");
}

static void addPath(SmallVectorImpl<Sum> &paths, const Sum &sum) {
  Sum *same = llvm::find_if(paths, [&](const Sum &other) {
    return other.constant == sum.constant &&
           std::is_permutation(other.terms.begin(), other.terms.end(),
                               sum.terms.begin(), sum.terms.end());
  });
  if (same != paths.end()) {
    same->noSignedWrap &= sum.noSignedWrap;
    same->noUnsignedWrap &= sum.noUnsignedWrap;
  } else if (paths.size() != maxPaths) {
    paths.push_back(sum);
  }
}

SmallVector<Value> joinir::getChoices(Value value) {
  Operation *op = value.getDefiningOp();
  if (isa_and_nonnull<IfOp, SwitchOp, JoinOp>(op))
    return getIncoming(value);
  std::optional<IntegerOp> decoded = decodeIntegerOp(op);
  if (decoded && decoded->opcode == Opcode::Select)
    return op->getOperands().drop_front();
  return {};
}

/// The bytes in an element of `gep`, if it is a 64-bit sum; else 0.
static unsigned getElementBytes(LLVM::GEPOp gep) {
  unsigned width = getIntegerWidth(gep.getElemType());
  return llvm::is_contained({8U, 16U, 32U, 64U}, width) &&
                 llvm::all_of(gep.getDynamicIndices().getTypes(),
                              [](Type type) { return type.isInteger(64); })
             ? width / 8
             : 0;
}

/// What `value` is summed from or chosen among. Empty if it is a term itself.
SmallVector<Value> Sums::getParts(Value value) const {
  Operation *op = value.getDefiningOp();
  if (auto gep = dyn_cast_or_null<LLVM::GEPOp>(op))
    if (gep.getIndices().size() == 1 &&
        (reading == Reading::AsMeant || getElementBytes(gep)))
      return op->getOperands();
  if (std::optional<IntegerOp> decoded = decodeIntegerOp(op))
    if (llvm::is_contained({Opcode::Add, Opcode::Sub, Opcode::Mul, Opcode::Shl},
                           decoded->opcode) ||
        (reading == Reading::AsMeant &&
         (decoded->opcode == Opcode::Or || op->getNumOperands() == 1)))
      return op->getOperands();
  if (reading != Reading::Straight && isa_and_nonnull<LoopOp>(op))
    return getIncoming(value);
  return reading == Reading::Straight ? SmallVector<Value>()
                                      : getChoices(value);
}

/// `op` on `a` and `b`, if that is a sum.
static std::optional<Sum> apply(Operation *op, Sum a, Sum b, bool isExact) {
  std::optional<IntegerOp> decoded = decodeIntegerOp(op);
  if (!decoded) {
    a.add(b, isExact ? getElementBytes(cast<LLVM::GEPOp>(op)) : 1);
    return a;
  }
  Opcode opcode = decoded->opcode;
  if (a.terms.empty() && opcode != Opcode::Sub && opcode != Opcode::Shl)
    std::swap(a, b);
  unsigned width = a.constant.getBitWidth();
  if (opcode == Opcode::Mul || opcode == Opcode::Shl) {
    if (!b.terms.empty() || width > 64 ||
        (opcode == Opcode::Shl && b.constant.uge(width)))
      return std::nullopt;
    Sum product{{}, APInt::getZero(width)};
    product.add(a, opcode == Opcode::Mul
                       ? b.constant.getSExtValue()
                       : int64_t(uint64_t(1) << b.constant.getZExtValue()));
    return product;
  }
  auto isScaled = [](auto term) { return term.second > 1; };
  if (opcode == Opcode::Or && llvm::none_of(a.terms, isScaled) &&
      llvm::none_of(b.terms, isScaled))
    return std::nullopt;

  // A chain of additions keeps a promise if each link makes it, and if the
  // constants have a sum that fits.
  bool overflows = false;
  (void)(opcode == Opcode::Sub ? a.constant.ssub_ov(b.constant, overflows)
                               : a.constant.sadd_ov(b.constant, overflows));
  Sum sum = a;
  sum.add(b, opcode == Opcode::Sub ? -1 : 1);
  if (b.terms.empty() && !overflows) {
    sum.noSignedWrap = a.noSignedWrap && decoded->noSignedWrap;
    sum.noUnsignedWrap = a.noUnsignedWrap && decoded->noUnsignedWrap &&
                         b.constant.isNonNegative();
  }
  return sum;
}

SmallVector<Sum, 1> Sums::combine(Value value, ArrayRef<Value> parts) const {
  if (std::optional<APInt> constant = getConstantInteger(value))
    return {{{}, *constant}};
  unsigned width = getIntegerWidth(value.getType());
  Sum itself{{{value, 1}}, APInt::getZero(width ? width : 64), true, true};
  if (parts.empty())
    return {itself};

  SmallVector<Sum, 1> paths;
  Operation *op = value.getDefiningOp();
  auto gep = dyn_cast<LLVM::GEPOp>(op);
  if (isControlFlow(op) || (!gep && op->getNumOperands() != 2)) {
    for (Value part : parts) {
      for (Sum sum : known.at(part)) {
        sum.constant = sum.constant.sextOrTrunc(itself.constant.getBitWidth());
        addPath(paths, sum);
      }
    }
    return paths;
  }
  SmallVector<Sum, 1> right =
      parts.size() == 2
          ? known.at(parts[1])
          : SmallVector<Sum, 1>{
                {{},
                 APInt(64, gep.getRawConstantIndices()[0], /*isSigned=*/true)}};
  for (const Sum &a : known.at(parts[0])) {
    for (const Sum &b : right) {
      std::optional<Sum> sum = apply(op, a, b, reading != Reading::AsMeant);
      if (!sum || sum->terms.size() > maxTerms)
        return {itself};
      addPath(paths, *sum);
    }
  }
  // A full list may have lost paths, so it must not shrink to a shorter one.
  size_t most = std::max(known.at(parts[0]).size(), right.size());
  return most == maxPaths && paths.size() != maxPaths
             ? SmallVector<Sum, 1>{itself}
             : paths;
}

ArrayRef<Sum> Sums::get(Value value) {
  // Each value comes off twice: to ask for its parts, and to combine them.
  SmallVector<std::pair<Value, bool>> stack = {{value, false}};
  while (!stack.empty()) {
    auto [next, isReady] = stack.pop_back_val();
    if (isReady) {
      SmallVector<Sum, 1> paths = combine(next, getParts(next));
      known[next] = std::move(paths);
    } else if (known.try_emplace(next, combine(next, {})).second) {
      // The value stands for itself meanwhile, as a graph region has cycles.
      stack.emplace_back(next, true);
      for (Value part : getParts(next))
        stack.emplace_back(part, false);
    }
  }
  return known.at(value);
}

std::optional<Sum> Sums::getCommon(ValueRange values) {
  SmallVector<Sum, 2> paths;
  for (Value value : values)
    for (const Sum &sum : get(value))
      addPath(paths, sum);
  return paths.size() == 1 ? std::optional(paths[0]) : std::nullopt;
}

std::optional<Sum> Sums::getStep(BlockArgument carrier) {
  std::optional<Sum> next = getCommon(getNextValues(carrier));
  return next && next->getBase() == carrier ? next : std::nullopt;
}

/// Whether `next` is `carrier` moved by `step` on every path. The first path
/// sets `step`.
static bool isMovedBy(RunTimeStep &step, Value next, Value carrier,
                      unsigned depth = 8) {
  Operation *op = next.getDefiningOp();
  if (!op || depth == 0)
    return false;
  if (isMerge(next))
    return llvm::all_of(getIncoming(next), [&](Value incoming) {
      return isMovedBy(step, incoming, carrier, depth - 1);
    });
  std::optional<IntegerOp> decoded = decodeIntegerOp(op);
  bool subtracts = decoded && decoded->opcode == Opcode::Sub;
  if (!decoded || (!subtracts && decoded->opcode != Opcode::Add))
    return false;
  unsigned side = !subtracts && op->getOperand(1) == carrier;
  if (!step.amount)
    step = {&op->getOpOperand(1 - side), subtracts};
  step.noSignedWrap &= decoded->noSignedWrap;
  step.noUnsignedWrap &= decoded->noUnsignedWrap;
  return op->getOperand(side) == carrier && step.subtracts == subtracts &&
         op->getOperand(1 - side) == step.amount->get();
}

std::optional<RunTimeStep> RunTimeStep::of(BlockArgument carrier) {
  RunTimeStep step;
  for (Value next : getNextValues(carrier))
    if (!isMovedBy(step, next, carrier))
      return std::nullopt;
  return step.amount ? std::optional(step) : std::nullopt;
}
