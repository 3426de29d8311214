// Tensor code that upstream would miscompile as scf.for or scf.index_switch.

// RUN: joinir-opt %s --joinir-to-scf -o %t
// RUN: FileCheck %s < %t
// RUN: mlir-opt %t --canonicalize \
// RUN:     --one-shot-bufferize='bufferize-function-boundaries allow-return-allocs-from-loops' \
// RUN:   | joinir-run - --engine=interp | FileCheck %s --check-prefix=RUNS --match-full-lines

// CHECK-LABEL: func @grows(
//   CHECK-NOT:   scf.for
//       CHECK:   scf.while
func.func @grows(%n: index) -> index {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %first = tensor.empty(%c1) : tensor<?xi32>
  %last = joinir.loop %l(%i = %c0 : index, %t = %first : tensor<?xi32>) -> tensor<?xi32> {
    %done = arith.cmpi sge, %i, %n : index
    joinir.if %done { joinir.break %l(%t : tensor<?xi32>) }
    %size = tensor.dim %t, %c0 : tensor<?xi32>
    %twice = arith.addi %size, %size : index
    %larger = tensor.empty(%twice) : tensor<?xi32>
    %next = arith.addi %i, %c1 : index
    joinir.continue %l(%next, %larger : index, tensor<?xi32>)
  }
  %size = tensor.dim %last, %c0 : tensor<?xi32>
  return %size : index
}

// CHECK-LABEL: func @keeps_its_shape(
//       CHECK:   scf.for
func.func @keeps_its_shape(%x: i32) -> tensor<?xi32> {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %n = arith.constant 8 : index
  %first = tensor.empty(%n) : tensor<?xi32>
  %last = joinir.loop %l(%i = %c0 : index, %t = %first : tensor<?xi32>) -> tensor<?xi32> {
    %done = arith.cmpi sge, %i, %n : index
    joinir.if %done { joinir.break %l(%t : tensor<?xi32>) }
    %new = tensor.insert %x into %t[%i] : tensor<?xi32>
    %next = arith.addi %i, %c1 : index
    joinir.continue %l(%next, %new : index, tensor<?xi32>)
  }
  return %last : tensor<?xi32>
}

// The update must not reach %a, which the switch may have chosen.
// CHECK-LABEL: func @chooses(
//   CHECK-NOT:   scf.index_switch
func.func @chooses(%which: i32, %x: i32) -> (i32, i32) {
  %c0 = arith.constant 0 : index
  %a = tensor.from_elements %which, %x : tensor<2xi32>
  %chosen = joinir.switch %which : i32 -> tensor<2xi32>
  case 1 { joinir.yield %a : tensor<2xi32> }
  default {
    %b = tensor.from_elements %x, %x : tensor<2xi32>
    joinir.yield %b : tensor<2xi32>
  }
  %new = tensor.insert %x into %chosen[%c0] : tensor<2xi32>
  %at = arith.index_cast %which : i32 to index
  %c1 = arith.constant 1 : index
  %before = arith.subi %at, %c1 : index
  %old = tensor.extract %a[%before] : tensor<2xi32>
  %other = tensor.extract %new[%at] : tensor<2xi32>
  return %old, %other : i32, i32
}

// Both carriers get one tensor, and the next trip writes only one of them.
func.func @shares(%x: i32, %limit: i32) -> i32 {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %one = tensor.from_elements %x, %x : tensor<2xi32>
  %other = tensor.from_elements %x, %limit : tensor<2xi32>
  %r = joinir.loop %l(%n = %x : i32, %a = %one : tensor<2xi32>, %b = %other : tensor<2xi32>) -> i32 {
    %marked = tensor.insert %n into %b[%c1] : tensor<2xi32>
    %done = arith.cmpi sgt, %n, %limit : i32
    joinir.if %done {
      %at = arith.index_cast %x : i32 to index
      %fromA = tensor.extract %a[%at] : tensor<2xi32>
      %fromB = tensor.extract %marked[%at] : tensor<2xi32>
      %sum = arith.addi %fromA, %fromB : i32
      joinir.break %l(%sum : i32)
    }
    %new = tensor.insert %n into %a[%c0] : tensor<2xi32>
    %twice = arith.addi %n, %n : i32
    joinir.continue %l(%twice, %new, %new : i32, tensor<2xi32>, tensor<2xi32>)
  }
  return %r : i32
}

//      RUNS: 8
// RUNS-NEXT: 1
// RUNS-NEXT: 7
// RUNS-NEXT: 9
func.func @main() -> (index, i32, i32, i32) {
  %c3 = arith.constant 3 : index
  %one = arith.constant 1 : i32
  %seven = arith.constant 7 : i32
  %size = call @grows(%c3) : (index) -> index
  %r:2 = call @chooses(%one, %seven) : (i32, i32) -> (i32, i32)
  %sum = call @shares(%one, %seven) : (i32, i32) -> i32
  return %size, %r#0, %r#1, %sum : index, i32, i32, i32
}
