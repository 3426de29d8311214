// Threads that leave a loop in different trips run its exit arm apart.

// RUN: joinir-opt %s --allow-unregistered-dialect --joinir-to-scf | FileCheck %s

func.func private @unknown(i32) -> i32
func.func private @square(%x: i32) -> i32 {
  %y = arith.muli %x, %x : i32
  return %y : i32
}
func.func private @total(%x: i32) -> i32 {
  %y = gpu.subgroup_reduce add %x : (i32) -> i32
  return %y : i32
}

// CHECK-LABEL: func @pure_subgroup_op(
//       CHECK:   scf.while
//       CHECK:     gpu.subgroup_broadcast
//       CHECK:     scf.condition
func.func @pure_subgroup_op(%n: i32) -> i32 {
  %c1 = arith.constant 1 : i32
  %r = joinir.loop %l(%i = %c1 : i32) -> i32 {
    %done = arith.cmpi sge, %i, %n : i32
    joinir.if %done {
      %x = gpu.subgroup_broadcast %i, first_active_lane : i32
      joinir.break %l(%x : i32)
    }
    %next = arith.addi %i, %c1 : i32
    joinir.continue %l(%next : i32)
  }
  return %r : i32
}

// CHECK-LABEL: func @unknown_op(
//       CHECK:   scf.while
//       CHECK:     "my.op"
//       CHECK:     scf.condition
func.func @unknown_op(%n: i32) -> i32 {
  %c1 = arith.constant 1 : i32
  %r = joinir.loop %l(%i = %c1 : i32) -> i32 {
    %done = arith.cmpi sge, %i, %n : i32
    joinir.if %done {
      %x = "my.op"(%i) : (i32) -> i32
      joinir.break %l(%x : i32)
    }
    %next = arith.addi %i, %c1 : i32
    joinir.continue %l(%next : i32)
  }
  return %r : i32
}

// CHECK-LABEL: func @unknown_callee(
//       CHECK:   scf.while
//       CHECK:     call @unknown
//       CHECK:     scf.condition
func.func @unknown_callee(%n: i32) -> i32 {
  %c1 = arith.constant 1 : i32
  %r = joinir.loop %l(%i = %c1 : i32) -> i32 {
    %done = arith.cmpi sge, %i, %n : i32
    joinir.if %done {
      %x = func.call @unknown(%i) : (i32) -> i32
      joinir.break %l(%x : i32)
    }
    %next = arith.addi %i, %c1 : i32
    joinir.continue %l(%next : i32)
  }
  return %r : i32
}

// CHECK-LABEL: func @callee_with_a_subgroup_op(
//       CHECK:   scf.while
//       CHECK:     call @total
//       CHECK:     scf.condition
func.func @callee_with_a_subgroup_op(%n: i32) -> i32 {
  %c1 = arith.constant 1 : i32
  %r = joinir.loop %l(%i = %c1 : i32) -> i32 {
    %done = arith.cmpi sge, %i, %n : i32
    joinir.if %done {
      %x = func.call @total(%i) : (i32) -> i32
      joinir.break %l(%x : i32)
    }
    %next = arith.addi %i, %c1 : i32
    joinir.continue %l(%next : i32)
  }
  return %r : i32
}

// CHECK-LABEL: func @plain_callee(
//       CHECK:   scf.for
//  CHECK-NEXT:   }
//  CHECK-NEXT:   call @square
func.func @plain_callee(%n: i32) -> i32 {
  %c1 = arith.constant 1 : i32
  %r = joinir.loop %l(%i = %c1 : i32) -> i32 {
    %done = arith.cmpi sge, %i, %n : i32
    joinir.if %done {
      %x = func.call @square(%i) : (i32) -> i32
      joinir.break %l(%x : i32)
    }
    %next = arith.addi %i, %c1 : i32
    joinir.continue %l(%next : i32)
  }
  return %r : i32
}

// Promotion would copy the op.
// CHECK-LABEL: func @in_a_test(
//   CHECK-NOT:   gpu.subgroup_broadcast
//       CHECK:   scf.while
//       CHECK:     gpu.subgroup_broadcast
//   CHECK-NOT:   gpu.subgroup_broadcast
func.func @in_a_test(%data: memref<?xindex>, %n: index) -> index {
  %c1 = arith.constant 1 : index
  %r = joinir.loop %l(%i = %c1 : index) -> index {
    %done = arith.cmpi sge, %i, %n : index
    joinir.if %done { joinir.break %l(%i : index) }
    %x = memref.load %data[%i] : memref<?xindex>
    %first = gpu.subgroup_broadcast %x, first_active_lane : index
    %same = arith.cmpi eq, %x, %first : index
    joinir.if %same { joinir.break %l(%i : index) }
    %next = arith.addi %i, %c1 : index
    joinir.continue %l(%next : index)
  }
  return %r : index
}
