// Upstream erases a loop that has no effect and no use, whether or not it ends.

// RUN: joinir-opt %s --joinir-to-scf | mlir-opt --canonicalize --cse | FileCheck %s
// RUN: joinir-opt %s --joinir-to-llvm=via=scf | FileCheck %s --check-prefix=LLVM --implicit-check-not=llvm.call

// CHECK-LABEL: func @no_way_out(
//       CHECK:   scf.while
// LLVM-LABEL: func @no_way_out(
//       LLVM:   ^[[SPIN:bb[0-9]+]]: // 2 preds
//       LLVM:   br {{.*}}^[[SPIN]]
func.func @no_way_out(%halt: i1) {
  joinir.if %halt {
    joinir.loop %l {
      joinir.continue %l
    }
  }
  return
}

// CHECK-LABEL: func @ends_only_for_even_numbers(
//       CHECK:   scf.while
func.func @ends_only_for_even_numbers(%n: i32) {
  %c0 = arith.constant 0 : i32
  %c2 = arith.constant 2 : i32
  joinir.loop %l(%i = %n : i32) {
    %done = arith.cmpi eq, %i, %c0 : i32
    joinir.if %done { joinir.break %l }
    %next = arith.subi %i, %c2 : i32
    joinir.continue %l(%next : i32)
  }
  return
}

// CHECK-LABEL: func @never_passes_the_largest_bound(
//       CHECK:   scf.for
func.func @never_passes_the_largest_bound(%n: i32) {
  %c1 = arith.constant 1 : i32
  joinir.loop %l(%i = %c1 : i32) {
    %done = arith.cmpi sgt, %i, %n : i32
    joinir.if %done { joinir.break %l }
    %next = arith.addi %i, %c1 : i32
    joinir.continue %l(%next : i32)
  }
  return
}

// CHECK-LABEL: func @always_ends(
//  CHECK-NEXT:   return
func.func @always_ends(%n: i32, %wanted: i32) {
  %c1 = arith.constant 1 : i32
  joinir.loop %l(%i = %c1 : i32) {
    %done = arith.cmpi sge, %i, %n : i32
    joinir.if %done { joinir.break %l }
    %found = arith.cmpi eq, %i, %wanted : i32
    joinir.if %found { joinir.break %l }
    %next = arith.addi %i, %c1 : i32
    joinir.continue %l(%next : i32)
  }
  return
}
