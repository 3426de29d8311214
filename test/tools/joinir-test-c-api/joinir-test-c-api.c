//===- joinir-test-c-api.c - Use the C API from C -------------------------===//

#include "joinir-c/Builder.h"
#include "joinir-c/Dialect.h"
#include "joinir-c/Explain.h"
#include "joinir-c/Passes.h"
#include "mlir-c/BuiltinTypes.h"
#include "mlir-c/ExecutionEngine.h"
#include "mlir-c/RegisterEverything.h"

#include <stdio.h>
#include <stdlib.h>

#define TEXT mlirStringRefCreateFromCString

static const char *const source =
    "func.func @power(%n: i64) -> i64 {\n"
    "  %one = arith.constant 1 : i64\n"
    "  %r = joinir.loop %double(%p = %one : i64) -> i64 {\n"
    "    %enough = arith.cmpi uge, %p, %n : i64\n"
    "    joinir.if %enough { joinir.break %double(%p : i64) }\n"
    "    %next = arith.addi %p, %p : i64\n"
    "    joinir.continue %double(%next : i64)\n"
    "  }\n"
    "  return %r : i64\n"
    "}\n";

static void print(MlirStringRef text, void *unused) {
  fwrite(text.data, 1, text.length, stdout);
}

static void require(MlirLogicalResult result) {
  if (mlirLogicalResultIsFailure(result))
    exit(1);
}

static void testTypes(MlirContext context) {
  MlirType label = mlirJoinIRLabelTypeGet(context);
  MlirType i32 = mlirIntegerTypeGet(context, 32);
  MlirType var = mlirJoinIRVarTypeGet(i32);
  mlirTypePrint(label, print, NULL);
  printf(": %d %d %d\n", mlirTypeIsAJoinIRLabel(label),
         mlirTypeIsAJoinIRLabel(var),
         mlirTypeIDEqual(mlirTypeGetTypeID(label),
                         mlirJoinIRLabelTypeGetTypeID()));
  mlirTypePrint(var, print, NULL);
  printf(": %d %d %d %d\n", mlirTypeIsAJoinIRVar(var),
         mlirTypeIsAJoinIRVar(label),
         mlirTypeIDEqual(mlirTypeGetTypeID(var), mlirJoinIRVarTypeGetTypeID()),
         mlirTypeEqual(mlirJoinIRVarTypeGetValueType(var), i32));

  const uint8_t members[] = {'c', 'a', 'b', 'x'};
  MlirAttribute set = mlirJoinIRByteSetAttrGet(context, 4, members);
  mlirAttributePrint(set, print, NULL);
  printf(": %d %d %d %d\n", mlirAttributeIsAJoinIRByteSet(set),
         mlirJoinIRByteSetAttrContains(set, 'd'),
         mlirJoinIRByteSetAttrContains(set, 'x'),
         mlirTypeIDEqual(mlirAttributeGetTypeID(set),
                         mlirJoinIRByteSetAttrGetTypeID()));
}

static void testBuilding(MlirContext context) {
  MlirLocation loc = mlirLocationUnknownGet(context);
  MlirType labelType = mlirJoinIRLabelTypeGet(context);
  MlirBlock body = mlirBlockCreate(1, &labelType, &loc);
  MlirValue label = mlirBlockGetArgument(body, 0);
  MlirOperationState state = mlirOperationStateGet(TEXT("joinir.break"), loc);
  mlirOperationStateAddOperands(&state, 1, &label);
  mlirBlockAppendOwnedOperation(body, mlirOperationCreate(&state));

  MlirRegion region = mlirRegionCreate();
  mlirRegionAppendOwnedBlock(region, body);
  state = mlirOperationStateGet(TEXT("joinir.loop"), loc);
  mlirOperationStateAddOwnedRegions(&state, 1, &region);
  MlirOperation loop = mlirOperationCreate(&state);
  printf("verifies: %d\n", mlirOperationVerify(loop));
  mlirOperationPrint(loop, print, NULL);
  mlirOperationDestroy(loop);
}

/// def first(n): for i in range(n, n): return i; else: return n
static void testStatements(MlirContext context) {
  MlirLocation loc = mlirLocationUnknownGet(context);
  MlirModule module = mlirModuleCreateEmpty(loc);
  MlirJoinIRBuilder b = mlirJoinIRBuilderCreate(context);
  MlirValue none = {NULL};
  mlirJoinIRBuilderSetInsertionPoint(b, mlirModuleGetBody(module),
                                     (MlirOperation){NULL});
  MlirOperation function = mlirJoinIRBuilderBeginFunction(
      b, loc, TEXT("first"), mlirTypeParseGet(context, TEXT("(i32) -> i32")));
  MlirValue n = mlirBlockGetArgument(
      mlirRegionGetFirstBlock(mlirOperationGetRegion(function, 0)), 0);
  printf("mistakes: %d %d %d\n",
         mlirOperationIsNull(mlirJoinIRBuilderBeginIf(b, loc, n)),
         mlirLogicalResultIsFailure(mlirJoinIRBuilderBreak(b, loc, TEXT(""))),
         mlirLogicalResultIsFailure(mlirJoinIRBuilderStartStep(b, loc)));

  MlirValue i;
  MlirJoinIRRange range = {n, n, none, false, TEXT("i")};
  mlirJoinIRBuilderBeginRange(b, loc, range, TEXT(""), &i);
  require(mlirJoinIRBuilderReturn(b, loc, 1, &i));
  require(mlirJoinIRBuilderEnd(b, loc, none));
  require(mlirJoinIRBuilderBeginElse(b, loc));
  require(mlirJoinIRBuilderReturn(b, loc, 1, &n));
  require(mlirJoinIRBuilderEnd(b, loc, none));
  printf("reachable: %d\n", mlirJoinIRBuilderIsReachable(b));
  require(mlirJoinIRBuilderEnd(b, loc, none));
  printf("nothing to close: %d\n",
         mlirLogicalResultIsFailure(mlirJoinIRBuilderEnd(b, loc, none)));
  mlirJoinIRBuilderDestroy(b);

  require(mlirJoinIRExplainLoops(module, MlirJoinIRExplainJSON, TEXT("native"),
                                 TEXT(""), print, NULL));
  mlirModuleDestroy(module);
}

/// Runs `manager` on a fresh copy of `source`, and destroys it.
static MlirModule lower(MlirContext context, MlirPassManager manager) {
  MlirModule module = mlirModuleCreateParse(context, TEXT(source));
  require(mlirPassManagerRunOnOp(manager, mlirModuleGetOperation(module)));
  mlirPassManagerDestroy(manager);
  return module;
}

static void printLowered(const char *title, MlirContext context,
                         MlirPassManager manager) {
  MlirModule module = lower(context, manager);
  puts(title);
  mlirOperationPrint(mlirModuleGetOperation(module), print, NULL);
  mlirModuleDestroy(module);
}

static void testPasses(MlirContext context) {
  MlirPassManager manager = mlirPassManagerCreate(context);
  mlirPassManagerAddOwnedPass(
      manager, mlirCreateJoinIRConversionConvertJoinIRToCFPass());
  printLowered("one pass", context, manager);

  manager = mlirPassManagerCreate(context);
  mlirJoinIRAddToSCFPipeline(mlirPassManagerGetAsOpPassManager(manager));
  printLowered("a pipeline", context, manager);

  mlirJoinIRRegisterPasses();
  mlirJoinIRRegisterPasses();
  manager = mlirPassManagerCreate(context);
  require(mlirParsePassPipeline(mlirPassManagerGetAsOpPassManager(manager),
                                TEXT("builtin.module(joinir-to-llvm)"), print,
                                NULL));
  printLowered("by name", context, manager);
}

static void testRunning(MlirContext context) {
  MlirPassManager manager = mlirPassManagerCreate(context);
  MlirOpPassManager passes = mlirPassManagerGetAsOpPassManager(manager);
  printf("refused: %d\n",
         mlirLogicalResultIsFailure(mlirJoinIRAddToLLVMPipeline(
             passes, TEXT("speed=11"), print, NULL)));
  require(mlirJoinIRAddToLLVMPipeline(passes, TEXT("cpu=native via=scf"), print,
                                      NULL));
  MlirModule module = lower(context, manager);

  mlirRegisterAllLLVMTranslations(context);
  MlirExecutionEngine engine =
      mlirExecutionEngineCreate(module, 2, 0, NULL, false, false);
  int64_t (*power)(int64_t) =
      (int64_t (*)(int64_t))mlirExecutionEngineLookup(engine, TEXT("power"));
  printf("power(1000) = %d\n", (int)power(1000));
  mlirExecutionEngineDestroy(engine);
  mlirModuleDestroy(module);
}

int main(void) {
  MlirDialectRegistry registry = mlirDialectRegistryCreate();
  mlirRegisterAllDialects(registry);
  MlirContext context = mlirContextCreateWithRegistry(registry, true);
  mlirDialectRegistryDestroy(registry);
  mlirDialectHandleLoadDialect(mlirGetDialectHandle__joinir__(), context);

  testTypes(context);
  testBuilding(context);
  testStatements(context);
  testPasses(context);
  testRunning(context);
  mlirContextDestroy(context);
  return 0;
}
