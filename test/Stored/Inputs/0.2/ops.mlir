// The ops that JoinIR 0.2 added. The result is 78.
memref.global "private" constant @text : memref<4xi8> = dense<[1, 2, 3, 0]>

// The text is its own table: the entries are 2, 3 and 0, so the sum is 35.
func.func @sevenfold() -> i8 {
  %text = memref.get_global @text : memref<4xi8>
  %first = arith.constant 0 : index
  %size = arith.constant 4 : index
  %zero = arith.constant 0 : i8
  %end, %sum = joinir.scan %first to %size (%c = %text : memref<4xi8>)
      accumulate(%zero * 1 : i8)
      attributes {joinir.plan = #joinir.plan<lanes = 1>} {
    %passes = joinir.in_set %c, <"\01-\03"> : i8
    %entry = joinir.lookup %text[%first + %c], <"\01-\03"> : memref<4xi8>
    %term = joinir.map_byte %entry, [0, 7, 14, 21, 28, 35, 42, 49, 56, 63, 70, 77, 84, 91, 98, 105, 112, 119, 126, -123, -116, -109, -102, -95, -88, -81, -74, -67, -60, -53, -46, -39, -32, -25, -18, -11, -4, 3, 10, 17, 24, 31, 38, 45, 52, 59, 66, 73, 80, 87, 94, 101, 108, 115, 122, -127, -120, -113, -106, -99, -92, -85, -78, -71, -64, -57, -50, -43, -36, -29, -22, -15, -8, -1, 6, 13, 20, 27, 34, 41, 48, 55, 62, 69, 76, 83, 90, 97, 104, 111, 118, 125, -124, -117, -110, -103, -96, -89, -82, -75, -68, -61, -54, -47, -40, -33, -26, -19, -12, -5, 2, 9, 16, 23, 30, 37, 44, 51, 58, 65, 72, 79, 86, 93, 100, 107, 114, 121, -128, -121, -114, -107, -100, -93, -86, -79, -72, -65, -58, -51, -44, -37, -30, -23, -16, -9, -2, 5, 12, 19, 26, 33, 40, 47, 54, 61, 68, 75, 82, 89, 96, 103, 110, 117, 124, -125, -118, -111, -104, -97, -90, -83, -76, -69, -62, -55, -48, -41, -34, -27, -20, -13, -6, 1, 8, 15, 22, 29, 36, 43, 50, 57, 64, 71, 78, 85, 92, 99, 106, 113, 120, 127, -122, -115, -108, -101, -94, -87, -80, -73, -66, -59, -52, -45, -38, -31, -24, -17, -10, -3, 4, 11, 18, 25, 32, 39, 46, 53, 60, 67, 74, 81, 88, 95, 102, 109, 116, 123, -126, -119, -112, -105, -98, -91, -84, -77, -70, -63, -56, -49, -42, -35, -28, -21, -14, -7]
    joinir.yield %passes, %term : i1, i8
  }
  return %sum : i8
}

func.func @main() -> i64 {
  %true = arith.constant true
  %one = arith.constant 1 : i64
  %three = arith.constant 3 : i64
  %forty = arith.constant 40 : i64
  %x = joinir.var "x" : i64
  joinir.set %x, %three : i64
  %before = joinir.join %out -> i64 {
    %value = joinir.scope -> i64 {
      joinir.if %true {
        %now = joinir.get %x : i64
        joinir.jump %out(%now : i64)
      }
      joinir.yield %one : i64
    } cleanup {
      joinir.set %x, %forty : i64
    }
    joinir.jump %out(%value : i64)
  }
  %after = joinir.get %x : i64
  %sum = arith.addi %before, %after : i64
  %mapped = func.call @sevenfold() : () -> i8
  %wide = arith.extui %mapped : i8 to i64
  %total = arith.addi %sum, %wide : i64
  return %total : i64
}
