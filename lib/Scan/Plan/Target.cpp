//===- Target.cpp - What vector code a function may use -------------------===//

#include "joinir/Scan/Plan/Target.h"

#include "joinir/Analysis/Effects.h"
#include "joinir/Analysis/IntegerOps.h"
#include "joinir/Analysis/ReadingAhead.h"
#include "joinir/Dialect/JoinIR/IR/ScanFacts.h"
#include "mlir/Dialect/LLVMIR/LLVMDialect.h"
#include "llvm/MC/MCSubtargetInfo.h"
#include "llvm/MC/TargetRegistry.h"
#include "llvm/Support/TargetSelect.h"
#include "llvm/TargetParser/Host.h"

using namespace mlir;
using namespace mlir::joinir;

using Features = LLVM::TargetFeaturesAttr;

static llvm::Triple getTriple(ModuleOp module) {
  auto own = module->getAttrOfType<StringAttr>(
      LLVM::LLVMDialect::getTargetTripleAttrName());
  return llvm::Triple(own ? own.str() : llvm::sys::getProcessTriple());
}

/// Null if this LLVM was built without the target.
static std::unique_ptr<llvm::MCSubtargetInfo>
describeCPU(const llvm::Triple &triple, StringRef cpu, StringRef features) {
  static llvm::once_flag once;
  llvm::call_once(once, [] {
    llvm::InitializeAllTargetInfos();
    llvm::InitializeAllTargetMCs();
  });
  std::string error;
  const llvm::Target *target =
      llvm::TargetRegistry::lookupTarget(triple, error);
  return std::unique_ptr<llvm::MCSubtargetInfo>(
      target ? target->createMCSubtargetInfo(triple, cpu, features) : nullptr);
}

/// Clang names the baseline CPU when nobody asked for one, and on x86 only then
/// tunes for "generic".
static bool namesOwnCPU(Operation *function) {
  auto cpu = function->getAttrOfType<StringAttr>("target_cpu"),
       tuning = function->getAttrOfType<StringAttr>("tune_cpu");
  return cpu && !cpu.getValue().starts_with("generic") &&
         !(cpu == "x86-64" && tuning && tuning == "generic");
}

LogicalResult joinir::setTarget(ModuleOp module, StringRef cpu,
                                StringRef triple) {
  Builder builder(module);
  if (!triple.empty()) {
    std::string normal = llvm::Triple::normalize(triple);
    if (llvm::Triple(normal).getArch() == llvm::Triple::UnknownArch)
      return emitError(module.getLoc()) << "unknown target '" << triple << "'";
    module->setAttr(LLVM::LLVMDialect::getTargetTripleAttrName(),
                    builder.getStringAttr(normal));
  }
  if (cpu.empty())
    return success();

  llvm::Triple target = getTriple(module), host(llvm::sys::getProcessTriple());
  SmallVector<StringAttr> features;
  if (cpu == "native") {
    if (target.getArch() != host.getArch())
      return emitError(module.getLoc())
             << "cpu=native means this " << host.getArchName()
             << " machine, but the target is " << target.str();
    cpu = llvm::sys::getHostCPUName();
    for (const auto &entry : llvm::sys::getHostCPUFeatures())
      features.push_back(builder.getStringAttr((entry.getValue() ? "+" : "-") +
                                               entry.getKey()));
    llvm::sort(features,
               [](StringAttr a, StringAttr b) { return a.compare(b) < 0; });
  } else if (auto any = describeCPU(target, "", "");
             any && !any->isCPUStringValid(cpu)) {
    return emitError(module.getLoc())
           << "unknown CPU '" << cpu << "' for " << target.str();
  }

  for (auto function : module.getOps<FunctionOpInterface>()) {
    if (function.isExternal() || namesOwnCPU(function))
      continue;
    function->setAttr("target_cpu", builder.getStringAttr(cpu));
    function->removeAttr("tune_cpu");
    // Of two features that disagree, LLVM takes the later.
    SmallVector<StringAttr> all = features;
    if (auto own = function->getAttrOfType<Features>("target_features"))
      llvm::append_range(all, own.getFeatures());
    if (!all.empty())
      function->setAttr("target_features",
                        Features::get(module.getContext(), all));
  }
  return success();
}

static VectorISA findISA(const llvm::Triple &triple, StringRef cpu,
                         StringRef features) {
  if (!triple.isArch64Bit() || !triple.isLittleEndian() || triple.isX32() ||
      triple.isGPU() || triple.isBPF())
    return VectorISA::Scalar;
  auto info = describeCPU(triple, cpu.empty() ? "generic" : cpu, features);
  if (!info || !(triple.isX86() || triple.isAArch64()))
    return VectorISA::Portable;
  auto has = [&](StringRef wanted) { return info->checkFeatures(wanted); };
  if (triple.isAArch64())
    return has("+neon") && !has("+strict-align") ? VectorISA::NEON
                                                 : VectorISA::Scalar;
  if (!has("+sse2") || has("+soft-float"))
    return VectorISA::Scalar;
  // CPUs before VBMI slow their clock for 512-bit vectors.
  return has("+avx512vbmi") && has("+avx512vl") ? VectorISA::AVX512
         : has("+avx2")                         ? VectorISA::AVX2
         : has("+ssse3")                        ? VectorISA::SSSE3
                                                : VectorISA::SSE2;
}

Targets::Targets(ModuleOp module) : triple(getTriple(module)) {}

VectorTarget Targets::get(FunctionOpInterface function) {
  auto cpu = function->getAttrOfType<StringAttr>("target_cpu");
  auto features = function->getAttrOfType<Features>("target_features");
  auto [isa, isNew] = known.try_emplace({cpu, features});
  if (isNew)
    isa->second = findISA(triple, cpu ? cpu.getValue() : "",
                          features ? features.getFeaturesString() : "");
  VectorTarget target{isa->second};
  target.registerBytes = target.isa == VectorISA::AVX512 ? 64
                         : target.isa == VectorISA::AVX2 ? 32
                                                         : 16;
  auto width = function->getAttrOfType<StringAttr>("prefer_vector_width");
  if (unsigned bits = 0; width && !width.getValue().getAsInteger(10, bits) &&
                         bits / 8 < target.registerBytes) {
    target.registerBytes = llvm::bit_floor(bits / 8);
    target.isCapped = true;
  }
  return target.registerBytes < 16 || getIndexWidth(function).value_or(64) != 64
             ? VectorTarget()
             : target;
}

unsigned VectorTarget::getMinLanes(ScanOp scan) {
  // A load ahead fills a whole register.
  unsigned lanes = 2;
  if (scan.isRaw())
    for (Type type : scan.getBody()->getArgumentTypes())
      lanes = std::max(lanes,
                       128 / type.getIntOrFloatBitWidth() / scan.getStride());
  return lanes;
}

bool VectorTarget::canFollow(ScanOp scan, PlanAttr plan) const {
  unsigned least = getMinLanes(scan), lanes = plan.getLanes();
  return lanes >= least && lanes <= getMaxLanes(scan) &&
         (plan.getLead() == 0 || plan.getLead() >= least) &&
         (!scan.isRaw() || lanes * plan.getGroup() * scan.getElementBytes() <=
                               getProtectionBytes());
}

unsigned VectorTarget::getMaxLanes(ScanOp scan) const {
  unsigned lanes = 64, widest = scan.getElementBytes();
  if (scan.isRaw())
    lanes = std::min(lanes, getProtectionBytes() / widest);
  if (!isCapped)
    return lanes;
  scan.getBody()->walk([&](Operation *op) {
    if (llvm::isa<LookupOp>(op))
      return;
    for (Type type : op->getOperandTypes())
      widest = std::max(
          widest, type.isIntOrFloat() ? type.getIntOrFloatBitWidth() / 8 : 8);
  });
  return std::min(lanes, registerBytes / widest);
}

std::optional<Missing> VectorTarget::checkWidening(ScanOp scan) const {
  if (std::optional<Missing> request = checkRequests(scan))
    return request;
  auto lacks = [&](StringRef tag, const char *message) {
    return Missing{tag, message, scan.getLoc()};
  };
  if (isa == VectorISA::Scalar)
    return lacks("target", "vector code needs a 64-bit little-endian CPU with "
                           "its vector registers turned on");
  SmallVector<Value> buffers = scan.getBuffers();
  SmallVector<Type> elements(scan.getBody()->getArgumentTypes());
  if (scan.getDestination()) {
    buffers.push_back(scan.getDestination());
    elements.push_back(scan.getStoredValue().getType());
  }
  for (Value buffer : buffers) {
    if (auto missing = checkReadingAhead(buffer.getType(), scan))
      return missing;
    if (::isa<MemRefType>(buffer.getType()) == scan.isRaw())
      return lacks("buffer-layout", "a scan cannot mix memrefs and pointers");
  }
  if (scan.isRaw() && !getProtectionBytes())
    return lacks("target", "only on x86-64 and AArch64 is it known how far a "
                           "raw pointer may be read ahead; pass a memref");
  bool searches = !getConstantInteger(scan.getTest()),
       hasPages = getProtectionBytes() > 16;
  if (scan.isRaw() && scan.getBuffers().size() > 1 && searches && !hasPages)
    return lacks("target", "where memory may be tagged, two pointers cannot be "
                           "read ahead together; pass memrefs");
  if (scan.getStride() != 1 &&
      (!scan.isRaw() || !hasPages || !scan.getSeeds().empty() ||
       !scan.getBody()->getOps<LookupOp>().empty() ||
       !llvm::isPowerOf2_32(scan.getStride()) || scan.getElementBytes() > 16))
    return lacks("buffer-layout",
                 "vector code can skip elements only in a plain search of "
                 "structs of 2, 4, 8 or 16 bytes, behind a pointer on x86-64");
  if (scan.isRaw() && scan.getDestination() && !ScanFacts::of(scan).isApart &&
      (scan.getBuffers().size() > 1 || !llvm::all_equal(elements)))
    return lacks("buffer-layout", "the scan's stores may overlap its buffers");
  for (Operation &op : *scan.getBody()) {
    auto lookup = dyn_cast<LookupOp>(op);
    if ((lookup || llvm::isa<MapByteOp>(op)) && !hasShuffle())
      return lacks("target",
                   "a table needs byte shuffles; name a CPU with SSSE3");
    if (!lookup)
      continue;
    if (auto missing = checkReadingAhead(lookup.getTable().getType(), scan))
      return missing;
    if (!llvm::isa<MemRefType>(lookup.getTable().getType()) && !hasPages)
      return lacks("target",
                   "where memory may be tagged, a table cannot be read "
                   "ahead through a pointer; pass a memref");
    if (lookup.getValue() != scan.getBody()->getArgument(0) ||
        lookup.getOffset().getParentBlock() == scan.getBody() ||
        lookup.getTable().getParentBlock() == scan.getBody())
      return lacks(
          "test-not-elementwise",
          "only the first buffer's byte can be looked up, in one table");
  }
  auto isLaneType = [](Type type) { return type.isIntOrIndexOrFloat(); };
  for (Operation &op : scan.getBody()->without_terminator())
    if (!llvm::isa<LookupOp>(op) &&
        (!llvm::all_of(op.getOperandTypes(), isLaneType) ||
         !llvm::all_of(op.getResultTypes(), isLaneType) ||
         !(op.getNumOperands() == 0 || mayRunOnLanes(&op))))
      return Missing{"test-not-elementwise",
                     ("'" + op.getName().getStringRef() +
                      "' cannot run on elements past the one that ends the run")
                         .str(),
                     op.getLoc()};
  if (!llvm::all_of(elements, isScanElement) ||
      getMaxLanes(scan) < getMinLanes(scan))
    return lacks("target", "the target's vectors cannot hold these elements");
  return std::nullopt;
}
