//===- Tiny.td - The type and the ops of Tiny's own -----------------------===//

include "joinir/Dialect/JoinIR/IR/JoinIRInterfaces.td"
include "mlir/IR/AttrTypeBase.td"
include "mlir/Interfaces/InferTypeOpInterface.td"
include "mlir/Interfaces/SideEffectInterfaces.td"

def Tiny_Dialect : Dialect {
  let name = "tiny";
  let cppNamespace = "::tiny";
  let useDefaultTypePrinterParser = 1;
}

def Tiny_Text : TypeDef<Tiny_Dialect, "Text"> {
  let mnemonic = "text";
  let summary = "bytes that never change";
}

class Tiny_Op<string mnemonic, list<Trait> traits>
    : Op<Tiny_Dialect, mnemonic, traits> {
  let assemblyFormat = "operands attr-dict `:` functional-type(operands, results)";
}

def Tiny_WrapOp : Tiny_Op<"wrap", [Pure]> {
  let summary = "A buffer as a text";
  let arguments = (ins MemRefRankOf<[I8], [1]>:$bytes);
  let results = (outs Tiny_Text);
}

def Tiny_ViewOp : Tiny_Op<"view", [Pure]> {
  let summary = "A text as a buffer";
  let arguments = (ins Tiny_Text:$text);
  let results = (outs MemRefRankOf<[I8], [1]>);
}

def Tiny_SizeOp : Tiny_Op<"size", [Pure]> {
  let summary = "The number of bytes in a text";
  let arguments = (ins Tiny_Text:$text);
  let results = (outs I64);
}

def Tiny_DropOp : Tiny_Op<"drop", [Pure]> {
  let summary = "A text without its first bytes, or else an empty text";
  let arguments = (ins Tiny_Text:$text, I64:$count);
  let results = (outs Tiny_Text);
}

// Not Pure: it is undefined outside the text, so it must stay behind its guard.
def Tiny_ByteOp : Tiny_Op<"byte", [NoMemoryEffect,
    DeclareOpInterfaceMethods<JoinIR_ElementReadOpInterface>]> {
  let summary = "The byte at a position";
  let arguments = (ins Tiny_Text:$text, I64:$at);
  let results = (outs I8);
}
