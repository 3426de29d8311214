// RUN: joinir-run %s --check | FileCheck %s --match-full-lines

// Each step of a test adds a digit to a trace, which @flush prints.
memref.global "private" @trace : memref<i64> = dense<0>

func.func private @note(%digit: i64) {
  %trace = memref.get_global @trace : memref<i64>
  %ten = arith.constant 10 : i64
  %old = memref.load %trace[] : memref<i64>
  %shifted = arith.muli %old, %ten : i64
  %new = arith.addi %shifted, %digit : i64
  memref.store %new, %trace[] : memref<i64>
  return
}

func.func private @flush(%last: i64) {
  call @note(%last) : (i64) -> ()
  %trace = memref.get_global @trace : memref<i64>
  %zero = arith.constant 0 : i64
  %digits = memref.load %trace[] : memref<i64>
  vector.print %digits : i64
  memref.store %zero, %trace[] : memref<i64>
  return
}

// The first trip leaves two scopes in the way that %way selects.
func.func private @ways(%way: i64) -> i64 {
  %c1 = arith.constant 1 : i64
  %c2 = arith.constant 2 : i64
  %c3 = arith.constant 3 : i64
  %c4 = arith.constant 4 : i64
  %c5 = arith.constant 5 : i64
  %c6 = arith.constant 6 : i64
  %c7 = arith.constant 7 : i64
  %c8 = arith.constant 8 : i64
  %c9 = arith.constant 9 : i64
  %result = joinir.join %return -> i64 {
    %left = joinir.loop %loop(%w = %way : i64) -> i64 {
      %outer = joinir.scope -> i64 {
        %between = joinir.join %between -> i64 {
          %inner = joinir.scope -> i64 {
            joinir.switch %w : i64
            case 1 { joinir.jump %between(%c6 : i64) }
            case 2 { joinir.continue %loop(%c3 : i64) }
            case 3 { joinir.break %loop(%c7 : i64) }
            case 4 { joinir.jump %return(%c8 : i64) }
            default {}
            joinir.yield %c9 : i64
          } cleanup {
            func.call @note(%c1) : (i64) -> ()
          }
          func.call @note(%c2) : (i64) -> ()
          joinir.jump %between(%inner : i64)
        }
        joinir.yield %between : i64
      } cleanup {
        func.call @note(%c3) : (i64) -> ()
      }
      func.call @note(%c4) : (i64) -> ()
      joinir.break %loop(%outer : i64)
    }
    func.call @note(%c5) : (i64) -> ()
    joinir.jump %return(%left : i64)
  }
  return %result : i64
}

// The value is read before the cleanup changes its variable.
func.func private @value_comes_first(%early: i1) -> i64 {
  %c1 = arith.constant 1 : i64
  %c3 = arith.constant 3 : i64
  %x = joinir.var "x" : i64
  joinir.set %x, %c1 : i64
  %result = joinir.join %return -> i64 {
    joinir.scope {
      joinir.if %early {
        joinir.set %x, %c3 : i64
        %now = joinir.get %x : i64
        joinir.jump %return(%now : i64)
      }
    } cleanup {
      %old = joinir.get %x : i64
      %twice = arith.addi %old, %old : i64
      joinir.set %x, %twice : i64
    }
    %later = joinir.get %x : i64
    joinir.jump %return(%later : i64)
  }
  %last = joinir.get %x : i64
  func.call @note(%last) : (i64) -> ()
  return %result : i64
}

// A cleanup's own loop and scope do not disturb the exit that waits for it.
func.func private @busy_cleanup(%early: i1) -> i64 {
  %c1 = arith.constant 1 : i64
  %c3 = arith.constant 3 : i64
  %c7 = arith.constant 7 : i64
  %c8 = arith.constant 8 : i64
  %result = joinir.join %return -> i64 {
    joinir.scope {
      joinir.if %early {
        joinir.jump %return(%c7 : i64)
      }
    } cleanup {
      joinir.loop %loop(%i = %c1 : i64) {
        joinir.scope {
          %done = arith.cmpi eq, %i, %c3 : i64
          joinir.if %done {
            joinir.break %loop
          }
          %next = arith.addi %i, %c1 : i64
          joinir.continue %loop(%next : i64)
        } cleanup {
          func.call @note(%i) : (i64) -> ()
        }
        ub.unreachable
      }
    }
    joinir.jump %return(%c8 : i64)
  }
  return %result : i64
}

func.func @main() {
  %true = arith.constant true
  %false = arith.constant false
  %c0 = arith.constant 0 : i64
  %c1 = arith.constant 1 : i64
  %c5 = arith.constant 5 : i64
  // CHECK:      123459
  // CHECK-NEXT: 13456
  // CHECK-NEXT: 131357
  // CHECK-NEXT: 1357
  // CHECK-NEXT: 138
  scf.for %way = %c0 to %c5 step %c1 : i64 {
    %left = func.call @ways(%way) : (i64) -> i64
    func.call @flush(%left) : (i64) -> ()
  }
  // CHECK-NEXT: 63
  // CHECK-NEXT: 22
  %a = call @value_comes_first(%true) : (i1) -> i64
  call @flush(%a) : (i64) -> ()
  %b = call @value_comes_first(%false) : (i1) -> i64
  call @flush(%b) : (i64) -> ()
  // CHECK-NEXT: 1237
  // CHECK-NEXT: 1238
  %c = call @busy_cleanup(%true) : (i1) -> i64
  call @flush(%c) : (i64) -> ()
  %d = call @busy_cleanup(%false) : (i1) -> i64
  call @flush(%d) : (i64) -> ()
  return
}
