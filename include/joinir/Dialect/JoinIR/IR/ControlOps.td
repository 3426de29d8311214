//===- ControlOps.td - Loops, joins, branches and exits -------------------===//
// The traits here are the only ones under which upstream's passes keep these
// ops correct. Read docs/Rationale.md before adding one.
//===----------------------------------------------------------------------===//

#ifndef JOINIR_CONTROL_OPS_TD
#define JOINIR_CONTROL_OPS_TD

include "joinir/Dialect/JoinIR/IR/JoinIRDialect.td"
include "joinir/Dialect/JoinIR/IR/JoinIRInterfaces.td"
include "mlir/IR/OpAsmInterface.td"
include "mlir/Interfaces/LoopLikeInterface.td"
include "mlir/Interfaces/SideEffectInterfaces.td"

class JoinIR_RegionOp<string mnemonic, list<Trait> traits = []>
    : JoinIR_Op<mnemonic, traits # [RecursiveMemoryEffects,
                                    RecursivelySpeculatable]> {
  let results = (outs Variadic<JoinIR_ValueType>:$results);
  let skipDefaultBuilders = 1;
  let hasCustomAssemblyFormat = 1;
  let hasVerifier = 1;
  let hasCanonicalizer = 1;
}

def JoinIR_LoopOp : JoinIR_RegionOp<"loop", [
    // Only to keep upstream from hoisting allocations: see the rationale.
    HasParallelRegion,
    DeclareOpInterfaceMethods<LoopLikeOpInterface>,
    DeclareOpInterfaceMethods<OpAsmOpInterface, ["getAsmBlockArgumentNames"]>]> {
  let summary = "Run a body again at each continue";
  let description = [{
    Runs its body with the *carriers* set to the operands, and again with new
    values at each `joinir.continue` that names it. A `joinir.break` that names
    it gives its results. Carriers and results are independent, and both are
    optional.

    ```mlir
    // The first power of two that is at least %n.
    %power = joinir.loop %double(%p = %one : i64) -> i64 {
      %enough = arith.cmpi uge, %p, %n : i64
      joinir.if %enough {
        joinir.break %double(%p : i64)
      }
      %next = arith.addi %p, %p : i64
      joinir.continue %double(%next : i64)
    }
    ```

    - `loop_c1`: the body's arguments are a label, then one for each operand,
      of the same type.
    - `label_c1`: only exits use the label.
    - `body_c1`: the body ends in an exit or in `ub.unreachable`.
  }];
  // Not `$inits`: LoopLikeOpInterface would then tie the carriers to results.
  let arguments = (ins Variadic<JoinIR_ValueType>:$initialValues);
  let regions = (region SizedRegion<1>:$region);
  let builders = [OpBuilder<(ins "::mlir::TypeRange":$resultTypes,
                                 CArg<"::mlir::ValueRange", "{}">:$initialValues)>];
  let extraClassDeclaration = [{
    ::mlir::Block *getBody() { return &getRegion().front(); }
    ::mlir::BlockArgument getLabel() { return getBody()->getArgument(0); }
    ::mlir::Block::BlockArgListType getCarriers() {
      return getBody()->getArguments().drop_front();
    }
  }];
}

def JoinIR_JoinOp : JoinIR_RegionOp<"join", [
    AffineScope,
    DeclareOpInterfaceMethods<OpAsmOpInterface, ["getAsmBlockArgumentNames"]>]> {
  let summary = "Run a body once, up to a jump";
  let description = [{
    A join point: a `joinir.jump` that names it, from any depth, gives its
    results. This expresses an early return, a forward `goto`, and the step of
    a `for` loop that `continue` must reach. It is an affine scope, so a value
    at the top of its body is a symbol, as at the top of a function.

    ```mlir
    %sign = joinir.join %return -> i64 {
      joinir.if %negative {
        joinir.jump %return(%minusOne : i64)
      }
      joinir.jump %return(%one : i64)
    }
    ```

    - `join_c1`: the body's only argument is a label.
    - `label_c1` and `body_c1`: as for `joinir.loop`.
  }];
  let regions = (region SizedRegion<1>:$region);
  let builders = [OpBuilder<(ins "::mlir::TypeRange":$resultTypes)>];
  let extraClassDeclaration = [{
    ::mlir::Block *getBody() { return &getRegion().front(); }
    ::mlir::BlockArgument getLabel() { return getBody()->getArgument(0); }
  }];
}

def JoinIR_IfOp : JoinIR_RegionOp<"if", [NoRegionArguments]> {
  let summary = "Run one of two arms, which may exit";
  let description = [{
    Runs the first arm if the condition holds, and otherwise the second. An arm
    that ends in `joinir.yield` gives the results. In the text, a bare
    `joinir.yield` may be left out.

    ```mlir
    %larger = joinir.if %less -> i64 {
      joinir.yield %b : i64
    } else {
      joinir.yield %a : i64
    }
    ```

    - `if_c1`: an `if` with results has an `else`.
    - `arm_c1`: an arm ends in a yield, in an exit or in `ub.unreachable`.
  }];
  let arguments = (ins I1:$condition);
  let regions = (region SizedRegion<1>:$thenRegion,
                        MaxSizedRegion<1>:$elseRegion);
  // Each arm gets an empty block.
  let builders = [OpBuilder<(ins "::mlir::TypeRange":$resultTypes,
                                 "::mlir::Value":$condition, "bool":$withElse)>];
  let extraClassDeclaration = [{
    ::mlir::Block *getThenBlock() { return &getThenRegion().front(); }
    /// Null if there is no `else`.
    ::mlir::Block *getElseBlock() {
      return getElseRegion().empty() ? nullptr : &getElseRegion().front();
    }
    /// The arm that runs for `condition`, which may be an empty `else`.
    ::mlir::Region &getArmFor(const ::llvm::APInt &condition) {
      return condition.isZero() ? getElseRegion() : getThenRegion();
    }
  }];
}

def JoinIR_SwitchOp : JoinIR_RegionOp<"switch", [NoRegionArguments]> {
  let summary = "Run the arm that an integer selects";
  let description = [{
    Runs the arm that lists the value, or the default arm. Arms are those of
    `joinir.if`: none falls into the next. A case value may be written signed
    or unsigned.

    ```mlir
    %width = joinir.switch %byte : i8 -> i64
    case 9 {
      joinir.yield %eight : i64
    }
    case 10, 13 {
      joinir.yield %zero : i64
    }
    default {
      joinir.yield %one : i64
    }
    ```

    - `switch_c1`: each case arm has a list of one or more values.
    - `switch_c2`: each case value fits the operand's type.
    - `switch_c3`: no value is listed twice.
    - `arm_c1`: as for `joinir.if`.
  }];
  let arguments = (ins AnySignlessIntegerOrIndex:$value,
      TypedArrayAttrBase<DenseI64ArrayAttr, "lists of case values">:$cases);
  let regions = (region SizedRegion<1>:$defaultRegion,
                        VariadicRegion<SizedRegion<1>>:$caseRegions);
  // Each arm gets an empty block.
  let builders = [OpBuilder<(ins "::mlir::TypeRange":$resultTypes,
      "::mlir::Value":$value,
      "::llvm::ArrayRef<::llvm::SmallVector<int64_t>>":$cases)>];
  let extraClassDeclaration = [{
    /// The values of case arm `index`, as wide as the operand (64 for `index`).
    ::llvm::SmallVector<::llvm::APInt> getCaseValues(unsigned index);
    /// The arm that runs for `value`.
    ::mlir::Region &getArmFor(const ::llvm::APInt &value);
  }];
}

def JoinIR_YieldOp : JoinIR_Op<"yield", [
    Pure, Terminator, ParentOneOf<["IfOp", "SwitchOp", "ScopeOp", "ScanOp"]>]> {
  let summary = "End an arm with its values";
  let description = [{
    Gives the results of the `joinir.if`, `joinir.switch` or `joinir.scope` that
    holds it, or the outcome of one step of a `joinir.scan`. It also ends a
    cleanup.

    - `yield_c1`: in an arm or a scope's body, the values have the types of the
      parent's results.
  }];
  let arguments = (ins Variadic<JoinIR_ValueType>:$values);
  let builders = [OpBuilder<(ins), [{ /* No values. */ }]>];
  let assemblyFormat = "attr-dict ($values^ `:` type($values))?";
  let hasVerifier = 1;
}

class JoinIR_ExitOp<string mnemonic>
    : JoinIR_Op<mnemonic, [Terminator, JoinIR_ExitOpInterface]> {
  let arguments = (ins JoinIR_LabelType:$label,
                       Variadic<JoinIR_ValueType>:$values);
  let builders = [OpBuilder<(ins "::mlir::Value":$label),
                            [{ $_state.addOperands(label); }]>];
  let assemblyFormat = "$label (`(` $values^ `:` type($values) `)`)? attr-dict";
  let hasVerifier = 1;

  string rules = [{
    - `exit_c1`: the label is that of an enclosing op of the right kind.
    - `exit_c2`: only `joinir` control flow lies between the exit and that op.
    - `exit_c3`: the values have the types that the op expects.
  }];
}

def JoinIR_ContinueOp : JoinIR_ExitOp<"continue"> {
  let summary = "Start the next trip of an enclosing loop";
  let description = [{
    Runs the body of the labelled loop again, with these values as its carriers.
  }] # rules;
}

def JoinIR_BreakOp : JoinIR_ExitOp<"break"> {
  let summary = "Leave an enclosing loop";
  let description = [{
    Leaves the labelled loop, with these values as its results.
  }] # rules;
}

def JoinIR_JumpOp : JoinIR_ExitOp<"jump"> {
  let summary = "Leave an enclosing join";
  let description = [{
    Leaves the labelled join, with these values as its results.
  }] # rules;
}

#endif // JOINIR_CONTROL_OPS_TD
