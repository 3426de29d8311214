//===- Target.cpp - What vector code a function may use -------------------===//

#include "Target.h"

#include "mlir/Dialect/LLVMIR/LLVMDialect.h"
#include "llvm/TargetParser/AArch64TargetParser.h"
#include "llvm/TargetParser/Host.h"
#include "llvm/TargetParser/X86TargetParser.h"

using namespace mlir;
using namespace mlir::joinir;

unsigned mlir::joinir::getRegisterBytes(VectorISA isa) {
  return isa == VectorISA::AVX512 ? 64 : isa == VectorISA::AVX2 ? 32 : 16;
}

void Target::set(Features &to, StringRef feature, bool enabled) const {
  llvm::StringMap<bool> implied;
  if (triple.isX86())
    llvm::X86::updateImpliedFeatures(feature, enabled, implied);
  implied[feature] = enabled;
  for (const auto &entry : implied)
    to[entry.getKey().str()] = entry.getValue();
}

FailureOr<Target> Target::get(ModuleOp module, StringRef cpu,
                              StringRef triple) {
  StringRef attribute = LLVM::LLVMDialect::getTargetTripleAttrName();
  llvm::Triple host(llvm::sys::getProcessTriple());
  auto own = module->getAttrOfType<StringAttr>(attribute);
  Target target;
  target.triple = !triple.empty()
                      ? llvm::Triple(llvm::Triple::normalize(triple))
                  : own ? llvm::Triple(own.getValue())
                        : host;
  if (!triple.empty()) {
    if (target.triple.getArch() == llvm::Triple::UnknownArch)
      return emitError(module.getLoc()) << "unknown target '" << triple << "'";
    module->setAttr(attribute,
                    StringAttr::get(module.getContext(), target.triple.str()));
  }

  target.cpu = cpu;
  if (cpu == "native") {
    if (target.triple.getArch() != host.getArch())
      return emitError(module.getLoc())
             << "cpu=native means this " << host.getArchName()
             << " machine, but the target is " << target.triple.str();
    target.cpu = llvm::sys::getHostCPUName();
    for (const auto &entry : llvm::sys::getHostCPUFeatures())
      target.features[entry.getKey().str()] = entry.getValue();
    return target;
  }
  if (cpu.empty())
    return target;
  bool known = true;
  if (target.triple.isX86())
    known = llvm::X86::parseArchX86(cpu, target.triple.isArch64Bit()) !=
            llvm::X86::CK_None;
  else if (target.triple.isAArch64())
    known = llvm::AArch64::parseCpu(cpu).has_value();
  if (!known)
    return emitError(module.getLoc())
           << "unknown CPU '" << cpu << "' for " << target.triple.str();
  SmallVector<StringRef> names;
  if (target.triple.isX86())
    llvm::X86::getFeaturesForCPU(cpu, names);
  for (StringRef name : names)
    target.set(target.features, name, true);
  return target;
}

VectorISA Target::applyTo(FunctionOpInterface function) const {
  MLIRContext *context = function.getContext();
  StringRef attribute = LLVM::TargetFeaturesAttr::getAttributeName();
  Features all = features;
  if (auto own = function->getAttrOfType<LLVM::TargetFeaturesAttr>(attribute))
    for (StringAttr feature : own.getFeatures())
      set(all, feature.getValue().drop_front(), feature.getValue()[0] == '+');

  if (!cpu.empty()) {
    SmallVector<StringAttr> list;
    for (const auto &[name, enabled] : all)
      list.push_back(StringAttr::get(context, (enabled ? "+" : "-") + name));
    function->setAttr("target_cpu", StringAttr::get(context, cpu));
    function->removeAttr("tune_cpu");
    if (!list.empty())
      function->setAttr(attribute,
                        LLVM::TargetFeaturesAttr::get(context, list));
  }

  auto has = [&](const char *feature, bool byDefault = false) {
    auto found = all.find(feature);
    return found == all.end() ? byDefault : found->second;
  };
  if (!triple.isArch64Bit() || !triple.isLittleEndian())
    return VectorISA::Scalar;
  if (triple.isAArch64())
    return has("neon", true) && has("fp-armv8", true) ? VectorISA::NEON
                                                      : VectorISA::Scalar;
  if (!triple.isX86())
    return VectorISA::Portable;
  if (!has("sse2", true) || has("soft-float"))
    return VectorISA::Scalar;
  // CPUs before VBMI slow their clock for 512-bit vectors.
  if (has("avx512bw") && has("avx512vl") && has("avx512vbmi")) {
    // Else LLVM would refuse the 512-bit operands of a clang function.
    if (auto passthrough = function->getAttrOfType<ArrayAttr>("passthrough"))
      function->setAttr(
          "passthrough",
          ArrayAttr::get(
              context, llvm::filter_to_vector(passthrough, [](Attribute entry) {
                auto pair = dyn_cast<ArrayAttr>(entry);
                return !pair ||
                       cast<StringAttr>(pair[0]) != "min-legal-vector-width";
              })));
    return VectorISA::AVX512;
  }
  return has("avx2")    ? VectorISA::AVX2
         : has("ssse3") ? VectorISA::SSSE3
                        : VectorISA::SSE2;
}
