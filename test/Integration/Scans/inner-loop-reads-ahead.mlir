// An inner loop reads the byte that the next trip of the outer one tests. The
// result is that byte in the last trip, which is a colon.

// RUN: joinir-run --check %s | grep -x 58

memref.global "private" constant @text : memref<8xi8> = dense<[97, 44, 98, 58, 99, 100, 59, 0]>
func.func @lastSeparator(%s: memref<?xi8>, %first: i8) -> i64 {
  %i0 = arith.constant 0 : index
  %i1 = arith.constant 1 : index
  %z = arith.constant 0 : i64
  %letter = arith.constant 97 : i8
  %semi = arith.constant 59 : i8
  %r = joinir.loop %outer(%i = %i0 : index, %c = %first : i8) -> i64 {
    %x = arith.extui %c : i8 to i64
    %end = arith.cmpi eq, %x, %z : i64
    joinir.if %end { joinir.break %outer(%z : i64) }
    %n, %d = joinir.loop %inner(%j = %i : index) -> (index, i8) {
      %b = memref.load %s[%j] : memref<?xi8>
      %k = arith.addi %j, %i1 : index
      %other = arith.cmpi ult, %b, %letter : i8
      joinir.if %other { joinir.break %inner(%k, %b : index, i8) }
      joinir.continue %inner(%k : index)
    }
    %stop = arith.cmpi eq, %d, %semi : i8
    joinir.if %stop { joinir.break %outer(%x : i64) }
    joinir.continue %outer(%n, %d : index, i8)
  }
  return %r : i64
}
func.func @main() -> i64 {
  %t = memref.get_global @text : memref<8xi8>
  %s = memref.cast %t : memref<8xi8> to memref<?xi8>
  %a = arith.constant 65 : i8
  %r = func.call @lastSeparator(%s, %a) : (memref<?xi8>, i8) -> i64
  return %r : i64
}
