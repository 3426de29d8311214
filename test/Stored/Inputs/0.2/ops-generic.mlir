"builtin.module"() ({
  "memref.global"() <{constant, initial_value = dense<[1, 2, 3, 0]> : tensor<4xi8>, sym_name = "text", sym_visibility = "private", type = memref<4xi8>}> : () -> ()
  "func.func"() <{function_type = () -> i8, sym_name = "sevenfold"}> ({
    %13 = "memref.get_global"() <{name = @text}> : () -> memref<4xi8>
    %14 = "arith.constant"() <{value = 0 : index}> : () -> index
    %15 = "arith.constant"() <{value = 4 : index}> : () -> index
    %16 = "arith.constant"() <{value = 0 : i8}> : () -> i8
    %17:2 = "joinir.scan"(%14, %15, %13, %16) <{operandSegmentSizes = array<i32: 1, 1, 1, 0, 1, 0, 0>, scales = array<i64: 1>}> ({
    ^bb0(%arg1: i8):
      %18 = "joinir.in_set"(%arg1) <{bytes = #joinir.bytes<"\01-\03">}> : (i8) -> i1
      %19 = "joinir.lookup"(%13, %14, %arg1) <{bytes = #joinir.bytes<"\01-\03">}> : (memref<4xi8>, index, i8) -> i8
      %20 = "joinir.map_byte"(%19) <{table = array<i8: 0, 7, 14, 21, 28, 35, 42, 49, 56, 63, 70, 77, 84, 91, 98, 105, 112, 119, 126, -123, -116, -109, -102, -95, -88, -81, -74, -67, -60, -53, -46, -39, -32, -25, -18, -11, -4, 3, 10, 17, 24, 31, 38, 45, 52, 59, 66, 73, 80, 87, 94, 101, 108, 115, 122, -127, -120, -113, -106, -99, -92, -85, -78, -71, -64, -57, -50, -43, -36, -29, -22, -15, -8, -1, 6, 13, 20, 27, 34, 41, 48, 55, 62, 69, 76, 83, 90, 97, 104, 111, 118, 125, -124, -117, -110, -103, -96, -89, -82, -75, -68, -61, -54, -47, -40, -33, -26, -19, -12, -5, 2, 9, 16, 23, 30, 37, 44, 51, 58, 65, 72, 79, 86, 93, 100, 107, 114, 121, -128, -121, -114, -107, -100, -93, -86, -79, -72, -65, -58, -51, -44, -37, -30, -23, -16, -9, -2, 5, 12, 19, 26, 33, 40, 47, 54, 61, 68, 75, 82, 89, 96, 103, 110, 117, 124, -125, -118, -111, -104, -97, -90, -83, -76, -69, -62, -55, -48, -41, -34, -27, -20, -13, -6, 1, 8, 15, 22, 29, 36, 43, 50, 57, 64, 71, 78, 85, 92, 99, 106, 113, 120, 127, -122, -115, -108, -101, -94, -87, -80, -73, -66, -59, -52, -45, -38, -31, -24, -17, -10, -3, 4, 11, 18, 25, 32, 39, 46, 53, 60, 67, 74, 81, 88, 95, 102, 109, 116, 123, -126, -119, -112, -105, -98, -91, -84, -77, -70, -63, -56, -49, -42, -35, -28, -21, -14, -7>}> : (i8) -> i8
      "joinir.yield"(%18, %20) : (i1, i8) -> ()
    }) {joinir.plan = #joinir.plan<lanes = 1>} : (index, index, memref<4xi8>, i8) -> (index, i8)
    "func.return"(%17#1) : (i8) -> ()
  }) : () -> ()
  "func.func"() <{function_type = () -> i64, sym_name = "main"}> ({
    %0 = "arith.constant"() <{value = true}> : () -> i1
    %1 = "arith.constant"() <{value = 1 : i64}> : () -> i64
    %2 = "arith.constant"() <{value = 3 : i64}> : () -> i64
    %3 = "arith.constant"() <{value = 40 : i64}> : () -> i64
    %4 = "joinir.var"() <{name = "x"}> : () -> !joinir.var<i64>
    "joinir.set"(%4, %2) : (!joinir.var<i64>, i64) -> ()
    %5 = "joinir.join"() ({
    ^bb0(%arg0: !joinir.label):
      %11 = "joinir.scope"() ({
        "joinir.if"(%0) ({
          %12 = "joinir.get"(%4) : (!joinir.var<i64>) -> i64
          "joinir.jump"(%arg0, %12) : (!joinir.label, i64) -> ()
        }, {
        }) : (i1) -> ()
        "joinir.yield"(%1) : (i64) -> ()
      }, {
        "joinir.set"(%4, %3) : (!joinir.var<i64>, i64) -> ()
        "joinir.yield"() : () -> ()
      }) : () -> i64
      "joinir.jump"(%arg0, %11) : (!joinir.label, i64) -> ()
    }) : () -> i64
    %6 = "joinir.get"(%4) : (!joinir.var<i64>) -> i64
    %7 = "arith.addi"(%5, %6) <{overflowFlags = #arith.overflow<none>}> : (i64, i64) -> i64
    %8 = "func.call"() <{callee = @sevenfold}> : () -> i8
    %9 = "arith.extui"(%8) : (i8) -> i64
    %10 = "arith.addi"(%7, %9) <{overflowFlags = #arith.overflow<none>}> : (i64, i64) -> i64
    "func.return"(%10) : (i64) -> ()
  }) : () -> ()
}) : () -> ()

