//===- BodyWriter.h - Write blocks in the llvm dialect ----------*- C++ -*-===//

#ifndef JOINIR_LIB_LLVMPLUGIN_BODYWRITER_H
#define JOINIR_LIB_LLVMPLUGIN_BODYWRITER_H

#include "Candidates.h"
#include "Symbols.h"

namespace mlir::joinir::plugin {

/// Writes LLVM blocks into the body of an MLIR function. What lies outside
/// those blocks is up to the subclass, which writes a nest or a helper.
class BodyWriter {
public:
  virtual ~BodyWriter() = default;

protected:
  /// `body` has an entry block, in which constants go.
  BodyWriter(Region &body, Symbols &symbols)
      : body(body), symbols(symbols), builder(symbols.builder) {}

  /// A value that no written instruction defines, and that is not a constant.
  virtual Value getOuter(llvm::Value *value) = 0;
  /// The block to which the edge `from`, `to` leads. It has the phis of `to` as
  /// its arguments.
  virtual Block *getSuccessor(llvm::BasicBlock *from, llvm::BasicBlock *to) = 0;
  /// Writes an instruction that is neither a phi nor a branch. For an invoke,
  /// it writes only the call.
  virtual void write(llvm::Instruction &instruction) = 0;

  /// Adds an empty block with the phis of `block` as its arguments.
  Block *addBlock(llvm::BasicBlock *block);
  /// Writes `order`, which is in reverse post-order.
  void writeBlocks(ArrayRef<llvm::BasicBlock *> order);
  void
  writeBranch(llvm::Instruction &terminator,
              function_ref<Block *(llvm::BasicBlock *, SmallVector<Value> &)>
                  getTarget);

  Operation *writePlain(llvm::Instruction &instruction);
  Operation *writeLibraryCall(llvm::CallInst &call);
  /// Writes the call that stands for `instruction`, with `more` as its last
  /// operands.
  Operation *writeStep(llvm::Instruction &instruction, ValueRange more = {});

  Value get(llvm::Value *value);
  /// What the phis of `to` take from `from`.
  SmallVector<Value> getIncoming(llvm::BasicBlock *from, llvm::BasicBlock *to);
  /// Records that `op` is what `instruction` became.
  Operation *bind(llvm::Instruction &instruction, Operation *op);
  void setLocation(llvm::Instruction &instruction) {
    builder.setLoc(getLocationOf(instruction, builder.getContext()));
  }

  Region &body;
  Symbols &symbols;
  ImplicitLocOpBuilder builder;
  DenseMap<llvm::Value *, Value> values;
  DenseMap<llvm::BasicBlock *, Block *> blocks;

private:
  Value createConstant(llvm::Constant &constant);
};

} // namespace mlir::joinir::plugin

#endif // JOINIR_LIB_LLVMPLUGIN_BODYWRITER_H
