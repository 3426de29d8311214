//===- ValueOps.td - Tagged values, boxes and the run-time library --------===//

#ifndef HAKO_VALUE_OPS_TD
#define HAKO_VALUE_OPS_TD

include "joinir/Dialect/Hako/IR/HakoDialect.td"
include "joinir/Dialect/JoinIR/IR/JoinIRInterfaces.td"
include "mlir/Interfaces/InferTypeOpInterface.td"
include "mlir/Interfaces/SideEffectInterfaces.td"

def Hako_NullOp : Hako_Op<"null", [Pure]> {
  let summary = "The null value";
  let description = [{
    ```mlir
    %nothing = hako.null
    ```
  }];
  let results = (outs Hako_TaggedType:$result);
  let assemblyFormat = "attr-dict";
}

def Hako_CastOp : Hako_Op<"cast", [Pure]> {
  let summary = "Give a value another type";
  let description = [{
    Boxes or unboxes. It checks nothing and cannot fail, so it may run before
    the test that makes its result meaningful. A value of the wrong kind gives
    256 as a short string, the empty `!hako.string`, and otherwise any number,
    but the `i64` of an instance is its address.

    ```mlir
    %boxed = hako.cast %count : i64 to !hako.value
    ```
  }];
  let arguments = (ins Hako_AnyValue:$input);
  let results = (outs Hako_AnyValue:$result);
  let assemblyFormat = "$input attr-dict `:` type($input) `to` type($result)";
  let hasFolder = 1;
}

def Hako_TagOp : Hako_Op<"tag", [Pure]> {
  let summary = "Tell a value's kind";
  let description = [{
    Gives one of the numbers that `joinir/Runtime/Tagged.h` lists.

    ```mlir
    %tag = hako.tag %value
    ```
  }];
  let arguments = (ins Hako_TaggedType:$value);
  let results = (outs I64:$result);
  let assemblyFormat = "$value attr-dict";
}

class Hako_FieldOp<string mnemonic, MemoryEffect effect>
    : Hako_Op<mnemonic, [MemoryEffects<[effect]>,
                         DeclareOpInterfaceMethods<JoinIR_FieldOpInterface>]> {
  let extraClassDefinition = [{
    Value $cppClass::getObject() { return getBox(); }
    int64_t $cppClass::getFieldNumber() { return getField(); }
    void $cppClass::createWrite(OpBuilder &builder, Value object, Value value) {
      SetFieldOp::create(builder, getLoc(), object, getField(), value);
    }
    Value $cppClass::createIdentity(OpBuilder &builder, Value object) {
      return CastOp::create(builder, getLoc(), builder.getI64Type(), object);
    }
  }];
}

def Hako_GetFieldOp : Hako_FieldOp<"get_field", MemRead> {
  let summary = "Read a field";
  let description = [{
    The behavior is undefined unless `box` is an instance with that many fields.
    If a type is given, the value is unboxed as by `hako.cast`. A scan can step
    or append only to such a field. A field that is assigned in one such type
    must always be accessed in it, and may give any value until it is assigned.

    ```mlir
    %total = hako.get_field %tally[0]
    %at = hako.get_field %lexer[1] : i64
    ```
  }];
  let arguments = (ins Hako_TaggedType:$box, I32Attr:$field);
  let results = (outs Hako_AnyValue:$result);
  let assemblyFormat = [{
    $box `[` $field `]` attr-dict `` custom<FieldType>(type($result))
  }];
}

def Hako_SetFieldOp : Hako_FieldOp<"set_field", MemWrite> {
  let summary = "Assign a field";
  let description = [{
    The behavior is undefined unless `box` is an instance with that many fields.
    If a type is given, the value is boxed as by `hako.cast`.

    ```mlir
    hako.set_field %tally[0], %total
    hako.set_field %lexer[1], %at : i64
    ```
  }];
  let arguments = (ins Hako_TaggedType:$box, I32Attr:$field,
                       Hako_AnyValue:$value);
  let assemblyFormat = [{
    $box `[` $field `]` `,` $value attr-dict `` custom<FieldType>(type($value))
  }];
}

def Hako_SizeOp : Hako_Op<"size", [MemoryEffects<[MemRead]>]> {
  let summary = "Count the elements of an array or a map";
  let description = [{
    The behavior is undefined for any other value.

    ```mlir
    %size = hako.size %array
    ```
  }];
  let arguments = (ins Hako_TaggedType:$collection);
  let results = (outs I64:$result);
  let assemblyFormat = "$collection attr-dict";
}

def Hako_GetElementOp : Hako_Op<"get_element", [MemoryEffects<[MemRead]>]> {
  let summary = "Read an element of an array";
  let description = [{
    The behavior is undefined unless `array` is an array with that element.

    ```mlir
    %element = hako.get_element %array[%i]
    ```
  }];
  let arguments = (ins Hako_TaggedType:$array, I64:$index);
  let results = (outs Hako_TaggedType:$result);
  let assemblyFormat = "$array `[` $index `]` attr-dict";
}

def Hako_SetElementOp : Hako_Op<"set_element", [MemoryEffects<[MemRead, MemWrite]>]> {
  let summary = "Replace an element of an array";
  let description = [{
    The behavior is undefined unless `array` is an array with that element.

    ```mlir
    hako.set_element %array[%i], %element
    ```
  }];
  let arguments = (ins Hako_TaggedType:$array,
                       I64:$index, Hako_TaggedType:$value);
  let assemblyFormat = "$array `[` $index `]` `,` $value attr-dict";
}

def Hako_CallOp : Hako_Op<"call",
    [DeclareOpInterfaceMethods<MemoryEffectsOpInterface>,
     DeclareOpInterfaceMethods<ConditionallySpeculatable>]> {
  let summary = "Call the run-time library";
  let description = [{
    Calls a function that `joinir/Runtime/Functions.def` lists, and has the
    effects stated there. The arguments are boxed and the result is unboxed as
    by `hako.cast`; an `!llvm.ptr` is passed as an integer. If the function
    fails, its message names this op's location.

    ```mlir
    %line = hako.call "Concat"(%key, %rest)
        : (!hako.string, !hako.string) -> !hako.string
    ```

    - `call_c1`: the library has the function.
    - `call_c2`: there is an argument for each parameter but the site.
  }];
  let arguments = (ins StrAttr:$callee,
      Variadic<AnyTypeOf<[Hako_AnyValue, Type<
          CPred<"::llvm::isa<::mlir::LLVM::LLVMPointerType>($_self)">,
          "pointer">]>>:$arguments);
  let results = (outs Hako_AnyValue:$result);
  let assemblyFormat = [{
    $callee `(` $arguments `)` attr-dict `:` functional-type($arguments, $result)
  }];
  let extraClassDeclaration = [{
    const ::mlir::hako::RuntimeFunction &getFunction() {
      return *::mlir::hako::RuntimeFunction::lookup(getCallee());
    }
  }];
  let hasVerifier = 1;
}

#endif // HAKO_VALUE_OPS_TD
