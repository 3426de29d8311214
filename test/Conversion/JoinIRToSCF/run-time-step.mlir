// RUN: joinir-opt %s --joinir-to-scf | mlir-opt --cse | FileCheck %s

func.func private @use(i32)
func.func private @use_index(index)

// CHECK-LABEL: func @grid_stride(
//       CHECK:   %[[STEP:.+]] = arith.muli
//       CHECK:   scf.for %{{.+}} = %arg0 to %arg1 step %[[STEP]] {
func.func @grid_stride(%from: index, %to: index) {
  joinir.loop %l(%i = %from : index) {
    %done = arith.cmpi sge, %i, %to : index
    joinir.if %done { joinir.break %l }
    func.call @use_index(%i) : (index) -> ()
    %threads = gpu.block_dim x
    %blocks = gpu.grid_dim x
    %step = arith.muli %threads, %blocks : index
    %next = arith.addi %i, %step overflow<nsw> : index
    joinir.continue %l(%next : index)
  }
  return
}

// CHECK-LABEL: func @at_least_one(
//       CHECK:   %[[STEP:.+]] = arith.maxsi %arg2
//       CHECK:   scf.for %{{.+}} = %arg0 to %arg1 step %[[STEP]] : i32
func.func @at_least_one(%from: i32, %to: i32, %any: i32) {
  %one = arith.constant 1 : i32
  %step = arith.maxsi %any, %one : i32
  joinir.loop %l(%i = %from : i32) {
    %done = arith.cmpi sge, %i, %to : i32
    joinir.if %done { joinir.break %l }
    func.call @use(%i) : (i32) -> ()
    %next = arith.addi %i, %step overflow<nsw> : i32
    joinir.continue %l(%next : i32)
  }
  return
}

// CHECK-LABEL: func @asserted(
//       CHECK:   scf.for %{{.+}} = %arg0 to %arg1 step %arg2 : i32
func.func @asserted(%from: i32, %to: i32, %step: i32) {
  %zero = arith.constant 0 : i32
  %positive = arith.cmpi sgt, %step, %zero : i32
  cf.assert %positive, "step"
  joinir.loop %l(%i = %from : i32) {
    %done = arith.cmpi sge, %i, %to : i32
    joinir.if %done { joinir.break %l }
    func.call @use(%i) : (i32) -> ()
    %next = arith.addi %i, %step overflow<nsw> : i32
    joinir.continue %l(%next : i32)
  }
  return
}

// CHECK-LABEL: func @assumed(
//       CHECK:   scf.for %{{.+}} = %arg0 to %arg1 step %arg2 : i32
func.func @assumed(%from: i32, %to: i32, %step: i32) {
  %zero = arith.constant 0 : i32
  %positive = arith.cmpi sgt, %step, %zero : i32
  llvm.intr.assume %positive : i1
  joinir.loop %l(%i = %from : i32) {
    %done = arith.cmpi sge, %i, %to : i32
    joinir.if %done { joinir.break %l }
    func.call @use(%i) : (i32) -> ()
    %next = arith.addi %i, %step overflow<nsw> : i32
    joinir.continue %l(%next : i32)
  }
  return
}

// CHECK-LABEL: func @tested(
//       CHECK:   scf.for %{{.+}} = %arg0 to %arg1 step %arg2 : i32
func.func @tested(%from: i32, %to: i32, %step: i32) {
  %zero = arith.constant 0 : i32
  %positive = arith.cmpi sgt, %step, %zero : i32
  joinir.if %positive {
    joinir.loop %l(%i = %from : i32) {
      %done = arith.cmpi sge, %i, %to : i32
      joinir.if %done { joinir.break %l }
      func.call @use(%i) : (i32) -> ()
      %next = arith.addi %i, %step overflow<nsw> : i32
      joinir.continue %l(%next : i32)
    }
  }
  return
}

// CHECK-LABEL: func @returned_otherwise(
//       CHECK:   scf.for %{{.+}} = %arg0 to %arg1 step %arg2 : i32
func.func @returned_otherwise(%from: i32, %to: i32, %step: i32) {
  %zero = arith.constant 0 : i32
  joinir.join %return {
    %bad = arith.cmpi sle, %step, %zero : i32
    joinir.if %bad { joinir.jump %return }
    joinir.loop %l(%i = %from : i32) {
      %done = arith.cmpi sge, %i, %to : i32
      joinir.if %done { joinir.break %l }
      func.call @use(%i) : (i32) -> ()
      %next = arith.addi %i, %step overflow<nsw> : i32
      joinir.continue %l(%next : i32)
    }
    joinir.jump %return
  }
  return
}

// CHECK-LABEL: func @counts_down(
//       CHECK:   arith.divui %{{.+}}, %arg2
//       CHECK:   scf.for unsigned {{.+}} : i32
func.func @counts_down(%from: i32, %to: i32, %step: i32) {
  %zero = arith.constant 0 : i32
  %positive = arith.cmpi sgt, %step, %zero : i32
  cf.assert %positive, "step"
  joinir.loop %l(%i = %from : i32) {
    %done = arith.cmpi sle, %i, %to : i32
    joinir.if %done { joinir.break %l }
    func.call @use(%i) : (i32) -> ()
    %next = arith.subi %i, %step overflow<nsw> : i32
    joinir.continue %l(%next : i32)
  }
  return
}

// CHECK-LABEL: func @any_step(
//   CHECK-NOT:   scf.for
//       CHECK:   scf.while
func.func @any_step(%from: i32, %to: i32, %step: i32) {
  joinir.loop %l(%i = %from : i32) {
    %done = arith.cmpi sge, %i, %to : i32
    joinir.if %done { joinir.break %l }
    func.call @use(%i) : (i32) -> ()
    %next = arith.addi %i, %step overflow<nsw> : i32
    joinir.continue %l(%next : i32)
  }
  return
}

// CHECK-LABEL: func @may_be_zero(
//   CHECK-NOT:   scf.for
//       CHECK:   scf.while
func.func @may_be_zero(%from: i32, %to: i32, %step: i32) {
  %zero = arith.constant 0 : i32
  %positive = arith.cmpi sge, %step, %zero : i32
  cf.assert %positive, "step"
  joinir.loop %l(%i = %from : i32) {
    %done = arith.cmpi sge, %i, %to : i32
    joinir.if %done { joinir.break %l }
    func.call @use(%i) : (i32) -> ()
    %next = arith.addi %i, %step overflow<nsw> : i32
    joinir.continue %l(%next : i32)
  }
  return
}

// CHECK-LABEL: func @asserted_too_late(
//   CHECK-NOT:   scf.for
//       CHECK:   scf.while
func.func @asserted_too_late(%from: i32, %to: i32, %step: i32) {
  %zero = arith.constant 0 : i32
  %positive = arith.cmpi sgt, %step, %zero : i32
  joinir.loop %l(%i = %from : i32) {
    %done = arith.cmpi sge, %i, %to : i32
    joinir.if %done { joinir.break %l }
    func.call @use(%i) : (i32) -> ()
    %next = arith.addi %i, %step overflow<nsw> : i32
    joinir.continue %l(%next : i32)
  }
  cf.assert %positive, "step"
  return
}

// CHECK-LABEL: func @in_the_other_arm(
//   CHECK-NOT:   scf.for
//       CHECK:   scf.while
func.func @in_the_other_arm(%from: i32, %to: i32, %step: i32) {
  %zero = arith.constant 0 : i32
  %positive = arith.cmpi sgt, %step, %zero : i32
  joinir.if %positive {
  } else {
    joinir.loop %l(%i = %from : i32) {
      %done = arith.cmpi sge, %i, %to : i32
      joinir.if %done { joinir.break %l }
      func.call @use(%i) : (i32) -> ()
      %next = arith.addi %i, %step overflow<nsw> : i32
      joinir.continue %l(%next : i32)
    }
  }
  return
}

// CHECK-LABEL: func @may_wrap(
//   CHECK-NOT:   scf.for
//       CHECK:   scf.while
func.func @may_wrap(%from: i32, %to: i32, %step: i32) {
  %zero = arith.constant 0 : i32
  %positive = arith.cmpi sgt, %step, %zero : i32
  cf.assert %positive, "step"
  joinir.loop %l(%i = %from : i32) {
    %done = arith.cmpi sge, %i, %to : i32
    joinir.if %done { joinir.break %l }
    func.call @use(%i) : (i32) -> ()
    %next = arith.addi %i, %step : i32
    joinir.continue %l(%next : i32)
  }
  return
}
