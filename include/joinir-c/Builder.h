//===- Builder.h - C API for building statements ------------------*- C -*-===//
// This is `joinir::StackBuilder`, whose header says what each call does. Other
// ops go at the end of `mlirJoinIRBuilderGetBlock`.
//
// A call that meets a mistake reports it as a diagnostic, builds nothing, and
// returns failure or a null handle. The builder can be used again afterwards.
// An empty label stands for none.
//===----------------------------------------------------------------------===//

#ifndef JOINIR_C_BUILDER_H
#define JOINIR_C_BUILDER_H

#include "mlir-c/IR.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef struct MlirJoinIRBuilder {
  void *ptr;
} MlirJoinIRBuilder;

/// The builder must be destroyed before its context.
MLIR_CAPI_EXPORTED MlirJoinIRBuilder
mlirJoinIRBuilderCreate(MlirContext context);
MLIR_CAPI_EXPORTED void mlirJoinIRBuilderDestroy(MlirJoinIRBuilder builder);

/// Builds in `block` before `before`, or at its end if `before` is null.
MLIR_CAPI_EXPORTED void
mlirJoinIRBuilderSetInsertionPoint(MlirJoinIRBuilder builder, MlirBlock block,
                                   MlirOperation before);
MLIR_CAPI_EXPORTED MlirBlock
mlirJoinIRBuilderGetBlock(MlirJoinIRBuilder builder);
MLIR_CAPI_EXPORTED bool mlirJoinIRBuilderIsReachable(MlirJoinIRBuilder builder);
MLIR_CAPI_EXPORTED intptr_t
mlirJoinIRBuilderGetDepth(MlirJoinIRBuilder builder);
MLIR_CAPI_EXPORTED void mlirJoinIRBuilderDiscard(MlirJoinIRBuilder builder,
                                                 MlirOperation op);

// Variables and conditions.

MLIR_CAPI_EXPORTED MlirValue mlirJoinIRBuilderDeclare(MlirJoinIRBuilder builder,
                                                      MlirLocation loc,
                                                      MlirStringRef name,
                                                      MlirType type);
MLIR_CAPI_EXPORTED MlirValue mlirJoinIRBuilderGet(MlirJoinIRBuilder builder,
                                                  MlirLocation loc,
                                                  MlirValue variable);
MLIR_CAPI_EXPORTED MlirLogicalResult
mlirJoinIRBuilderSet(MlirJoinIRBuilder builder, MlirLocation loc,
                     MlirValue variable, MlirValue value);
MLIR_CAPI_EXPORTED MlirValue mlirJoinIRBuilderNot(MlirJoinIRBuilder builder,
                                                  MlirLocation loc,
                                                  MlirValue condition);

// Exits.

MLIR_CAPI_EXPORTED MlirLogicalResult mlirJoinIRBuilderBreak(
    MlirJoinIRBuilder builder, MlirLocation loc, MlirStringRef label);
MLIR_CAPI_EXPORTED MlirLogicalResult mlirJoinIRBuilderContinue(
    MlirJoinIRBuilder builder, MlirLocation loc, MlirStringRef label);
MLIR_CAPI_EXPORTED MlirLogicalResult
mlirJoinIRBuilderReturn(MlirJoinIRBuilder builder, MlirLocation loc,
                        intptr_t numValues, const MlirValue *values);
MLIR_CAPI_EXPORTED void mlirJoinIRBuilderUnreachable(MlirJoinIRBuilder builder,
                                                     MlirLocation loc);

// Each `Begin` opens a block, which `mlirJoinIRBuilderEnd` closes.

MLIR_CAPI_EXPORTED MlirOperation
mlirJoinIRBuilderBeginFunction(MlirJoinIRBuilder builder, MlirLocation loc,
                               MlirStringRef name, MlirType functionType);
MLIR_CAPI_EXPORTED MlirOperation
mlirJoinIRBuilderBeginReturnScope(MlirJoinIRBuilder builder, MlirLocation loc,
                                  intptr_t numResults, const MlirType *results);
MLIR_CAPI_EXPORTED MlirOperation mlirJoinIRBuilderBeginBlock(
    MlirJoinIRBuilder builder, MlirLocation loc, MlirStringRef label);

MLIR_CAPI_EXPORTED MlirOperation mlirJoinIRBuilderBeginIf(
    MlirJoinIRBuilder builder, MlirLocation loc, MlirValue condition);
MLIR_CAPI_EXPORTED MlirLogicalResult
mlirJoinIRBuilderBeginElse(MlirJoinIRBuilder builder, MlirLocation loc);
MLIR_CAPI_EXPORTED MlirOperation
mlirJoinIRBuilderBeginConditional(MlirJoinIRBuilder builder, MlirLocation loc,
                                  MlirType type, MlirValue condition);
/// Arm `i` takes the next `caseSizes[i]` of `caseValues`.
MLIR_CAPI_EXPORTED MlirOperation mlirJoinIRBuilderBeginSwitch(
    MlirJoinIRBuilder builder, MlirLocation loc, MlirValue value,
    intptr_t numCases, const intptr_t *caseSizes, const int64_t *caseValues);

MLIR_CAPI_EXPORTED MlirOperation
mlirJoinIRBuilderBeginLoop(MlirJoinIRBuilder builder, MlirLocation loc);
MLIR_CAPI_EXPORTED MlirLogicalResult mlirJoinIRBuilderLeaveUnless(
    MlirJoinIRBuilder builder, MlirLocation loc, MlirValue condition);
MLIR_CAPI_EXPORTED MlirLogicalResult
mlirJoinIRBuilderStartStep(MlirJoinIRBuilder builder, MlirLocation loc);
MLIR_CAPI_EXPORTED MlirLogicalResult mlirJoinIRBuilderBeginBody(
    MlirJoinIRBuilder builder, MlirLocation loc, MlirStringRef label);

/// `joinir::CountedRange`. `step` may be null.
typedef struct MlirJoinIRRange {
  MlirValue start;
  MlirValue stop;
  MlirValue step;
  bool isStepPositive;
  MlirStringRef name;
} MlirJoinIRRange;

/// Gives the loop, and stores the value of the current trip in `value`.
MLIR_CAPI_EXPORTED MlirOperation mlirJoinIRBuilderBeginRange(
    MlirJoinIRBuilder builder, MlirLocation loc, MlirJoinIRRange range,
    MlirStringRef label, MlirValue *value);

MLIR_CAPI_EXPORTED MlirOperation
mlirJoinIRBuilderBeginScope(MlirJoinIRBuilder builder, MlirLocation loc);
MLIR_CAPI_EXPORTED MlirLogicalResult
mlirJoinIRBuilderBeginCleanup(MlirJoinIRBuilder builder, MlirLocation loc);
MLIR_CAPI_EXPORTED MlirLogicalResult
mlirJoinIRBuilderBeginDefer(MlirJoinIRBuilder builder, MlirLocation loc);

/// `value` is what the arm of a conditional gives, and otherwise null.
MLIR_CAPI_EXPORTED MlirLogicalResult mlirJoinIRBuilderNextArm(
    MlirJoinIRBuilder builder, MlirLocation loc, MlirValue value);
MLIR_CAPI_EXPORTED MlirLogicalResult mlirJoinIRBuilderEnd(
    MlirJoinIRBuilder builder, MlirLocation loc, MlirValue value);

#ifdef __cplusplus
}
#endif

#endif // JOINIR_C_BUILDER_H
