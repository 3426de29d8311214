//===- HakoDialect.td - The dialect and its types -------------------------===//

#ifndef HAKO_DIALECT_TD
#define HAKO_DIALECT_TD

include "mlir/IR/AttrTypeBase.td"
include "mlir/IR/OpBase.td"

def Hako_Dialect : Dialect {
  let name = "hako";
  let cppNamespace = "::mlir::hako";
  let summary = "The values of the Hakorune language";
  let description = [{
    Strings, tagged values and calls of the run-time library. Control flow and
    variables are `joinir` ops, and arithmetic is `arith`.

    A value whose kind is known has a type of its own: `i1`, `i64`, `f64`,
    `!hako.string`, or `i32` for a **short string**, which is a byte from 0 to
    255 or -1 for the empty string. Any other value is a `!hako.value`.
  }];
  let dependentDialects = ["::mlir::arith::ArithDialect"];
  let hasConstantMaterializer = 1;
  let useDefaultTypePrinterParser = 1;
}

class Hako_Op<string mnemonic, list<Trait> traits = []>
    : Op<Hako_Dialect, mnemonic, traits>;

def Hako_StringType : TypeDef<Hako_Dialect, "String"> {
  let mnemonic = "string";
  let summary = "string";
  let description = [{ A view of bytes that never change. }];
}

def Hako_TaggedType : TypeDef<Hako_Dialect, "Tagged"> {
  let mnemonic = "value";
  let summary = "tagged value";
  let description = [{ Any value, with a tag that tells its kind. }];
}

def Hako_AnyValue
    : AnyTypeOf<[I1, I32, I64, F64, Hako_StringType, Hako_TaggedType]>;

#endif // HAKO_DIALECT_TD
