// RUN: joinir-opt %s --joinir-form-scans | FileCheck %s --implicit-check-not=joinir.scan

llvm.func @use(!llvm.ptr)

// The markers go with the loop.
// CHECK-LABEL: func @lives_within_a_trip(
//   CHECK-NOT:   lifetime
//       CHECK:   joinir.scan
//   CHECK-NOT:   lifetime
func.func @lives_within_a_trip(%start: !llvm.ptr) -> !llvm.ptr {
  %one = llvm.mlir.constant(1 : i64) : i64
  %space = llvm.mlir.constant(32 : i8) : i8
  %object = llvm.alloca %one x i8 : (i64) -> !llvm.ptr
  %end = joinir.loop %l(%p = %start : !llvm.ptr) -> !llvm.ptr {
    llvm.intr.lifetime.start %object : !llvm.ptr
    %byte = llvm.load %p : !llvm.ptr -> i8
    %isOther = llvm.icmp "ne" %byte, %space : i8
    joinir.if %isOther {
      llvm.intr.lifetime.end %object : !llvm.ptr
      joinir.break %l(%p : !llvm.ptr)
    }
    llvm.intr.lifetime.end %object : !llvm.ptr
    %next = llvm.getelementptr %p[1] : (!llvm.ptr) -> !llvm.ptr, i8
    joinir.continue %l(%next : !llvm.ptr)
  }
  return %end : !llvm.ptr
}

// The last trip must still begin the life of the object.
// CHECK-LABEL: func @outlives_the_loop(
//       CHECK:   joinir.loop
//       CHECK:     lifetime.start
//       CHECK:     joinir.scan
func.func @outlives_the_loop(%start: !llvm.ptr) -> !llvm.ptr {
  %one = llvm.mlir.constant(1 : i64) : i64
  %space = llvm.mlir.constant(32 : i8) : i8
  %object = llvm.alloca %one x i8 : (i64) -> !llvm.ptr
  %end = joinir.loop %l(%p = %start : !llvm.ptr) -> !llvm.ptr {
    llvm.intr.lifetime.start %object : !llvm.ptr
    %byte = llvm.load %p : !llvm.ptr -> i8
    %isOther = llvm.icmp "ne" %byte, %space : i8
    joinir.if %isOther {
      joinir.break %l(%p : !llvm.ptr)
    }
    llvm.intr.lifetime.end %object : !llvm.ptr
    %next = llvm.getelementptr %p[1] : (!llvm.ptr) -> !llvm.ptr, i8
    joinir.continue %l(%next : !llvm.ptr)
  }
  llvm.call @use(%object) : (!llvm.ptr) -> ()
  llvm.intr.lifetime.end %object : !llvm.ptr
  return %end : !llvm.ptr
}

// A later trip could use an object that an earlier one brought to life.
// CHECK-LABEL: func @outlives_each_trip(
func.func @outlives_each_trip(%start: !llvm.ptr) -> !llvm.ptr {
  %one = llvm.mlir.constant(1 : i64) : i64
  %space = llvm.mlir.constant(32 : i8) : i8
  %object = llvm.alloca %one x i8 : (i64) -> !llvm.ptr
  %end = joinir.loop %l(%p = %start : !llvm.ptr) -> !llvm.ptr {
    llvm.intr.lifetime.start %object : !llvm.ptr
    %byte = llvm.load %p : !llvm.ptr -> i8
    %isOther = llvm.icmp "ne" %byte, %space : i8
    joinir.if %isOther {
      llvm.intr.lifetime.end %object : !llvm.ptr
      joinir.break %l(%p : !llvm.ptr)
    }
    %next = llvm.getelementptr %p[1] : (!llvm.ptr) -> !llvm.ptr, i8
    joinir.continue %l(%next : !llvm.ptr)
  }
  return %end : !llvm.ptr
}

// A scan would store to the object while it is dead.
// CHECK-LABEL: func @is_written(
func.func @is_written(%start: !llvm.ptr) -> !llvm.ptr {
  %one = llvm.mlir.constant(1 : i64) : i64
  %space = llvm.mlir.constant(32 : i8) : i8
  %object = llvm.alloca %one x i8 : (i64) -> !llvm.ptr
  %end = joinir.loop %l(%p = %start : !llvm.ptr) -> !llvm.ptr {
    llvm.intr.lifetime.start %object : !llvm.ptr
    %byte = llvm.load %p : !llvm.ptr -> i8
    %isOther = llvm.icmp "ne" %byte, %space : i8
    joinir.if %isOther {
      llvm.intr.lifetime.end %object : !llvm.ptr
      joinir.break %l(%p : !llvm.ptr)
    }
    llvm.store %byte, %object : i8, !llvm.ptr
    llvm.intr.lifetime.end %object : !llvm.ptr
    %next = llvm.getelementptr %p[1] : (!llvm.ptr) -> !llvm.ptr, i8
    joinir.continue %l(%next : !llvm.ptr)
  }
  return %end : !llvm.ptr
}
