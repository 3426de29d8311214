//===- Steps.cpp - How terms change from trip to trip ---------------------===//

#include "joinir/Analysis/Symbolic/Steps.h"

#include "joinir/Analysis/Effects.h"
#include "joinir/Analysis/Symbolic/TablePieces.h"
#include "mlir/Dialect/LLVMIR/LLVMDialect.h"

using namespace mlir;
using namespace mlir::joinir;
using Predicate = arith::CmpIPredicate;

bool mlir::joinir::isSafeToCompute(TermRef term) {
  switch (term->kind) {
  case Term::Constant:
  case Term::Outer:
  case Term::Carrier:
    return true;
  case Term::Table:
    return term->isBoolean() || TablePieces::fit(term, ~ByteSet());
  case Term::Pure:
    return mayRunEarly(term->value.getDefiningOp());
  case Term::Integer: {
    if (!llvm::is_contained(
            {Opcode::DivS, Opcode::DivU, Opcode::RemS, Opcode::RemU},
            term->integer.opcode))
      return true;
    TermRef divisor = term->operands[1];
    return divisor->kind == Term::Constant && divisor->getSigned() > 0;
  }
  default:
    return false;
  }
}

std::optional<int64_t> Steps::computeStep(TermRef term) {
  if (term->kind == Term::Carrier)
    return carrierSteps[term->number];
  if (term->kind == Term::Unknown)
    return std::nullopt;
  SmallVector<uint64_t, 3> of;
  for (TermRef operand : term->operands) {
    std::optional<int64_t> step = getStep(operand);
    if (!step)
      return std::nullopt;
    of.push_back(*step);
  }
  if (llvm::all_of(of, [](uint64_t step) { return step == 0; }))
    return 0;
  if (term->is(Opcode::Add))
    return of[0] + of[1];
  if (term->is(Opcode::Sub))
    return of[0] - of[1];
  if (term->is(Opcode::Mul) && term->operands[1]->kind == Term::Constant)
    return of[0] * term->operands[1]->number;
  if (term->is(Opcode::CastS) || term->is(Opcode::CastU) ||
      (term->kind == Term::Pure &&
       term->value.getDefiningOp<LLVM::PtrToIntOp>()))
    return of[0];
  return std::nullopt;
}

std::optional<int64_t> Steps::getStep(TermRef term) {
  if (auto found = steps.find(term); found != steps.end())
    return found->second;
  std::optional<int64_t> step = computeStep(term);
  if (step && *step != 0 && term->getWidth())
    step = llvm::SignExtend64(*step, term->getWidth());
  // A flag that flips in each trip has no direction.
  if (step != 0 && term->isBoolean())
    step.reset();
  return steps[term] = step;
}

bool Steps::isPredictable(TermRef term) {
  if (auto found = predictable.find(term); found != predictable.end())
    return found->second;
  bool result =
      isSafeToCompute(term) && (term->kind != Term::Carrier || getStep(term)) &&
      llvm::all_of(term->operands,
                   [&](TermRef operand) { return isPredictable(operand); });
  return predictable[term] = result;
}

std::optional<std::pair<Bound, bool>> Steps::getBound(TermRef condition) {
  if (!condition->is(Opcode::Compare) || !isPredictable(condition))
    return std::nullopt;
  Bound bound = {condition->operands[0], condition->operands[1],
                 condition->integer.predicate, 0};
  if (isFixed(bound.moving)) {
    std::swap(bound.moving, bound.limit);
    bound.predicate = swapOperands(bound.predicate);
  }
  bound.step = getStep(bound.moving).value_or(0);
  if (bound.step == 0 || !llvm::isInt<32>(bound.step) || !isFixed(bound.limit))
    return std::nullopt;
  // Its truth while `moving` is still short of `limit`.
  APInt low(8, 0), high(8, 1);
  bool truth = bound.step > 0
                   ? arith::applyCmpPredicate(bound.predicate, low, high)
                   : arith::applyCmpPredicate(bound.predicate, high, low);
  // A position that counts down stays in range until it passes zero.
  if (bound.step < 0 && llvm::is_contained(rangeChecks, condition) &&
      llvm::is_contained({Predicate::ult, Predicate::uge}, bound.predicate))
    truth = !truth;
  if (!truth)
    bound.predicate = arith::invertPredicate(bound.predicate);
  return std::pair(bound, truth);
}

std::optional<Bound> Steps::getWrapBound(Terms &terms, TermRef cast) {
  bool isSigned = cast->is(Opcode::CastS);
  if (!isSigned && !cast->is(Opcode::CastU))
    return std::nullopt;
  TermRef narrow = cast->operands[0];
  unsigned width = narrow->getWidth();
  int64_t step = getStep(narrow).value_or(0);
  if (width >= cast->getWidth() || step == 0)
    return std::nullopt;
  uint64_t last =
      step > 0 ? (isSigned ? llvm::maxIntN(width) : llvm::maxUIntN(width))
               : (isSigned ? llvm::minIntN(width) : 0);
  Predicate upTo = isSigned ? Predicate::sle : Predicate::ule;
  return Bound{narrow, terms.constant(narrow->type, last),
               step > 0 ? upTo : swapOperands(upTo), step};
}
