// RUN: joinir-opt %s --joinir-explain -o /dev/null | FileCheck %s
func.func private @ask() -> i1
func.func private @act()

//      CHECK: loop in 'continues_a_for_loop', route: continue
// CHECK-NEXT:   skeleton: header, body, continue, body, update
//      CHECK: loop in 'continues_a_for_loop', route: break
// CHECK-NEXT:   skeleton: header, body, continue outer, update
func.func @continues_a_for_loop(%from: index, %to: index) {
  %c1 = arith.constant 1 : index
  joinir.loop %rows(%i = %from : index) {
    %done = arith.cmpi sge, %i, %to : index
    joinir.if %done { joinir.break %rows }
    joinir.join %step {
      joinir.loop %columns {
        %end = func.call @ask() : () -> i1
        joinir.if %end { joinir.break %columns }
        %skip = func.call @ask() : () -> i1
        joinir.if %skip { joinir.jump %step }
        joinir.continue %columns
      }
      func.call @act() : () -> ()
      joinir.jump %step
    }
    %next = arith.addi %i, %c1 : index
    joinir.continue %rows(%next : index)
  }
  return
}

//      CHECK: loop in 'leaves_a_block', route: break
// CHECK-NEXT:   skeleton: body, break, update
func.func @leaves_a_block() {
  joinir.join %block {
    joinir.loop %l {
      func.call @act() : () -> ()
      %found = func.call @ask() : () -> i1
      joinir.if %found { joinir.jump %block }
      joinir.continue %l
    }
    joinir.jump %block
  }
  func.call @act() : () -> ()
  return
}

//      CHECK: loop in 'returns_through_a_cleanup', route: early-return
// CHECK-NEXT:   skeleton: body, return, update
func.func @returns_through_a_cleanup() {
  joinir.join %end {
    joinir.scope {
      joinir.loop %l {
        func.call @act() : () -> ()
        %found = func.call @ask() : () -> i1
        joinir.if %found { joinir.jump %end }
        joinir.continue %l
      }
      joinir.yield
    } cleanup {
      func.call @act() : () -> ()
      joinir.yield
    }
    joinir.jump %end
  }
  return
}
