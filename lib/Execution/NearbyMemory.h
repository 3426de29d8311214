//===- NearbyMemory.h - Keep a module's sections together -------*- C++ -*-===//

#ifndef JOINIR_LIB_EXECUTION_NEARBYMEMORY_H
#define JOINIR_LIB_EXECUTION_NEARBYMEMORY_H

#include "llvm/ExecutionEngine/SectionMemoryManager.h"
#include "llvm/Support/Process.h"

namespace mlir::joinir {

/// Gives the JIT its sections out of one range of addresses. Code in the small
/// model reaches its data by 32-bit offsets, and separate mappings may lie
/// further apart than that, which the JIT's linker does not notice.
class NearbyMemory final : public llvm::SectionMemoryManager::MemoryMapper {
public:
  using Memory = llvm::sys::Memory;
  using MemoryBlock = llvm::sys::MemoryBlock;

  /// Takes addresses only: pages cost memory once they are used.
  std::error_code reserve(size_t size) {
    std::error_code error;
    range = llvm::sys::OwningMemoryBlock(
        Memory::allocateMappedMemory(size, nullptr, Memory::MF_READ, error));
    return error;
  }

  MemoryBlock
  allocateMappedMemory(llvm::SectionMemoryManager::AllocationPurpose,
                       size_t size, const MemoryBlock *, unsigned flags,
                       std::error_code &error) override {
    size = llvm::alignTo(size, llvm::sys::Process::getPageSizeEstimate());
    if (size > range.allocatedSize() - used) {
      error = std::make_error_code(std::errc::not_enough_memory);
      return {};
    }
    MemoryBlock block(static_cast<char *>(range.base()) + used, size);
    used += size;
    error = Memory::protectMappedMemory(block, flags);
    return block;
  }

  std::error_code protectMappedMemory(const MemoryBlock &block,
                                      unsigned flags) override {
    return Memory::protectMappedMemory(block, flags);
  }

  /// The range goes as a whole.
  std::error_code releaseMappedMemory(MemoryBlock &) override { return {}; }

private:
  llvm::sys::OwningMemoryBlock range;
  size_t used = 0;
};

} // namespace mlir::joinir

#endif // JOINIR_LIB_EXECUTION_NEARBYMEMORY_H
