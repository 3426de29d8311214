// RUN: joinir-opt %s --joinir-form-scans | FileCheck %s

// The inner loop is followed for several trips, so its `continue` is met several
// times. It is still one way, with one scan after it.
// CHECK-LABEL: func @way_in_an_inner_loop(
//       CHECK:   joinir.scan
//   CHECK-NOT:   joinir.scan
func.func @way_in_an_inner_loop(%text: memref<?xi8>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %zero = arith.constant 0 : i8
  joinir.loop %outer(%i = %c0 : index) {
    joinir.loop %inner(%ahead = %c0 : index) {
      %at = arith.addi %i, %ahead : index
      %byte = memref.load %text[%at] : memref<?xi8>
      %isZero = arith.cmpi eq, %byte, %zero : i8
      joinir.if %isZero {
        %next = arith.addi %i, %c1 : index
        joinir.continue %outer(%next : index)
      }
      joinir.continue %inner(%c1 : index)
    }
    joinir.continue %outer(%c0 : index)
  }
  return
}
