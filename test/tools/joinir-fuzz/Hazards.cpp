//===- Hazards.cpp - Ops that seem freer to move than they are ------------===//
// Upstream calls several divisions pure although they trap, and gives no effect
// to assembly that is not volatile although it may write memory.
//===----------------------------------------------------------------------===//

#include "Generator.h"
#include "llvm/TargetParser/Host.h"
#include "llvm/TargetParser/Triple.h"

using namespace mlir;
using namespace mlir::joinir::fuzz;

/// Any op that divides. A divisor of type `index` must not be negative.
Val FunctionGenerator::divide(const Operands &operands) {
  const auto &[lhs, rhs] = operands;
  std::string both = " " + lhs.name + ", " + rhs.name;
  if (random.percent(55))
    return out.binary(random.oneOf({"divui", "remui", "divsi", "remsi",
                                    "ceildivui", "ceildivsi", "floordivsi"}),
                      operands);
  if (lhs.type.kind == Scalar::Integer)
    return out.op(lhs.type, Twine("llvm.") +
                                random.oneOf({"udiv", "urem", "sdiv", "srem"}) +
                                both + " : " + lhs.type.str());
  if (random.percent(65))
    return out.op(indexType,
                  Twine("index.") +
                      random.oneOf({"divu", "remu", "divs", "rems", "ceildivu",
                                    "ceildivs", "floordivs"}) +
                      both);
  // An affine map assumes that nothing in it overflows.
  Val small = out.binary("andi", {lhs, out.constant(indexType, 0xffff)});
  return out.op(indexType, Twine("affine.apply affine_map<(d0)[s0] -> (d0 ") +
                               random.oneOf({"mod", "floordiv", "ceildiv"}) +
                               " s0)>(" + small.name + ")[" + rhs.name + "]");
}

/// A quotient or a remainder, which traps where the element is `trapsAt`.
Val FunctionGenerator::divideByElement(const Val &element, int64_t trapsAt) {
  Val divisor =
      out.binary("xori", {element, out.constant(element.type, trapsAt)});
  if (element.type.width < 64 && random.percent(40))
    divisor = out.cast(divisor, random.oneOf({indexType, i64}), false);
  Val dividend = random.percent(60) ? out.constant(divisor.type, 100)
                                    : out.cast(z, divisor.type, false);
  return divide({dividend, divisor});
}

/// A scan whose operands are invariant, but must not leave their guard.
void FunctionGenerator::writeScanUnderGuard(const Val &bound) {
  Scalar type = module.cursorType;
  Val divisor = out.binary("andi", {out.cast(z, type, false),
                                    out.constant(type, random.oneOf({1, 3}))});
  auto writeScan = [&] {
    Val share = divide({bound, divisor});
    if (random.percent(35))
      return writeScanLoop(share, /*isBackward=*/false);
    ScanPlan plan{bound, /*isBackward=*/false, cursor};
    if (random.percent(50)) {
      plan.base = share;
      plan.test = chooseTest(plan);
    } else {
      Val wanted = out.cast(share, module.element, false);
      plan.test = [=](const Val &element, const Val &) {
        return out.compare(Relation::Ne, false, {element, wanted});
      };
    }
    writeScanShape(plan);
  };
  out.ifElse(out.compare(Relation::Ne, false, {divisor, out.constant(type, 0)}),
             writeScan);
}

/// The same `i64`, from assembly that does nothing.
Val FunctionGenerator::hideInAssembly(const Val &value) {
  return out.op(i64, R"(llvm.inline_asm "", "=r,0" )" + value.name +
                         " : (i64) -> i64");
}

/// Exchanges the first byte of an element for `byte`.
void FunctionGenerator::swapInAssembly(StringRef buffer, const Val &at,
                                       int64_t byte) {
  if (module.isStrided)
    return;
  Val start =
      out.op(indexType, "memref.extract_aligned_pointer_as_index " + buffer +
                            " : " + getBufferType() + " -> index");
  Val offset =
      out.binary("muli", {out.cast(at, indexType, module.isCursorSigned),
                          out.constant(indexType, module.element.width / 8)});
  Val address = out.cast(out.binary("addi", {start, offset}), i64, false);
  Val value = out.constant(i64, byte);
  StringRef code = llvm::Triple(llvm::sys::getProcessTriple()).isX86()
                       ? "movzbq ($1), $0; movb ${2:b}, ($1)"
                       : "ldrb ${0:w}, [$1]; strb ${2:w}, [$1]";
  Val old =
      out.op(i64, Twine("llvm.inline_asm ") +
                      (random.percent(20) ? "has_side_effects " : "") + "\"" +
                      code + R"(", "=&r,r,r,~{memory}" )" + address.name +
                      ", " + value.name + " : (i64, i64) -> i64");
  if (random.percent(60))
    mix(old);
}
