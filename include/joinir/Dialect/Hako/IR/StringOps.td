//===- StringOps.td - Strings and their bytes -----------------------------===//

#ifndef HAKO_STRING_OPS_TD
#define HAKO_STRING_OPS_TD

include "joinir/Dialect/Hako/IR/HakoDialect.td"
include "joinir/Dialect/JoinIR/IR/JoinIRInterfaces.td"
include "mlir/Interfaces/InferTypeOpInterface.td"
include "mlir/Interfaces/SideEffectInterfaces.td"

def Hako_LiteralOp : Hako_Op<"literal", [ConstantLike, Pure]> {
  let summary = "A constant string";
  let description = [{
    ```mlir
    %digits = hako.literal "0123456789"
    ```
  }];
  let arguments = (ins StrAttr:$value);
  let results = (outs Hako_StringType:$result);
  let assemblyFormat = "$value attr-dict";
  let hasFolder = 1;
}

def Hako_LengthOp : Hako_Op<"length", [Pure]> {
  let summary = "Count a string's bytes";
  let description = [{
    ```mlir
    %size = hako.length %text
    ```
  }];
  let arguments = (ins Hako_StringType:$text);
  let results = (outs I64:$result);
  let assemblyFormat = "$text attr-dict";
  let hasFolder = 1;
}

def Hako_ByteOp : Hako_Op<"byte", [NoMemoryEffect,
    DeclareOpInterfaceMethods<JoinIR_ElementReadOpInterface>]> {
  let summary = "Read a byte of a string";
  let description = [{
    The behavior is undefined outside the string. Loops over this op can become
    scans.

    ```mlir
    %byte = hako.byte %text[%i]
    ```
  }];
  let arguments = (ins Hako_StringType:$text, I64:$index);
  let results = (outs I8:$result);
  let assemblyFormat = "$text `[` $index `]` attr-dict";
}

def Hako_SliceOp : Hako_Op<"slice", [Pure]> {
  let summary = "View part of a string";
  let description = [{
    The bytes from `from` up to `to`, which are first clamped to the string. The
    result is empty if `from` is the greater. Nothing is copied.

    ```mlir
    %word = hako.slice %text[%from to %to]
    ```
  }];
  let arguments = (ins Hako_StringType:$text, I64:$from, I64:$to);
  let results = (outs Hako_StringType:$result);
  let assemblyFormat = "$text `[` $from `to` $to `]` attr-dict";
}

def Hako_CompareOp : Hako_Op<"compare", [Pure]> {
  let summary = "Order two strings";
  let description = [{
    Gives -1, 0 or 1 as `left` sorts before, with or after `right`, bytewise.

    ```mlir
    %order = hako.compare %word, %keyword
    ```
  }];
  let arguments = (ins Hako_StringType:$left, Hako_StringType:$right);
  let results = (outs I32:$result);
  let assemblyFormat = "$left `,` $right attr-dict";
}

def Hako_FindOp : Hako_Op<"find", [Pure]> {
  let summary = "Look a short string up in a string";
  let description = [{
    The first position of the byte, or -1 if it is absent, or 0 for the empty
    string. With a constant `text` this folds for each byte, so that a scan can
    test it as a byte set.

    ```mlir
    %digit = hako.find %ch in %digits
    ```
  }];
  let arguments = (ins Hako_StringType:$text, I32:$code);
  let results = (outs I64:$result);
  let assemblyFormat = "$code `in` $text attr-dict";
  let extraClassDeclaration = [{
    static int64_t evaluate(::llvm::StringRef text, int32_t code);
  }];
  let hasFolder = 1;
}

def Hako_AppendOp : Hako_Op<"append", [NoMemoryEffect,
    DeclareOpInterfaceMethods<JoinIR_AppendOpInterface, ["isEmptyPiece"]>]> {
  let summary = "Append a short string";
  let description = [{
    Gives a longer string, and changes no other. A run of these in a scanner
    loop becomes one `hako.append_bytes`.

    ```mlir
    %longer = hako.append %word, %ch
    ```
  }];
  let arguments = (ins Hako_StringType:$text, I32:$code);
  let results = (outs Hako_StringType:$result);
  let assemblyFormat = "$text `,` $code attr-dict";
}

def Hako_AppendBytesOp : Hako_Op<"append_bytes"> {
  let summary = "Append part of a buffer";
  let description = [{
    Appends a copy of the bytes from `from` up to `to`. An empty range may lie
    outside the buffer.

    ```mlir
    %longer = hako.append_bytes %word, %bytes[%from to %to] : memref<?xi8>
    ```

    - `append_bytes_c1`: the buffer has stride 1.
  }];
  let arguments = (ins Hako_StringType:$text,
                       Arg<MemRefRankOf<[I8], [1]>, "", [MemRead]>:$bytes,
                       Index:$from, Index:$to);
  let results = (outs Hako_StringType:$result);
  let assemblyFormat = [{
    $text `,` $bytes `[` $from `to` $to `]` attr-dict `:` type($bytes)
  }];
  let hasVerifier = 1;
}

def Hako_BytesType : Type<
    CPred<"$_self == ::mlir::hako::getBytesType($_self.getContext())">,
    "memref<?xi8>", "::mlir::MemRefType">,
    BuildableType<"::mlir::hako::getBytesType($_builder.getContext())">;

def Hako_BytesOp : Hako_Op<"bytes", [Pure]> {
  let summary = "View a string as a memref";
  let description = [{
    Gives a `memref<?xi8>` that may only be read.

    ```mlir
    %bytes = hako.bytes %text
    ```
  }];
  let arguments = (ins Hako_StringType:$text);
  let results = (outs Hako_BytesType:$result);
  let assemblyFormat = "$text attr-dict";
}

#endif // HAKO_STRING_OPS_TD
