// RUN: joinir-opt %s --allow-unregistered-dialect -o %t.text
// RUN: FileCheck %s < %t.text
// RUN: joinir-opt %t.text --allow-unregistered-dialect | diff %t.text -
// RUN: joinir-opt %s --allow-unregistered-dialect --mlir-print-debuginfo \
// RUN:   | joinir-opt --allow-unregistered-dialect | diff %t.text -
// RUN: joinir-opt %s --allow-unregistered-dialect --mlir-print-debuginfo --mlir-print-op-generic \
// RUN:   | joinir-opt --allow-unregistered-dialect | diff %t.text -
// RUN: joinir-opt %s --allow-unregistered-dialect --emit-bytecode \
// RUN:   | joinir-opt --allow-unregistered-dialect | diff %t.text -

// CHECK-LABEL: func @loops(
//       CHECK:   joinir.loop %outer(%i = %arg0 : i64, %s = %arg1 : !user.t) -> (!user.t, i64) attributes {user.note} {
//       CHECK:     joinir.loop %inner {
//       CHECK:         joinir.break %outer(%s, %i : !user.t, i64) {user.note}
//       CHECK:       joinir.continue %inner
func.func @loops(%a: i64, %b: !user.t, %c: i1) {
  %r:2 = joinir.loop %outer(%i = %a : i64, %s = %b : !user.t) -> (!user.t, i64) attributes {user.note} {
    joinir.loop %inner {
      joinir.if %c {
        joinir.break %outer(%s, %i : !user.t, i64) {user.note}
      } else {
        joinir.break %inner
      }
      joinir.continue %inner
    }
    joinir.continue %outer(%i, %s : i64, !user.t)
  }
  return
}

// CHECK-LABEL: func @branches(
//       CHECK:   joinir.join %done -> index {
//       CHECK:     joinir.switch %arg0 : index -> index attributes {user.note}
//       CHECK:     case -9223372036854775808, 7 {
//       CHECK:     default {
func.func @branches(%x: index, %c: i1) {
  %r = joinir.join %done -> index {
    %y = joinir.switch %x : index -> index attributes {user.note}
    case -9223372036854775808, 7 {
      joinir.jump %done(%x : index)
    }
    case 0 {
      ub.unreachable
    }
    default {
      joinir.yield %x : index
    }
    joinir.if %c attributes {user.note} {}
    joinir.jump %done(%y : index)
  }
  return
}

// CHECK-LABEL: func @variables(
//       CHECK:   joinir.var "\E6\95\B0 \22n\22" : tensor<?xf32>
func.func @variables(%a: tensor<?xf32>) {
  %v = joinir.var "数 \"n\"" : tensor<?xf32>
  joinir.set %v, %a : tensor<?xf32>
  %x = joinir.get %v : tensor<?xf32>
  return
}
