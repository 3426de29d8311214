// A scan with a stride, which version 2 of the bytecode added. The scans stop at
// 3 and at 1, so the result is 32.
memref.global "private" constant @pairs : memref<10xi8> = dense<[1, 0, 3, 0, 3, 0, 0, 9, 5, 9]>

func.func @main() -> index {
  %pairs = memref.get_global @pairs : memref<10xi8>
  %first = arith.constant 0 : index
  %count = arith.constant 5 : index
  %ten = arith.constant 10 : index
  %end = joinir.scan %first to %count (%c = %pairs : memref<10xi8>) stride 2 {
    %passes = joinir.in_set %c, <not "\00"> : i8
    joinir.yield %passes : i1
  }
  %after = joinir.scan backward %count to %first (%c = %pairs : memref<10xi8>) stride 2 {
    %passes = joinir.in_set %c, <not "\01"> : i8
    joinir.yield %passes : i1
  }
  %tens = arith.muli %end, %ten : index
  %twice = arith.addi %after, %after : index
  %result = arith.addi %tens, %twice : index
  return %result : index
}
