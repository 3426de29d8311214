// The zeros after the element that ends the loop are never divided by.
// RUN: sed 's/DIVIDE/arith.floordivsi %%total, %%x : index/' %s | joinir-run - --check | FileCheck %s
// RUN: sed 's/DIVIDE/arith.remui %%total, %%x : index/' %s | joinir-run - --check | FileCheck %s
// RUN: sed 's/DIVIDE/affine.apply affine_map<(a)[b] -> (a mod b)>(%%total)[%%x]/' %s | joinir-opt --joinir-form-scans | FileCheck %s --check-prefix=AFFINE
// CHECK: {{^}}5{{$}}
// AFFINE: affine.apply
// AFFINE-NOT: joinir.scan

memref.global "private" @divisors : memref<40xi32> = dense<0>

func.func private @divide(%total: index, %x: index) -> index {
  %result = DIVIDE
  return %result : index
}

func.func @main() -> index {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c5 = arith.constant 5 : index
  %c40 = arith.constant 40 : index
  %total = arith.constant 101 : index
  %small = arith.constant 7 : i32
  %large = arith.constant 100 : i32
  %divisors = memref.get_global @divisors : memref<40xi32>
  scf.for %i = %c0 to %c5 step %c1 { memref.store %small, %divisors[%i] : memref<40xi32> }
  memref.store %large, %divisors[%c5] : memref<40xi32>
  %found = joinir.loop %l(%i = %c0 : index) -> index {
    %done = arith.cmpi uge, %i, %c40 : index
    joinir.if %done { joinir.break %l(%i : index) }
    %element = memref.load %divisors[%i] : memref<40xi32>
    %x = arith.index_cast %element : i32 to index
    %result = func.call @divide(%total, %x) : (index, index) -> index
    %isOne = arith.cmpi eq, %result, %c1 : index
    joinir.if %isOne { joinir.break %l(%i : index) }
    %next = arith.addi %i, %c1 : index
    joinir.continue %l(%next : index)
  }
  return %found : index
}
