// The ops that JoinIR 0.2 added. The result is 43.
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
  return %sum : i64
}
