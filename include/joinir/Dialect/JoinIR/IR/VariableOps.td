//===- VariableOps.td - Mutable variables ---------------------------------===//

#ifndef JOINIR_VARIABLE_OPS_TD
#define JOINIR_VARIABLE_OPS_TD

include "joinir/Dialect/JoinIR/IR/JoinIRDialect.td"
include "mlir/Interfaces/InferTypeOpInterface.td"
include "mlir/Interfaces/SideEffectInterfaces.td"

def JoinIR_VarOp : JoinIR_Op<"var"> {
  let summary = "Declare a mutable variable";
  let description = [{
    A named variable of any type, so that a front end need not build SSA. It is
    fresh each time this op runs, and holds poison until it is set. The name is
    for people: explanations show it, and no pass reads it.

    ```mlir
    %count = joinir.var "count" : i64
    joinir.set %count, %zero : i64
    %now = joinir.get %count : i64
    ```

    - `var_c1`: only `joinir.get` and `joinir.set` use the variable.
    - `var_c2`: it is not declared in a graph region.
    - `var_c3`: each branch of a region that it is declared or set in can
      forward a value of its type.
  }];
  let arguments = (ins StrAttr:$name);
  let results = (outs Res<JoinIR_VarType, "", [MemAlloc]>:$variable);
  let builders = [OpBuilder<(ins "::llvm::StringRef":$name,
                                 "::mlir::Type":$valueType), [{
    build($_builder, $_state, VarType::get(valueType), name);
  }]>];
  let assemblyFormat = "$name attr-dict `:` custom<ValueType>(type($variable))";
  let extraClassDeclaration = [{
    ::mlir::Type getValueType() { return getType().getValueType(); }
  }];
  let hasVerifier = 1;
}

// A result's type is inferred before the verifier has seen the operand.
defvar JoinIR_ValueOfVariable = TypesMatchWith<
    "the value has the variable's type", "variable", "value",
    "(::llvm::isa<::mlir::joinir::VarType>($_self)"
    " ? ::llvm::cast<::mlir::joinir::VarType>($_self).getValueType()"
    " : ::mlir::Type($_self))">;

def JoinIR_GetOp : JoinIR_Op<"get", [JoinIR_ValueOfVariable]> {
  let summary = "Read a variable";
  let description = [{
    Gives the value that was last set, or poison if there is none. Inside an op
    that `set_c1` does not list, that is the value as the op started.

    - `access_c1`: the variable is the result of a `joinir.var`.
  }];
  let arguments = (ins Arg<JoinIR_VarType, "", [MemRead]>:$variable);
  let results = (outs JoinIR_ValueType:$value);
  let assemblyFormat = [{
    $variable attr-dict `:` custom<ValueType>(type($variable))
  }];
  let hasVerifier = 1;
}

def JoinIR_SetOp : JoinIR_Op<"set", [JoinIR_ValueOfVariable]> {
  let summary = "Assign a variable";
  let description = [{
    Replaces the variable's value.

    - `access_c1`: as for `joinir.get`.
    - `set_c1`: only ops that can pass the value out lie between this op and
      the declaration: `joinir` control flow, `scf.if`, `scf.index_switch`,
      `scf.for`, `scf.while`, `scf.execute_region`, `affine.if`, `affine.for`
      and `memref.alloca_scope`.
  }];
  let arguments = (ins Arg<JoinIR_VarType, "", [MemWrite]>:$variable,
                       JoinIR_ValueType:$value);
  let assemblyFormat = [{
    $variable `,` $value attr-dict `:` custom<ValueType>(type($variable))
  }];
  let hasVerifier = 1;
}

#endif // JOINIR_VARIABLE_OPS_TD
