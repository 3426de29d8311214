// RUN: joinir-opt %s --joinir-explain=triple=x86_64-linux-gnu -o /dev/null | FileCheck %s --check-prefixes=CHECK,WIDE
// RUN: joinir-opt %s --joinir-explain=triple=wasm32-wasi -o /dev/null | FileCheck %s --check-prefixes=CHECK,SCALAR
// RUN: not joinir-opt %s --joinir-explain=cpu=z80 2>&1 | FileCheck %s --check-prefix=UNKNOWN
// UNKNOWN: error: unknown CPU 'z80'

// A loop that is promoted or vectorized still says why it is not counted.
//       CHECK: loop in 'field'
//       CHECK:   promoted: is_byte
//   WIDE-NEXT:   vectorized: not ","
//  CHECK-NEXT:   not counted [early-exit] at line [[@LINE+10]]
// SCALAR-NEXT:   not vectorized [
func.func @field(%text: memref<?xi8>, %size: index) -> index {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %end = joinir.loop %l(%i = %c0 : index) -> index {
    %done = arith.cmpi uge, %i, %size : index
    joinir.if %done { joinir.break %l(%i : index) }
    %byte = memref.load %text[%i] : memref<?xi8>
    %comma = joinir.in_set %byte, <","> : i8 loc(unknown)
    joinir.if %comma { joinir.break %l(%i : index) }
    %next = arith.addi %i, %c1 : index
    joinir.continue %l(%next : index)
  }
  return %end : index
}
