//===- ToSCF.cpp - The joinir-to-scf pipeline -----------------------------===//

#include "joinir/Pipelines/Pipelines.h"

using namespace mlir;

void joinir::buildToSCFPipeline(OpPassManager &pm) {}
