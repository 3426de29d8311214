// RUN: joinir-opt %s | joinir-opt --canonicalize | FileCheck %s
// RUN: joinir-opt %s --mlir-print-op-generic | joinir-opt --canonicalize | FileCheck %s

func.func private @work()

// CHECK-LABEL: func @idle_cleanup_goes(
//  CHECK-NEXT:   call @work
//  CHECK-NEXT:   return %arg0
func.func @idle_cleanup_goes(%a: i8) -> i8 {
  %r = joinir.scope -> i8 {
    func.call @work() : () -> ()
    joinir.yield %a : i8
  } cleanup {
  }
  return %r : i8
}

// CHECK-LABEL: func @idle_body_keeps_its_cleanup(
//  CHECK-NEXT:   joinir.scope attributes {tag} {
//  CHECK-NEXT:     joinir.yield
//  CHECK-NEXT:   } cleanup {
//  CHECK-NEXT:     call @work
func.func @idle_body_keeps_its_cleanup() {
  joinir.scope attributes {tag} {
  } cleanup {
    func.call @work() : () -> ()
  }
  return
}

// CHECK-LABEL: func @needless_results_go(
//  CHECK-NEXT:   %[[R:.*]] = joinir.scope -> i8 {
//       CHECK:   return %arg0, %[[R]]
func.func @needless_results_go(%a: i8, %m: memref<i8>) -> (i8, i8) {
  %r:3 = joinir.scope -> (i8, i8, i8) {
    %v = memref.load %m[] : memref<i8>
    joinir.yield %a, %v, %v : i8, i8, i8
  } cleanup {
    func.call @work() : () -> ()
  }
  return %r#0, %r#2 : i8, i8
}

// CHECK-LABEL: func @code_after_an_exit_goes(
//       CHECK:   } cleanup {
//  CHECK-NEXT:     call @work
//  CHECK-NEXT:     joinir.yield
//  CHECK-NEXT:   }
//  CHECK-NEXT:   ub.unreachable
func.func @code_after_an_exit_goes() {
  joinir.join %out {
    joinir.scope {
      joinir.jump %out
    } cleanup {
      func.call @work() : () -> ()
    }
    func.call @work() : () -> ()
    joinir.jump %out
  }
  return
}
