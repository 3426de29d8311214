//===- ScanOps.td - Scans and byte sets -----------------------------------===//

#ifndef JOINIR_SCAN_OPS_TD
#define JOINIR_SCAN_OPS_TD

include "joinir/Dialect/JoinIR/IR/JoinIRDialect.td"
include "mlir/Interfaces/InferTypeOpInterface.td"
include "mlir/Interfaces/SideEffectInterfaces.td"

def JoinIR_InSetOp : JoinIR_Op<"in_set", [Pure]> {
  let summary = "Test whether a byte is in a set";
  let description = [{
    True if the operand, read as unsigned, is a member of the set. An operand
    above 255 is in no set.

    ```mlir
    %digit = joinir.in_set %byte, <"0-9"> : i8
    ```
  }];
  let arguments = (ins AnySignlessInteger:$value, JoinIR_ByteSetAttr:$bytes);
  let results = (outs I1:$result);
  let builders = [OpBuilder<(ins "::mlir::Value":$value,
                                 "const ::mlir::joinir::ByteSet &":$set), [{
    build($_builder, $_state, value, ByteSetAttr::get($_builder.getContext(), set));
  }]>];
  let assemblyFormat = "$value `,` $bytes attr-dict `:` type($value)";
  let extraClassDeclaration = [{
    ::mlir::joinir::ByteSet getSet() { return getBytes().getValue(); }
  }];
  let hasFolder = 1;
}

def JoinIR_MapByteOp : JoinIR_Op<"map_byte", [Pure]> {
  let summary = "Map a byte through a constant table";
  let description = [{
    The entry of `table`, which has 256, at the operand read as unsigned. It
    stands for a function of a byte that is too irregular for arithmetic.
  }];
  let arguments = (ins I8:$value,
                       ConfinedAttr<DenseI8ArrayAttr, [DenseArrayCount<256>]>:$table);
  let results = (outs I8:$result);
  let assemblyFormat = "$value `,` $table attr-dict";
}

def JoinIR_LookupOp : JoinIR_Op<"lookup"> {
  let summary = "Look a byte up in a table that is known only at run time";
  let description = [{
    If `value` is in the set, reads the byte of `table` at `offset + value`,
    with `value` read as unsigned. Otherwise it reads nothing, and gives any
    byte. The table is a `memref<?xi8>` or an `!llvm.ptr`.

    In the body of a scan, only the elements that the scan reaches need to have
    an entry, and the scan's stores must not change the table.

    ```mlir
    %class = joinir.lookup %classes[%first + %byte], <"\00-\7F"> : memref<?xi8>
    ```

    - `lookup_c1`: the table is a pointer, or a memref of bytes with rank 1.
  }];
  let arguments = (ins Arg<AnyType, "", [MemRead]>:$table, Index:$offset,
                       I8:$value, JoinIR_ByteSetAttr:$bytes);
  let results = (outs I8:$result);
  let assemblyFormat = [{
    $table `[` $offset `+` $value `]` `,` $bytes attr-dict `:` type($table)
  }];
  let extraClassDeclaration = [{
    ::mlir::joinir::ByteSet getSet() { return getBytes().getValue(); }
  }];
  let hasVerifier = 1;
}

def JoinIR_ScanOp : JoinIR_Op<"scan",
    [AttrSizedOperandSegments, RecursiveMemoryEffects]> {
  let summary = "Step over a run of elements that pass a test";
  let description = [{
    Moves a position from `from` toward `to` while the elements there pass the
    body's test, and returns where it stopped. On the way it can accumulate
    integers and store a value for each element. It means exactly this:

    ```text
    for (p = from; p != to; p += 1) {       // backward: p -= 1
      at = p                                // backward: p - 1
      pass, terms..., value = body(buffer0[at * stride], buffer1[at + offset1], ...)
      if (!pass) break
      accumulator[k] = accumulator[k] * scale[k] + terms[k]
      destination[at + destinationOffset] = value
    }
    return p, accumulators...
    ```

    Positions and accumulators wrap around. A buffer is a memref of rank 1, or
    an `!llvm.ptr` to an array of its body argument's type. The behavior is
    undefined if this loop reads or writes outside a buffer; `to` itself may
    lie anywhere. `immutable` promises that nothing ever changes the buffers.

    The body may also be run on elements that the loop never reaches. What it
    gives there has no effect, and may be poison.

    ```mlir
    // For the text "42+x", %end is 2 and %number is 42.
    %end, %number = joinir.scan %start to %size (%c = %text : memref<?xi8>)
        accumulate(%zero * 10 : i64) {
      %isDigit = joinir.in_set %c, <"0-9"> : i8
      %wide = arith.extui %c : i8 to i64
      %digit = arith.subi %wide, %fortyEight : i64
      joinir.yield %isDigit, %digit : i1, i64
    }

    // Copies to %out what %a and %b have in common, from %size down.
    %first = joinir.scan backward %size to %start
        (%x = %a : memref<?xi32>, %y = %b[%shift] : memref<?xi32>)
        store(%out[%shift] : memref<?xi32>) {
      %same = arith.cmpi eq, %x, %y : i32
      joinir.yield %same, %x : i1, i32
    }
    ```

    For a pointer, the element's type follows its name: `(%c: i8 = %p : !llvm.ptr)`.
    `stride 4` after the buffers reads every fourth element, such as one field of
    each struct in an array.

    `--joinir-form-scans` adds these attributes, each of which may be dropped:

    | Attribute | Says |
    |---|---|
    | `joinir.optional` | The scan may stop anywhere short of its end, since a loop goes on from there |
    | `joinir.apart` | No store changes an element that the scan reads later |
    | `joinir.true_digits` | The term of a passing element is below its accumulator's scale, where that is not 1 |
    | `joinir.follows` | It goes over a run that an earlier scan found |
    | `joinir.appends` | The run is appended to a sequence afterwards |
    | `joinir.passing` | Only these bytes of the first buffer can pass the test |
    | `joinir.handled` | These bytes fail the test, but the loop goes on after them |
    | `joinir.handled_entries` | For how many values of an entry that is looked up the same is true |
    | `joinir.unrolled` | A trip of the loop takes this many elements |
    | `joinir.accesses` | Such a trip makes this many more accesses than to its elements |
    | `joinir.checks` | This many pairs of addresses are compared before the scan |
    | `joinir.max_trips`, `joinir.expected_trips`, `joinir.cold` | The most trips that the loop makes, the usual number, and that it seldom runs; a front end may put these on the loop |

    The first three are promises. The others are hints, which affect only speed.

    - `scan_c1`: there is a buffer, and each buffer but the first has an offset.
    - `scan_c2`: the body has an argument for each buffer, of its element type,
      which is an integer or a float.
    - `scan_c3`: each accumulator has a scale, and a result of its type.
    - `scan_c4`: the body yields an `i1`, a term for each accumulator, and an
      element for the destination if there is one.
    - `scan_c5`: the body holds only pure ops without regions, and lookups.
    - `scan_c6`: the stride is from 1 to 64. Unless it is 1, there is one buffer,
      and no destination.
  }];
  let arguments = (ins
      Index:$from, Index:$to,
      Arg<Variadic<AnyType>, "", [MemRead]>:$buffers,
      Variadic<Index>:$offsets,
      Variadic<AnySignlessInteger>:$seeds,
      Arg<Optional<AnyType>, "", [MemWrite]>:$destination,
      Optional<Index>:$destinationOffset,
      DenseI64ArrayAttr:$scales, UnitAttr:$backward, UnitAttr:$immutable,
      DefaultValuedOptionalAttr<I32Attr, "1">:$stride);
  let results = (outs Index:$stop, Variadic<AnySignlessInteger>:$accumulators);
  let regions = (region SizedRegion<1>:$region);
  let hasCustomAssemblyFormat = 1;
  let hasRegionVerifier = 1;
  let useCustomPropertiesEncoding = 1;
  let extraClassDeclaration = [{
    ::mlir::Block *getBody() { return &getRegion().front(); }
    /// What the body yields.
    ::mlir::Value getTest() { return getBody()->back().getOperand(0); }
    ::mlir::OperandRange getTerms() {
      return getBody()->back().getOperands().slice(1, getSeeds().size());
    }
    ::mlir::Value getStoredValue() {
      return getBody()->back().getOperands().back();
    }

    /// Whether it reads through a raw pointer, which has no extent.
    bool isRaw();
    /// The size of the largest element that it reads, times the stride.
    unsigned getElementBytes();
    /// If the test is that the only element, a byte, is in a set: that set.
    std::optional<::mlir::joinir::ByteSet> getByteSet();

    static constexpr ::llvm::StringLiteral planName = "joinir.plan";
    /// Null until the scan has been planned.
    ::mlir::joinir::PlanAttr getPlan() {
      return (*this)->getAttrOfType<::mlir::joinir::PlanAttr>(planName);
    }
  }];
}

#endif // JOINIR_SCAN_OPS_TD
