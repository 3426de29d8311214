// RUN: joinir-run %s --engine=interp | FileCheck %s --match-full-lines
// RUN: not joinir-run %s --engine=interp --entry out_of_bounds 2>&1 | FileCheck %s --check-prefix=BOUNDS
// RUN: not joinir-run %s --engine=interp --entry elementwise 2>&1 | FileCheck %s --check-prefix=ELEMENTWISE

// An update leaves the old tensor as it was.
//      CHECK: 4
// CHECK-NEXT: 9
// CHECK-NEXT: 3
// CHECK-NEXT: 9
// CHECK-NEXT: 3
func.func @main() -> (i32, i32, i32, i32, index) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %c3 = arith.constant 3 : index
  %nine = arith.constant 9 : i32
  %old = arith.constant dense<[[1, 2], [3, 4]]> : tensor<2x2xi32>
  %new = tensor.insert %nine into %old[%c1, %c1] : tensor<2x2xi32>
  %row = tensor.extract_slice %old[1, 0] [1, 2] [1, 1] : tensor<2x2xi32> to tensor<2xi32>
  %nines = tensor.splat %nine[%c3] : tensor<?xi32>
  %mixed = tensor.insert_slice %row into %nines[0] [2] [1] : tensor<2xi32> into tensor<?xi32>
  %a = tensor.extract %old[%c1, %c1] : tensor<2x2xi32>
  %b = tensor.extract %new[%c1, %c1] : tensor<2x2xi32>
  %c = tensor.extract %mixed[%c0] : tensor<?xi32>
  %d = tensor.extract %mixed[%c2] : tensor<?xi32>
  %size = tensor.dim %mixed, %c0 : tensor<?xi32>
  return %a, %b, %c, %d, %size : i32, i32, i32, i32, index
}

// BOUNDS: error: 'tensor.extract' op is out of bounds: index 2 in a dimension of size 2
func.func @out_of_bounds() -> i32 {
  %c2 = arith.constant 2 : index
  %t = tensor.empty(%c2) : tensor<?xi32>
  %x = tensor.extract %t[%c2] : tensor<?xi32>
  return %x : i32
}

// ELEMENTWISE: error: 'arith.addi' op is known to the interpreter only for scalars
func.func @elementwise() {
  %t = arith.constant dense<1> : tensor<2xi32>
  %sum = arith.addi %t, %t : tensor<2xi32>
  return
}
