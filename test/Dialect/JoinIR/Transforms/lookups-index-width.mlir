// The helper holds for the bytes 1 to 255 with an index of 64 bits, but only
// for 1 to 127 with one of 32.

// RUN: sed s/WIDTH/64/ %s | joinir-opt --joinir-canonicalize-loops | FileCheck %s --check-prefix=WIDE
// RUN: sed s/WIDTH/32/ %s | joinir-opt --joinir-canonicalize-loops | FileCheck %s --check-prefix=NARROW

// WIDE: joinir.in_set %{{.*}}, <not "\00">

// NARROW-NOT: joinir.in_set
// NARROW: call @is_positive

module attributes {dlti.dl_spec = #dlti.dl_spec<index = WIDTH : i64>} {
  func.func private @is_positive(%c: i8) -> i1 {
    %x = arith.index_castui %c : i8 to index
    %k = arith.constant 24 : index
    %z = arith.constant 0 : index
    %s = arith.shli %x, %k : index
    %r = arith.cmpi sgt, %s, %z : index
    return %r : i1
  }
  func.func @first_positive(%m: memref<?xi8>) -> index {
    %c0 = arith.constant 0 : index
    %c1 = arith.constant 1 : index
    %e = joinir.loop %l(%i = %c0 : index) -> index {
      %c = memref.load %m[%i] : memref<?xi8>
      %b = func.call @is_positive(%c) : (i8) -> i1
      joinir.if %b {
        joinir.break %l(%i : index)
      }
      %n = arith.addi %i, %c1 : index
      joinir.continue %l(%n : index)
    }
    return %e : index
  }
}
