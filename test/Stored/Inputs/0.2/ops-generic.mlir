"builtin.module"() ({
  "func.func"() <{function_type = () -> i64, sym_name = "main"}> ({
    %0 = "arith.constant"() <{value = true}> : () -> i1
    %1 = "arith.constant"() <{value = 1 : i64}> : () -> i64
    %2 = "arith.constant"() <{value = 3 : i64}> : () -> i64
    %3 = "arith.constant"() <{value = 40 : i64}> : () -> i64
    %4 = "joinir.var"() <{name = "x"}> : () -> !joinir.var<i64>
    "joinir.set"(%4, %2) : (!joinir.var<i64>, i64) -> ()
    %5 = "joinir.join"() ({
    ^bb0(%arg0: !joinir.label):
      %8 = "joinir.scope"() ({
        "joinir.if"(%0) ({
          %9 = "joinir.get"(%4) : (!joinir.var<i64>) -> i64
          "joinir.jump"(%arg0, %9) : (!joinir.label, i64) -> ()
        }, {
        }) : (i1) -> ()
        "joinir.yield"(%1) : (i64) -> ()
      }, {
        "joinir.set"(%4, %3) : (!joinir.var<i64>, i64) -> ()
        "joinir.yield"() : () -> ()
      }) : () -> i64
      "joinir.jump"(%arg0, %8) : (!joinir.label, i64) -> ()
    }) : () -> i64
    %6 = "joinir.get"(%4) : (!joinir.var<i64>) -> i64
    %7 = "arith.addi"(%5, %6) <{overflowFlags = #arith.overflow<none>}> : (i64, i64) -> i64
    "func.return"(%7) : (i64) -> ()
  }) : () -> ()
}) : () -> ()

