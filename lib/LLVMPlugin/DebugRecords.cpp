//===- DebugRecords.cpp - Keep variables in the debugger ------------------===//
// The passes never see debug records, so -g cannot sway them. Afterwards each
// record goes beside the nearest instruction of its block that survived. A scan
// may leave nothing of its loop, so each exit also repeats the records that
// were in force there.
//===----------------------------------------------------------------------===//

#include "DebugRecords.h"

#include "llvm/IR/DebugInfoMetadata.h"
#include "llvm/IR/DebugProgramInstruction.h"
#include "llvm/IR/Dominators.h"

using namespace llvm;
using namespace llvm::nests;

namespace {
/// The last record of each variable.
using Records = MapVector<DebugVariable, DbgVariableRecord *>;

class RecordCopier {
public:
  RecordCopier(const Nest &nest, Function &copy,
               const Counterparts &counterparts)
      : nest(nest), counterparts(counterparts), dominators(copy),
        start(copy.front().begin()) {}

  void copyBlock(BasicBlock &block);
  void copyToExit(CallInst &call, BasicBlock *target);

private:
  bool isInner(Value *value) const {
    auto *instruction = dyn_cast_or_null<Instruction>(value);
    return instruction && nest.contains(instruction);
  }
  Value *findValue(Value *old, Instruction *at);
  Value *findAtExit(Value *old, BasicBlock *from, BasicBlock *target,
                    CallInst &call);
  void place(DbgRecord &record, Instruction *before,
             function_ref<Value *(Value *)> map);

  const Nest &nest;
  const Counterparts &counterparts;
  DominatorTree dominators;
  BasicBlock::iterator start;
  DenseSet<DebugVariable> forgotten;
  DenseMap<BasicBlock *, Records> atEnd;
};
} // namespace

/// Whether the survivor of `use`'s user has that value at the same operand.
static bool keepsPlace(const Use &use) {
  auto *user = cast<Instruction>(use.getUser());
  if (auto *address = dyn_cast<GetElementPtrInst>(user))
    return use.getOperandNo() == 0 ||
           address->getSourceElementType()->isIntegerTy(8);
  return !isa<CallBase>(user) &&
         (!user->isCommutative() || isa<Constant>(user->getOperand(1)));
}

/// What `old` is in the copy, just before `at`; or null. A phi never survives,
/// but an instruction that used it shows what took its place.
Value *RecordCopier::findValue(Value *old, Instruction *at) {
  Instruction *same = counterparts.survivors.lookup(cast<Instruction>(old));
  if (same && dominators.dominates(same, at))
    return same;
  for (Use &use : old->uses()) {
    auto *user = cast<Instruction>(use.getUser());
    Instruction *survivor = counterparts.survivors.lookup(user);
    if (!survivor || survivor->getOpcode() != user->getOpcode() ||
        !keepsPlace(use))
      continue;
    // A constant may be the value only on the way to that user.
    auto *found =
        dyn_cast<Instruction>(survivor->getOperand(use.getOperandNo()));
    if (found && found->getType() == old->getType() &&
        dominators.dominates(found, at))
      return found;
  }
  return nullptr;
}

void RecordCopier::place(DbgRecord &record, Instruction *before,
                         function_ref<Value *(Value *)> map) {
  DbgRecord *clone = record.clone();
  before->getParent()->insertDbgRecordBefore(clone, before->getIterator());
  auto *variable = dyn_cast<DbgVariableRecord>(clone);
  if (!variable)
    return;
  if (variable->isDbgAssign() && isInner(variable->getAddress()))
    variable->setKillAddress();
  for (auto [index, old] : enumerate(to_vector(variable->location_ops()))) {
    if (!isInner(old))
      continue;
    Value *value = map(old);
    variable->replaceVariableLocationOp(
        index, value ? value : PoisonValue::get(old->getType()));
  }
}

void RecordCopier::copyBlock(BasicBlock &block) {
  // A record is in force if all predecessors agree. One that has not been
  // visited, as on a back edge, agrees with nothing.
  Records current = atEnd.lookup(*pred_begin(&block));
  for (BasicBlock *predecessor : predecessors(&block)) {
    auto other = atEnd.find(predecessor);
    current.remove_if([&](const auto &entry) {
      return other == atEnd.end() ||
             other->second.lookup(entry.first) != entry.second;
    });
  }

  SmallVector<DbgRecord *> waiting;
  auto flush = [&](Instruction *before) {
    for (DbgRecord *record : waiting)
      place(*record, before,
            [&](Value *old) { return findValue(old, before); });
    waiting.clear();
  };
  Instruction *last = nullptr;
  for (Instruction &instruction : block) {
    for (DbgRecord &record : instruction.getDbgRecordRange()) {
      auto *variable = dyn_cast<DbgVariableRecord>(&record);
      if (variable && variable->isDbgDeclare()) {
        place(record, &*start, [](Value *) { return nullptr; });
        continue;
      }
      waiting.push_back(&record);
      if (!variable)
        continue;
      current[DebugVariable(variable)] = variable;
      // Otherwise the value from before the nest would show during a scan.
      if (forgotten.insert(DebugVariable(variable)).second) {
        auto *unknown = DbgVariableRecord::createDbgVariableRecord(
            PoisonValue::get(Type::getInt1Ty(block.getContext())),
            variable->getVariable(),
            const_cast<DIExpression *>(DIExpression::convertToUndefExpression(
                variable->getExpression())),
            variable->getDebugLoc());
        start->getParent()->insertDbgRecordBefore(unknown, start);
      }
    }
    if (Instruction *survivor = counterparts.survivors.lookup(&instruction))
      flush(last = survivor);
  }
  if (last)
    flush(last->getNextNode());
  atEnd[&block] = std::move(current);
}

/// The operand of `call` that `old` is, if the nest left by `from`; or null.
Value *RecordCopier::findAtExit(Value *old, BasicBlock *from,
                                BasicBlock *target, CallInst &call) {
  SmallVector<Value *> passed;
  for (PHINode &phi : target->phis())
    passed.push_back(phi.getIncomingValueForBlock(from));
  append_range(passed, nest.exits.find(target)->second);
  for (auto [value, operand] : zip_equal(passed, call.args()))
    if (value == old)
      return operand;
  return isInner(old) ? nullptr : old;
}

void RecordCopier::copyToExit(CallInst &call, BasicBlock *target) {
  auto edges = filter_to_vector(predecessors(target), [&](BasicBlock *block) {
    return nest.blocks.contains(block);
  });
  // The call stands for all of these edges, so they must give the same value.
  for (DbgVariableRecord *first : make_second_range(atEnd[edges[0]])) {
    auto valuesOn = [&](DbgVariableRecord *record, BasicBlock *from) {
      return map_to_vector(to_vector(record->location_ops()), [&](Value *old) {
        return findAtExit(old, from, target, call);
      });
    };
    SmallVector<Value *> values = valuesOn(first, edges[0]);
    if (is_contained(values, nullptr) || !all_of(edges, [&](BasicBlock *from) {
          DbgVariableRecord *own = atEnd[from].lookup(DebugVariable(first));
          return own && own->getExpression() == first->getExpression() &&
                 valuesOn(own, from) == values;
        }))
      continue;
    auto *record =
        new DbgVariableRecord(first->getRawLocation(), first->getVariable(),
                              first->getExpression(), first->getDebugLoc());
    call.getParent()->insertDbgRecordBefore(record, call.getIterator());
    for (auto [index, value] : enumerate(values))
      record->replaceVariableLocationOp(index, value);
  }
}

void nests::copyDebugRecords(const Nest &nest, Function &copy,
                             const Counterparts &counterparts) {
  RecordCopier copier(nest, copy, counterparts);
  for (BasicBlock *block : nest.blocks)
    copier.copyBlock(*block);
  for (auto [call, target] : counterparts.exits)
    copier.copyToExit(*call, target);
}
