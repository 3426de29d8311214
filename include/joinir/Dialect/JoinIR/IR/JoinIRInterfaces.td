//===- JoinIRInterfaces.td - Exits, and other dialects' bytes -------------===//

#ifndef JOINIR_INTERFACES_TD
#define JOINIR_INTERFACES_TD

include "mlir/IR/OpBase.td"

def JoinIR_ExitOpInterface : OpInterface<"ExitOpInterface"> {
  let cppNamespace = "::mlir::joinir";
  let description = [{
    A `break`, `continue` or `jump`: a terminator that passes values to the
    enclosing op that its label names.
  }];
  let methods = [
    InterfaceMethod<"The label of the target.", "::mlir::Value", "getLabel">,
    InterfaceMethod<"The values passed.", "::mlir::OperandRange", "getValues">,
    InterfaceMethod<"The values passed.", "::mlir::MutableOperandRange",
                    "getValuesMutable">,
  ];
  let extraSharedClassDeclaration = [{
    /// The loop or join that the label names.
    ::mlir::Operation *getTarget() {
      return ::mlir::Value($_op.getLabel()).getParentBlock()->getParentOp();
    }
  }];
}

def JoinIR_ElementReadOpInterface : OpInterface<"ElementReadOpInterface"> {
  let cppNamespace = "::mlir::joinir";
  let description = [{
    An op whose one result is the element at a position in a buffer, and whose
    behavior is undefined outside that buffer. With this interface, loops over
    a dialect's own strings or arrays become scans as loops over memrefs do.
  }];
  let methods = [
    InterfaceMethod<"The operand that is read.", "::mlir::Value", "getBuffer">,
    InterfaceMethod<"The element's position: an `index` or an `i64`.",
                    "::mlir::Value", "getPosition">,
    InterfaceMethod<"Whether nothing ever changes the buffer's elements.",
                    "bool", "isImmutable">,
    InterfaceMethod<[{
        Creates ops that view the whole of `buffer`, a value like `getBuffer()`,
        as a `memref<?xT>`, where `T` is this op's result type. They must be
        safe to run wherever `buffer` exists, and should be `Pure`.
      }], "::mlir::Value", "createView",
      (ins "::mlir::OpBuilder &":$builder, "::mlir::Value":$buffer)>,
  ];
}

def JoinIR_FieldOpInterface : OpInterface<"FieldOpInterface"> {
  let cppNamespace = "::mlir::joinir";
  let description = [{
    An op that reads one field of an object as its one result, or that assigns
    one, and does nothing else. With this interface, a loop that keeps its
    cursor or its counters in a dialect's own objects can become a scan.

    A field shares no memory with any buffer, nor with a field of another
    number. Once its object is made, only these ops touch it, and ops whose
    effects are unknown, such as calls. Assigning a field what was just read
    from it must make no difference to the program.
  }];
  let methods = [
    InterfaceMethod<"The operand that has the field.", "::mlir::Value",
                    "getObject">,
    InterfaceMethod<"Which field it is.", "int64_t", "getFieldNumber">,
    InterfaceMethod<"The operand that is assigned, or null for a read.",
                    "::mlir::Value", "getAssigned">,
    InterfaceMethod<[{
        Creates ops that read this field of `object`, as a value of the type
        that this op reads or assigns.
      }], "::mlir::Value", "createRead",
      (ins "::mlir::OpBuilder &":$builder, "::mlir::Value":$object)>,
    InterfaceMethod<"Creates ops that assign such a value to it.", "void",
      "createWrite", (ins "::mlir::OpBuilder &":$builder,
                          "::mlir::Value":$object, "::mlir::Value":$value)>,
    InterfaceMethod<[{
        Creates ops that give an integer, such as an address, that is equal for
        any two values like `getObject()` that share their fields. They must be
        safe to run on any value of that type.
      }], "::mlir::Value", "createIdentity",
      (ins "::mlir::OpBuilder &":$builder, "::mlir::Value":$object)>,
  ];
}

def JoinIR_AppendOpInterface : OpInterface<"AppendOpInterface"> {
  let cppNamespace = "::mlir::joinir";
  let description = [{
    An op whose one result is a sequence with a piece added at its end, and
    that does nothing else that a program can see. A piece that is an `i8`, or
    a wider integer from 0 to 255, stands for that byte. With this interface, a
    run of appends becomes one.
  }];
  let methods = [
    InterfaceMethod<"The sequence to extend.", "::mlir::Value", "getBase">,
    InterfaceMethod<"The integer to append.", "::mlir::Value", "getPiece">,
    InterfaceMethod<"Whether this piece, which is no byte, appends nothing.",
                    "bool", "isEmptyPiece", (ins "int64_t":$piece), "",
                    "return false;">,
    InterfaceMethod<[{
        Creates ops that give `base` followed by the elements of `bytes`, a
        `memref<?xi8>`, from index `from` up to index `to`. An empty range may
        lie outside `bytes`.
      }], "::mlir::Value", "createRunAppend",
      (ins "::mlir::OpBuilder &":$builder, "::mlir::Value":$base,
           "::mlir::Value":$bytes, "::mlir::Value":$from, "::mlir::Value":$to)>,
  ];
}

#endif // JOINIR_INTERFACES_TD
