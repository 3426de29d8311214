//===- Bytecode.cpp - Versions of the dialect's bytecode ------------------===//
// Version 1 is release 0.1. Version 2 adds the stride of a scan.
//===----------------------------------------------------------------------===//

#include "Bytecode.h"

#include "joinir/Dialect/JoinIR/IR/JoinIROps.h"
#include "mlir/Bytecode/Encoding.h"

using namespace mlir;
using namespace mlir::joinir;

static constexpr uint64_t currentVersion = 2;

namespace {
struct Version final : DialectVersion {
  explicit Version(uint64_t number) : number(number) {}
  uint64_t number;
};
} // namespace

void JoinIRBytecode::writeVersion(DialectBytecodeWriter &writer) const {
  writer.writeVarInt(currentVersion);
}

std::unique_ptr<DialectVersion>
JoinIRBytecode::readVersion(DialectBytecodeReader &reader) const {
  uint64_t version = 0;
  if (failed(reader.readVarInt(version)))
    return nullptr;
  if (version <= currentVersion)
    return std::make_unique<Version>(version);
  reader.emitError() << "this bytecode has version " << version
                     << " of the joinir dialect, and needs a newer JoinIR";
  return nullptr;
}

// Up to the stride, this is the encoding that MLIR generated for version 1.
LogicalResult ScanOp::readProperties(DialectBytecodeReader &reader,
                                     OperationState &state) {
  auto &own = state.getOrAddProperties<Properties>();
  bool hasNativeSizes =
      reader.getBytecodeVersion() >= bytecode::kNativePropertiesODSSegmentSize;
  DenseI32ArrayAttr sizes;
  if (failed(reader.readOptionalAttribute(own.backward)) ||
      failed(reader.readOptionalAttribute(own.immutable)) ||
      (!hasNativeSizes && failed(reader.readAttribute(sizes))) ||
      failed(reader.readAttribute(own.scales)) ||
      (hasNativeSizes && failed(reader.readSparseArray(
                             MutableArrayRef(own.operandSegmentSizes)))))
    return failure();
  if (sizes && sizes.asArrayRef().size() != own.operandSegmentSizes.size())
    return reader.emitError("a scan has the wrong number of operand groups");
  if (sizes)
    llvm::copy(sizes.asArrayRef(), own.operandSegmentSizes.begin());

  FailureOr<const DialectVersion *> version =
      reader.getDialectVersion<JoinIRDialect>();
  if (failed(version) || static_cast<const Version *>(*version)->number < 2)
    return success();
  return reader.readOptionalAttribute(own.stride);
}

void ScanOp::writeProperties(DialectBytecodeWriter &writer) {
  const Properties &own = getProperties();
  bool hasNativeSizes =
      writer.getBytecodeVersion() >= bytecode::kNativePropertiesODSSegmentSize;
  writer.writeOptionalAttribute(own.backward);
  writer.writeOptionalAttribute(own.immutable);
  if (!hasNativeSizes)
    writer.writeAttribute(
        DenseI32ArrayAttr::get(getContext(), own.operandSegmentSizes));
  writer.writeAttribute(own.scales);
  if (hasNativeSizes)
    writer.writeSparseArray(ArrayRef(own.operandSegmentSizes));
  writer.writeOptionalAttribute(own.stride);
}
