//===- Builder.cpp - C API for building statements ------------------------===//

#include "joinir-c/Builder.h"
#include "joinir/Dialect/JoinIR/IR/StackBuilder.h"
#include "mlir/CAPI/IR.h"
#include "mlir/CAPI/Support.h"

using namespace mlir;
using namespace mlir::joinir;

DEFINE_C_API_PTR_METHODS(MlirJoinIRBuilder, StackBuilder)

/// For calls that only the front end itself can get wrong.
static MlirLogicalResult require(LogicalResult result, MlirLocation loc,
                                 StringRef otherwise) {
  if (failed(result))
    emitError(unwrap(loc), otherwise);
  return wrap(result);
}

static constexpr StringLiteral notInLoop = "the innermost block is no loop's";

static SmallVector<Value, 1> unwrapOptional(MlirValue value) {
  return SmallVector<Value, 1>(value.ptr ? 1 : 0, unwrap(value));
}

MlirJoinIRBuilder mlirJoinIRBuilderCreate(MlirContext context) {
  return wrap(new StackBuilder(unwrap(context)));
}

void mlirJoinIRBuilderDestroy(MlirJoinIRBuilder builder) {
  delete unwrap(builder);
}

void mlirJoinIRBuilderSetInsertionPoint(MlirJoinIRBuilder builder,
                                        MlirBlock block, MlirOperation before) {
  if (before.ptr)
    unwrap(builder)->setInsertionPoint(unwrap(before));
  else
    unwrap(builder)->setInsertionPointToEnd(unwrap(block));
}

MlirBlock mlirJoinIRBuilderGetBlock(MlirJoinIRBuilder builder) {
  return wrap(unwrap(builder)->getInsertionBlock());
}

bool mlirJoinIRBuilderIsReachable(MlirJoinIRBuilder builder) {
  return unwrap(builder)->isReachable();
}

intptr_t mlirJoinIRBuilderGetDepth(MlirJoinIRBuilder builder) {
  return unwrap(builder)->getDepth();
}

void mlirJoinIRBuilderDiscard(MlirJoinIRBuilder builder, MlirOperation op) {
  unwrap(builder)->discard(unwrap(op));
}

MlirValue mlirJoinIRBuilderDeclare(MlirJoinIRBuilder builder, MlirLocation loc,
                                   MlirStringRef name, MlirType type) {
  return wrap(
      unwrap(builder)->declare(unwrap(loc), unwrap(name), unwrap(type)));
}

MlirValue mlirJoinIRBuilderGet(MlirJoinIRBuilder builder, MlirLocation loc,
                               MlirValue variable) {
  if (!unwrap(variable).getDefiningOp<VarOp>()) {
    emitError(unwrap(loc), "only a variable can be read");
    return {};
  }
  return wrap(unwrap(builder)->get(unwrap(loc), unwrap(variable)));
}

MlirLogicalResult mlirJoinIRBuilderSet(MlirJoinIRBuilder builder,
                                       MlirLocation loc, MlirValue variable,
                                       MlirValue value) {
  LogicalResult checked = unwrap(builder)->checkAssignment(
      unwrap(loc), unwrap(variable), unwrap(value));
  if (succeeded(checked))
    unwrap(builder)->set(unwrap(loc), unwrap(variable), unwrap(value));
  return wrap(checked);
}

static bool isCondition(MlirJoinIRBuilder builder, MlirLocation loc,
                        MlirValue value) {
  return succeeded(unwrap(builder)->checkCondition(unwrap(loc), unwrap(value)));
}

MlirValue mlirJoinIRBuilderNot(MlirJoinIRBuilder builder, MlirLocation loc,
                               MlirValue condition) {
  if (!isCondition(builder, loc, condition))
    return {};
  return wrap(unwrap(builder)->logicalNot(unwrap(loc), unwrap(condition)));
}

MlirLogicalResult mlirJoinIRBuilderBreak(MlirJoinIRBuilder builder,
                                         MlirLocation loc,
                                         MlirStringRef label) {
  return wrap(unwrap(builder)->breakOut(unwrap(loc), unwrap(label)));
}

MlirLogicalResult mlirJoinIRBuilderContinue(MlirJoinIRBuilder builder,
                                            MlirLocation loc,
                                            MlirStringRef label) {
  return wrap(unwrap(builder)->continueLoop(unwrap(loc), unwrap(label)));
}

MlirLogicalResult mlirJoinIRBuilderReturn(MlirJoinIRBuilder builder,
                                          MlirLocation loc, intptr_t numValues,
                                          const MlirValue *values) {
  SmallVector<Value> storage;
  return wrap(unwrap(builder)->returnValues(
      unwrap(loc), unwrapList(numValues, values, storage)));
}

void mlirJoinIRBuilderUnreachable(MlirJoinIRBuilder builder, MlirLocation loc) {
  unwrap(builder)->unreachable(unwrap(loc));
}

MlirOperation mlirJoinIRBuilderBeginFunction(MlirJoinIRBuilder builder,
                                             MlirLocation loc,
                                             MlirStringRef name,
                                             MlirType functionType) {
  auto type = dyn_cast<FunctionType>(unwrap(functionType));
  if (!type) {
    emitError(unwrap(loc)) << unwrap(functionType) << " is no function type";
    return {};
  }
  return wrap(unwrap(builder)->beginFunction(unwrap(loc), unwrap(name), type));
}

MlirOperation mlirJoinIRBuilderBeginReturnScope(MlirJoinIRBuilder builder,
                                                MlirLocation loc,
                                                intptr_t numResults,
                                                const MlirType *results) {
  SmallVector<Type> storage;
  return wrap(unwrap(builder)->beginReturnScope(
      unwrap(loc), unwrapList(numResults, results, storage)));
}

MlirOperation mlirJoinIRBuilderBeginBlock(MlirJoinIRBuilder builder,
                                          MlirLocation loc,
                                          MlirStringRef label) {
  return wrap(unwrap(builder)->beginBlock(unwrap(loc), unwrap(label)));
}

MlirOperation mlirJoinIRBuilderBeginIf(MlirJoinIRBuilder builder,
                                       MlirLocation loc, MlirValue condition) {
  if (!isCondition(builder, loc, condition))
    return {};
  return wrap(unwrap(builder)->beginIf(unwrap(loc), unwrap(condition)));
}

MlirLogicalResult mlirJoinIRBuilderBeginElse(MlirJoinIRBuilder builder,
                                             MlirLocation loc) {
  return wrap(unwrap(builder)->beginElse(unwrap(loc)));
}

MlirOperation mlirJoinIRBuilderBeginConditional(MlirJoinIRBuilder builder,
                                                MlirLocation loc, MlirType type,
                                                MlirValue condition) {
  if (!isCondition(builder, loc, condition))
    return {};
  return wrap(unwrap(builder)->beginConditional(unwrap(loc), unwrap(type),
                                                unwrap(condition)));
}

MlirOperation mlirJoinIRBuilderBeginSwitch(MlirJoinIRBuilder builder,
                                           MlirLocation loc, MlirValue value,
                                           intptr_t numCases,
                                           const intptr_t *caseSizes,
                                           const int64_t *caseValues) {
  SmallVector<SmallVector<int64_t>> cases;
  for (intptr_t size : ArrayRef(caseSizes, numCases)) {
    cases.emplace_back(caseValues, caseValues + size);
    caseValues += size;
  }
  return wrap(unwrap(builder)->beginSwitch(unwrap(loc), unwrap(value), cases));
}

MlirOperation mlirJoinIRBuilderBeginLoop(MlirJoinIRBuilder builder,
                                         MlirLocation loc) {
  return wrap(unwrap(builder)->beginLoop(unwrap(loc)));
}

MlirLogicalResult mlirJoinIRBuilderLeaveUnless(MlirJoinIRBuilder builder,
                                               MlirLocation loc,
                                               MlirValue condition) {
  if (!isCondition(builder, loc, condition))
    return mlirLogicalResultFailure();
  return require(unwrap(builder)->leaveUnless(unwrap(condition)), loc,
                 notInLoop);
}

MlirLogicalResult mlirJoinIRBuilderStartStep(MlirJoinIRBuilder builder,
                                             MlirLocation loc) {
  return require(unwrap(builder)->startStep(), loc, notInLoop);
}

MlirLogicalResult mlirJoinIRBuilderBeginBody(MlirJoinIRBuilder builder,
                                             MlirLocation loc,
                                             MlirStringRef label) {
  return require(unwrap(builder)->beginBody(unwrap(label)), loc, notInLoop);
}

MlirOperation mlirJoinIRBuilderBeginRange(MlirJoinIRBuilder builder,
                                          MlirLocation loc,
                                          MlirJoinIRRange range,
                                          MlirStringRef label,
                                          MlirValue *value) {
  CountedRange unwrapped{unwrap(range.start), unwrap(range.stop),
                         unwrap(range.step), range.isStepPositive,
                         unwrap(range.name)};
  if (failed(unwrap(builder)->checkRange(unwrap(loc), unwrapped)))
    return {};
  auto [loop, current] =
      unwrap(builder)->beginRange(unwrap(loc), unwrapped, unwrap(label));
  *value = wrap(current);
  return wrap(loop);
}

MlirOperation mlirJoinIRBuilderBeginScope(MlirJoinIRBuilder builder,
                                          MlirLocation loc) {
  return wrap(unwrap(builder)->beginScope(unwrap(loc)));
}

MlirLogicalResult mlirJoinIRBuilderBeginCleanup(MlirJoinIRBuilder builder,
                                                MlirLocation loc) {
  return wrap(unwrap(builder)->beginCleanup(unwrap(loc)));
}

MlirLogicalResult mlirJoinIRBuilderBeginDefer(MlirJoinIRBuilder builder,
                                              MlirLocation loc) {
  return wrap(unwrap(builder)->beginDefer(unwrap(loc)));
}

MlirLogicalResult mlirJoinIRBuilderNextArm(MlirJoinIRBuilder builder,
                                           MlirLocation loc, MlirValue value) {
  return require(unwrap(builder)->nextArm(unwrapOptional(value)), loc,
                 "no arm follows the innermost block");
}

MlirLogicalResult mlirJoinIRBuilderEnd(MlirJoinIRBuilder builder,
                                       MlirLocation loc, MlirValue value) {
  bool isOpen = unwrap(builder)->getDepth() > 0;
  if (isOpen)
    unwrap(builder)->end(unwrapOptional(value));
  return require(success(isOpen), loc, "no block is open");
}
