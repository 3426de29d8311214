"builtin.module"() ({
  "memref.global"() <{constant, initial_value = dense<[52, 50, 32, 97, 98, 33]> : tensor<6xi8>, sym_name = "text", sym_visibility = "private", type = memref<6xi8>}> : () -> ()
  "func.func"() <{function_type = () -> i64, sym_name = "main"}> ({
    %0 = "arith.constant"() <{value = 0 : index}> : () -> index
    %1 = "arith.constant"() <{value = 1 : index}> : () -> index
    %2 = "arith.constant"() <{value = 6 : index}> : () -> index
    %3 = "arith.constant"() <{value = 0 : i64}> : () -> i64
    %4 = "arith.constant"() <{value = 100 : i64}> : () -> i64
    %5 = "arith.constant"() <{value = 1000 : i64}> : () -> i64
    %6 = "memref.get_global"() <{name = @text}> : () -> memref<6xi8>
    %7 = "memref.alloca"() <{operandSegmentSizes = array<i32: 0, 0>}> : () -> memref<6xi8>
    %8:2 = "joinir.scan"(%0, %2, %6, %3) <{immutable, operandSegmentSizes = array<i32: 1, 1, 1, 0, 1, 0, 0>, scales = array<i64: 10>}> ({
    ^bb0(%arg5: i8):
      %21 = "joinir.in_set"(%arg5) <{bytes = #joinir.bytes<"0-9">}> : (i8) -> i1
      %22 = "arith.extui"(%arg5) : (i8) -> i64
      %23 = "arith.constant"() <{value = 48 : i64}> : () -> i64
      %24 = "arith.subi"(%22, %23) <{overflowFlags = #arith.overflow<none>}> : (i64, i64) -> i64
      "joinir.yield"(%21, %24) : (i1, i64) -> ()
    }) : (index, index, memref<6xi8>, i64) -> (index, i64)
    %9 = "joinir.scan"(%2, %0, %6, %6, %0, %7, %0) <{backward, operandSegmentSizes = array<i32: 1, 1, 2, 1, 0, 1, 1>, scales = array<i64>}> ({
    ^bb0(%arg3: i8, %arg4: i8):
      %20 = "joinir.in_set"(%arg3) <{bytes = #joinir.bytes<not "0-9">}> : (i8) -> i1
      "joinir.yield"(%20, %arg4) : (i1, i8) -> ()
    }) : (index, index, memref<6xi8>, memref<6xi8>, index, memref<6xi8>, index) -> index
    %10 = "joinir.var"() <{name = "total"}> : () -> !joinir.var<i64>
    "joinir.set"(%10, %8#1) : (!joinir.var<i64>, i64) -> ()
    %11 = "joinir.join"() ({
    ^bb0(%arg0: !joinir.label):
      %12 = "joinir.loop"(%9) ({
      ^bb0(%arg1: !joinir.label, %arg2: index):
        %14 = "arith.cmpi"(%arg2, %2) <{predicate = 9 : i64}> : (index, index) -> i1
        "joinir.if"(%14) ({
          "joinir.break"(%arg1, %arg2) : (!joinir.label, index) -> ()
        }, {
        }) : (i1) -> ()
        %15 = "memref.load"(%7, %arg2) : (memref<6xi8>, index) -> i8
        %16 = "arith.addi"(%arg2, %1) <{overflowFlags = #arith.overflow<none>}> : (index, index) -> index
        %17 = "joinir.switch"(%15) <{cases = [array<i64: 97, 98>, array<i64: 33>]}> ({
          "joinir.continue"(%arg1, %16) : (!joinir.label, index) -> ()
        }, {
          "joinir.yield"(%4) : (i64) -> ()
        }, {
          "joinir.yield"(%5) : (i64) -> ()
        }) : (i8) -> i64
        %18 = "joinir.get"(%10) : (!joinir.var<i64>) -> i64
        %19 = "arith.addi"(%18, %17) <{overflowFlags = #arith.overflow<none>}> : (i64, i64) -> i64
        "joinir.set"(%10, %19) : (!joinir.var<i64>, i64) -> ()
        "joinir.continue"(%arg1, %16) : (!joinir.label, index) -> ()
      }) : (index) -> index
      %13 = "joinir.get"(%10) : (!joinir.var<i64>) -> i64
      "joinir.jump"(%arg0, %13) : (!joinir.label, i64) -> ()
    }) : () -> i64
    "func.return"(%11) : (i64) -> ()
  }) : () -> ()
}) : () -> ()

