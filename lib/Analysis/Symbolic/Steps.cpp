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
    return term->isBoolean() || *llvm::max_element(term->table) < 256 ||
           TablePieces::fit(term, ~ByteSet());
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
  // Memory that stays as it is would be a cell, and so a carrier.
  if (term->kind == Term::Unknown || term->kind == Term::Read)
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

bool Bound::recedes() const {
  APInt low(8, 0), high(8, 1);
  return !(step > 0 ? arith::applyCmpPredicate(predicate, low, high)
                    : arith::applyCmpPredicate(predicate, high, low));
}

bool Bound::isInclusive() const {
  return arith::applyCmpPredicate(predicate, APInt(), APInt());
}

bool Bound::isSigned() const {
  return llvm::is_contained(
      {Predicate::slt, Predicate::sle, Predicate::sgt, Predicate::sge},
      predicate);
}

std::optional<Bound> Steps::getBound(Assumption assumption) {
  auto [condition, truth] = assumption;
  if (!condition->is(Opcode::Compare) || !isPredictable(condition))
    return std::nullopt;
  Predicate predicate = condition->integer.predicate;
  Bound bound = {condition->operands[0], condition->operands[1],
                 truth ? predicate : arith::invertPredicate(predicate), 0};
  if (isFixed(bound.moving)) {
    std::swap(bound.moving, bound.limit);
    bound.predicate = swapOperands(bound.predicate);
  }
  bound.step = getStep(bound.moving).value_or(0);
  if (bound.step == 0 || !llvm::isInt<32>(bound.step) ||
      !isFixed(bound.limit) || bound.predicate == Predicate::eq)
    return std::nullopt;
  return bound;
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

Displacement Displacement::of(Terms &terms, TermRef term, unsigned depth) {
  if (term->kind == Term::Constant)
    return {terms.constant(term->type, 0), term->getSigned(), true};
  bool isCast = term->is(Opcode::CastS) || term->is(Opcode::CastU),
       scales =
           term->is(Opcode::Mul) && term->operands[1]->kind == Term::Constant;
  if (depth == 0 || (!isCast && !scales && !term->is(Opcode::Add)))
    return {term, 0, true};
  Displacement a = of(terms, term->operands[0], depth - 1);
  if (isCast)
    return {terms.rebuild(term, a.root), a.offset,
            a.isExact && (a.offset == 0 ||
                          term->operands[0]->getWidth() == term->getWidth())};
  TermRef last = term->operands[1];
  if (scales)
    return {terms.rebuild(term, {a.root, last}),
            int64_t(a.offset * last->number), a.isExact};
  Displacement b = of(terms, last, depth - 1);
  return {terms.rebuild(term, {a.root, b.root}),
          int64_t(uint64_t(a.offset) + b.offset), a.isExact && b.isExact};
}
