//===- JoinIRDialect.td - The dialect, its types and attributes -----------===//

#ifndef JOINIR_DIALECT_TD
#define JOINIR_DIALECT_TD

include "mlir/IR/AttrTypeBase.td"
include "mlir/IR/OpBase.td"

def JoinIR_Dialect : Dialect {
  let name = "joinir";
  let cppNamespace = "::mlir::joinir";
  let summary = "Structured control flow with break, continue and early return";
  let description = [{
    Loops, join points and the exits that leave them. A label is an SSA value,
    the first argument of the region that it names. An exit names its label, so
    it can leave any number of regions at once, and moving code never changes
    where it goes.
  }];
  let dependentDialects = ["::mlir::arith::ArithDialect",
                           "::mlir::memref::MemRefDialect",
                           "::mlir::scf::SCFDialect",
                           "::mlir::ub::UBDialect"];
  let hasCanonicalizer = 1;
  let hasConstantMaterializer = 1;
  let useDefaultTypePrinterParser = 1;
  let useDefaultAttributePrinterParser = 1;
}

class JoinIR_Op<string mnemonic, list<Trait> traits = []>
    : Op<JoinIR_Dialect, mnemonic, traits>;

def JoinIR_LabelType : TypeDef<JoinIR_Dialect, "Label"> {
  let mnemonic = "label";
  let summary = "label of a loop or join";
  let description = [{
    Names the loop or join whose first region argument it is. Only exits use it.
  }];
}

def JoinIR_VarType : TypeDef<JoinIR_Dialect, "Var"> {
  let mnemonic = "var";
  let summary = "mutable variable";
  let description = [{
    A variable that holds values of `valueType`. Only `joinir.get` and
    `joinir.set` use it.
  }];
  let parameters = (ins "::mlir::Type":$valueType);
  let builders = [TypeBuilderWithInferredContext<(ins "::mlir::Type":$valueType),
    [{ return $_get(valueType.getContext(), valueType); }]>];
  let assemblyFormat = "`<` $valueType `>`";
}

def JoinIR_ValueType : Type<
    CPred<"!::llvm::isa<::mlir::joinir::LabelType, ::mlir::joinir::VarType>($_self)">,
    "any type but a label or a variable">;

def JoinIR_ByteSetAttr : AttrDef<JoinIR_Dialect, "ByteSet"> {
  let mnemonic = "bytes";
  let summary = "set of byte values";
  let description = [{
    Bytes and ranges of bytes in a string, as in `#joinir.bytes<"_a-z0-9">`.
    `not` before the string gives the complement. A `-` that does not stand
    between two bytes is itself a member.
  }];
  let parameters = (ins "::mlir::joinir::ByteSet":$value);
  let hasCustomAssemblyFormat = 1;
}

def JoinIR_PlanAttr : AttrDef<JoinIR_Dialect, "Plan"> {
  let mnemonic = "plan";
  let summary = "how a scan will run";
  let description = [{
    What `--joinir-plan-scans` chose for a scan, which holds it under the name
    `joinir.plan`. A plan affects only speed.

    | Parameter | Meaning |
    |---|---|
    | `lanes` | The elements in a block, a power of two up to 64; 1 is scalar code |
    | `steps` | How many elements are taken one by one first |
    | `lead` | If not 0, the elements in a first block, which starts just where the scan does; behind a raw pointer, all blocks start anywhere if they are this size |
    | `jump` | A stop in that block is reached by branches on its distance, which the CPU can predict, and not by a sum, which it must wait for |
    | `group` | How many blocks are tested at once in a long run |
    | `length` | If not 0, a range of just this length is tested whole, and any other is scalar |
    | `block` | The carried block whose masks the scan uses; a loop around it lists that number in `joinir.blocks` |
    | `ahead` | That block's successor is tested early |
    | `walk` | The scan tends to start this far, 0 or 1, past its mask's last stop, and then takes the mask's next bit |

    ```mlir
    %end = joinir.scan %start to %size (%c = %text : memref<?xi8>)
        attributes {joinir.plan = #joinir.plan<lanes = 64, steps = 2>} {
      %isBlank = joinir.in_set %c, <" "> : i8
      joinir.yield %isBlank : i1
    }
    ```
  }];
  let parameters = (ins "unsigned":$lanes,
                        DefaultValuedParameter<"unsigned", "0">:$steps,
                        DefaultValuedParameter<"unsigned", "0">:$lead,
                        DefaultValuedParameter<"bool", "false">:$jump,
                        DefaultValuedParameter<"unsigned", "1">:$group,
                        DefaultValuedParameter<"unsigned", "0">:$length,
                        OptionalParameter<"std::optional<unsigned>">:$block,
                        DefaultValuedParameter<"bool", "false">:$ahead,
                        OptionalParameter<"std::optional<unsigned>">:$walk);
  let assemblyFormat = "`<` struct(params) `>`";
  let genVerifyDecl = 1;
}

#endif // JOINIR_DIALECT_TD
