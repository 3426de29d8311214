//===- ControlOps.cpp - Building and verifying control flow ---------------===//

#include "Advice.h"
#include "joinir/Dialect/JoinIR/IR/JoinIROps.h"
#include "mlir/Dialect/UB/IR/UBOps.h"
#include "llvm/ADT/DenseSet.h"

using namespace mlir;
using namespace mlir::joinir;

static Block &addLabelledBody(OperationState &state) {
  Block &body = state.addRegion()->emplaceBlock();
  body.addArgument(LabelType::get(state.getContext()), state.location);
  return body;
}

void LoopOp::build(OpBuilder &, OperationState &state, TypeRange resultTypes,
                   ValueRange initialValues) {
  state.addTypes(resultTypes);
  state.addOperands(initialValues);
  Block &body = addLabelledBody(state);
  for (Value value : initialValues)
    body.addArgument(value.getType(), state.location);
}

void JoinOp::build(OpBuilder &, OperationState &state, TypeRange resultTypes) {
  state.addTypes(resultTypes);
  addLabelledBody(state);
}

void IfOp::build(OpBuilder &, OperationState &state, TypeRange resultTypes,
                 Value condition, bool withElse) {
  state.addTypes(resultTypes);
  state.addOperands(condition);
  state.addRegion()->emplaceBlock();
  Region *elseRegion = state.addRegion();
  if (withElse)
    elseRegion->emplaceBlock();
}

void SwitchOp::build(OpBuilder &builder, OperationState &state,
                     TypeRange resultTypes, Value value,
                     ArrayRef<SmallVector<int64_t>> cases) {
  state.addTypes(resultTypes);
  state.addOperands(value);
  state.addRegion()->emplaceBlock();
  SmallVector<Attribute> lists;
  for (ArrayRef<int64_t> values : cases) {
    lists.push_back(builder.getDenseI64ArrayAttr(values));
    state.addRegion()->emplaceBlock();
  }
  state.getOrAddProperties<Properties>().cases = builder.getArrayAttr(lists);
}

SmallVector<Region *> LoopOp::getLoopRegions() { return {&getRegion()}; }

static unsigned getWidth(Type type) {
  return type.isIndex() ? IndexType::kInternalStorageBitWidth
                        : type.getIntOrFloatBitWidth();
}

SmallVector<APInt> SwitchOp::getCaseValues(unsigned index) {
  unsigned width = getWidth(getValue().getType());
  SmallVector<APInt> values;
  auto listed = cast<DenseI64ArrayAttr>(getCases()[index]);
  for (int64_t value : listed.asArrayRef())
    values.push_back(APInt(64, value, /*isSigned=*/true).sextOrTrunc(width));
  return values;
}

Region &SwitchOp::getArmFor(const APInt &value) {
  // An llvm constant may be held wider or narrower than its type.
  unsigned width = getWidth(getValue().getType());
  for (auto [index, arm] : llvm::enumerate(getCaseRegions()))
    if (llvm::is_contained(getCaseValues(index), value.sextOrTrunc(width)))
      return arm;
  return getDefaultRegion();
}

Region &mlir::joinir::getArmFor(Operation *choice, const APInt &selector) {
  auto ifOp = dyn_cast<IfOp>(choice);
  return ifOp ? ifOp.getArmFor(selector)
              : cast<SwitchOp>(choice).getArmFor(selector);
}

bool mlir::joinir::mayComplete(Operation *op) {
  if (isa<LoopOp, JoinOp>(op))
    return !llvm::all_of(op->getRegion(0).getArgument(0).getUsers(),
                         llvm::IsaPred<ContinueOp>);
  if (isa<ScopeOp>(op))
    return llvm::all_of(op->getRegions(), yields);
  return llvm::any_of(op->getRegions(), yields);
}

/// Checks that `op` passes `values` of the types of the `what` of `target`.
static LogicalResult verifyPassed(Operation *op, ValueRange values,
                                  Operation *target, TypeRange expected,
                                  StringRef what) {
  if (llvm::equal(values.getTypes(), expected))
    return success();
  StringRef kind = target->getName().stripDialect();
  InFlightDiagnostic diag = op->emitOpError("passes (")
                            << values.getTypes() << ") to its " << kind;
  diag.attachNote(target->getLoc())
      << "the " << kind << " has " << what << " (" << expected << ")";
  return diag;
}

/// Says what to write instead, if `block` ends in a function's return.
static LogicalResult explainReturn(InFlightDiagnostic diag, Block &block) {
  if (!block.empty() &&
      block.back().getName().getStringRef().ends_with(".return"))
    diag.attachNote(block.back().getLoc()) << howToReturn;
  return diag;
}

static LogicalResult verifyLabelledBody(Operation *op, Block &body) {
  // label_c1
  for (Operation *user : body.getArgument(0).getUsers()) {
    if (isa<ExitOpInterface>(user))
      continue;
    InFlightDiagnostic diag =
        op->emitOpError("has a label that only exits may use");
    diag.attachNote(user->getLoc()) << "used by '" << user->getName() << "'";
    return diag;
  }
  // body_c1
  if (body.empty() || !isa<ExitOpInterface, ub::UnreachableOp>(body.back()))
    return explainReturn(
        op->emitOpError("needs a body that ends in 'joinir.break', "
                        "'joinir.continue', 'joinir.jump' or "
                        "'ub.unreachable'"),
        body);
  return success();
}

LogicalResult LoopOp::verify() {
  // loop_c1
  SmallVector<Type> expected = {LabelType::get(getContext())};
  llvm::append_range(expected, getOperandTypes());
  if (!llvm::equal(getBody()->getArgumentTypes(), expected))
    return emitOpError("needs a body with the arguments (") << expected << ")";
  return verifyLabelledBody(*this, *getBody());
}

LogicalResult JoinOp::verify() {
  // join_c1
  if (getBody()->getNumArguments() != 1 ||
      !isa<LabelType>(getLabel().getType()))
    return emitOpError("needs a body whose only argument is a label");
  return verifyLabelledBody(*this, *getBody());
}

// arm_c1
static LogicalResult verifyArms(Operation *op) {
  for (Region &arm : op->getRegions())
    for (Block &block : arm)
      if (block.empty() ||
          !isa<YieldOp, ExitOpInterface, ub::UnreachableOp>(block.back()))
        return explainReturn(
            op->emitOpError("needs arms that end in 'joinir.yield', an exit "
                            "or 'ub.unreachable'"),
            block);
  return success();
}

LogicalResult IfOp::verify() {
  // if_c1
  if (getNumResults() != 0 && getElseRegion().empty())
    return emitOpError("has results, so it needs an 'else'");
  return verifyArms(*this);
}

LogicalResult SwitchOp::verify() {
  // switch_c1
  auto lists = getCases().getAsRange<DenseI64ArrayAttr>();
  if (getCases().size() != getCaseRegions().size() ||
      llvm::any_of(lists, [](DenseI64ArrayAttr list) { return list.empty(); }))
    return emitOpError("needs one or more values for each case");

  unsigned width = getWidth(getValue().getType());
  DenseSet<APInt> seen;
  for (auto [index, list] : llvm::enumerate(lists)) {
    for (auto [written, value] :
         llvm::zip(list.asArrayRef(), getCaseValues(index))) {
      // switch_c2
      if (!llvm::isIntN(width, written) && !llvm::isUIntN(width, written))
        return emitOpError("has the case ")
               << written << ", which does not fit " << getValue().getType();
      // switch_c3
      if (!seen.insert(value).second)
        return emitOpError("lists the case ") << written << " twice";
    }
  }
  return verifyArms(*this);
}

LogicalResult YieldOp::verify() {
  // yield_c1
  Operation *parent = (*this)->getParentOp();
  if (isa<ScanOp>(parent) || isCleanup((*this)->getParentRegion()))
    return success();
  return verifyPassed(*this, getValues(), parent, parent->getResultTypes(),
                      "results");
}

/// Checks that `exit` can reach its target, a `TargetOp`.
template <typename TargetOp>
static LogicalResult verifyTarget(ExitOpInterface exit) {
  // exit_c1
  auto label = dyn_cast<BlockArgument>(exit.getLabel());
  Operation *target = label ? exit.getTarget() : nullptr;
  if (!isa_and_nonnull<TargetOp>(target) || !target->isProperAncestor(exit)) {
    InFlightDiagnostic diag = exit.emitOpError("needs the label of an ")
                              << "enclosing '" << TargetOp::getOperationName()
                              << "'";
    diag.attachNote(exit.getLabel().getLoc()) << "the label is defined here";
    return diag;
  }
  for (Region *region = exit->getParentRegion();
       region->getParentOp() != target; region = region->getParentRegion()) {
    Operation *op = region->getParentOp();
    // scope_c3
    if (isCleanup(region)) {
      InFlightDiagnostic diag = exit.emitOpError("cannot leave a cleanup");
      diag.attachNote(op->getLoc()) << "it is in the cleanup of this scope";
      return diag;
    }
    // exit_c2
    if (isControlFlow(op))
      continue;
    InFlightDiagnostic diag = exit.emitOpError("cannot leave '")
                              << op->getName() << "'";
    diag.attachNote(op->getLoc())
        << "an exit may cross only 'joinir' loops, joins, ifs, switches and "
           "scopes";
    return diag;
  }
  return success();
}

// exit_c3
static LogicalResult verifyPassesResults(ExitOpInterface exit) {
  return verifyPassed(exit, exit.getValues(), exit.getTarget(),
                      exit.getTarget()->getResultTypes(), "results");
}

LogicalResult ContinueOp::verify() {
  if (failed(verifyTarget<LoopOp>(*this)))
    return failure();
  return verifyPassed(*this, getValues(), getTarget(),
                      getTarget()->getOperandTypes(), "carriers");
}

LogicalResult BreakOp::verify() {
  return success(succeeded(verifyTarget<LoopOp>(*this)) &&
                 succeeded(verifyPassesResults(*this)));
}

LogicalResult JumpOp::verify() {
  return success(succeeded(verifyTarget<JoinOp>(*this)) &&
                 succeeded(verifyPassesResults(*this)));
}
