// RUN: joinir-opt %s --joinir-infer-carriers --allow-unregistered-dialect | FileCheck %s
// RUN: joinir-opt %s --joinir-infer-carriers=allocas=false --allow-unregistered-dialect \
// RUN:   | FileCheck %s --check-prefix=KEEP

// KEEP-LABEL: func @memref_scalar(
//  KEEP-NEXT:   memref.alloca
// CHECK-LABEL: func @memref_scalar(
//  CHECK-NEXT:   joinir.loop %l(%sum = %arg0 : f32) {
//  CHECK-NEXT:     %[[NEXT:.*]] = arith.addf %sum, %sum
//  CHECK-NEXT:     joinir.continue %l(%[[NEXT]] : f32)
func.func @memref_scalar(%a: f32) {
  %m = memref.alloca() : memref<f32> loc("sum")
  memref.store %a, %m[] : memref<f32>
  joinir.loop %l {
    %x = memref.load %m[] : memref<f32>
    %y = arith.addf %x, %x : f32
    memref.store %y, %m[] : memref<f32>
    joinir.continue %l
  }
  return
}

#file = #llvm.di_file<"a.c" in "">
#function = #llvm.di_subprogram<name = "f", file = #file>
#total = #llvm.di_local_variable<scope = #function, name = "total">

// CHECK-LABEL: func @debug_declaration_follows_the_value(
//   CHECK-NOT:   llvm.alloca
//       CHECK:   llvm.intr.dbg.value #{{.*}} = %arg0
//       CHECK:   joinir.loop %l(%total = %arg0 : i32) {
//  CHECK-NEXT:     llvm.intr.dbg.value #{{.*}} = %total
//  CHECK-NEXT:     %[[NEXT:.*]] = llvm.add %total, %total
//  CHECK-NEXT:     llvm.intr.dbg.value #{{.*}} = %[[NEXT]]
llvm.func @debug_declaration_follows_the_value(%a: i32) {
  %one = llvm.mlir.constant(1 : i32) : i32
  %p = llvm.alloca %one x i32 : (i32) -> !llvm.ptr
  llvm.intr.lifetime.start %p : !llvm.ptr
  llvm.intr.dbg.declare #total = %p : !llvm.ptr
  llvm.store %a, %p : i32, !llvm.ptr
  joinir.loop %l {
    %x = llvm.load %p : !llvm.ptr -> i32
    %y = llvm.add %x, %x : i32
    llvm.store %y, %p : i32, !llvm.ptr
    joinir.continue %l
  }
  llvm.return
}

// C sets a bit field by masking it into memory that was never written.
// CHECK-LABEL: func @fresh_memory_is_not_poison(
//   CHECK-DAG:   %[[UNDEF:.*]] = llvm.mlir.undef : i32
//   CHECK-DAG:   %[[ZERO:.*]] = arith.constant 0 : i32
//       CHECK:   return %[[UNDEF]], %[[ZERO]]
func.func @fresh_memory_is_not_poison(%one: i32) -> (i32, i32) {
  %p = llvm.alloca %one x i32 : (i32) -> !llvm.ptr
  %m = memref.alloca() : memref<i32>
  %x = llvm.load %p : !llvm.ptr -> i32
  %y = memref.load %m[] : memref<i32>
  return %x, %y : i32, i32
}

// CHECK-LABEL: func @left_alone(
// CHECK-COUNT-5: llvm.alloca
// CHECK-COUNT-3: memref.alloca
func.func @left_alone(%one: i32, %byte: i8, %i: index) {
  %escapes = llvm.alloca %one x i32 : (i32) -> !llvm.ptr
  %holdsItself = llvm.alloca %one x !llvm.ptr : (i32) -> !llvm.ptr
  %volatile = llvm.alloca %one x i32 : (i32) -> !llvm.ptr
  %atomic = llvm.alloca %one x i32 : (i32) -> !llvm.ptr
  %inPart = llvm.alloca %one x i32 : (i32) -> !llvm.ptr
  %array = memref.alloca() : memref<2xi32>
  %writtenInside = memref.alloca() : memref<i32>
  %readLater = memref.alloca() : memref<i32>
  "user.use"(%escapes) : (!llvm.ptr) -> ()
  llvm.store %holdsItself, %holdsItself : !llvm.ptr, !llvm.ptr
  llvm.store volatile %one, %volatile : i32, !llvm.ptr
  llvm.store %one, %atomic atomic monotonic {alignment = 4} : i32, !llvm.ptr
  llvm.store %byte, %inPart : i8, !llvm.ptr
  memref.store %one, %array[%i] : memref<2xi32>
  "user.closure"() ({
    memref.store %one, %writtenInside[] : memref<i32>
    %x = memref.load %readLater[] : memref<i32>
    "user.use"(%x) : (i32) -> ()
  }) : () -> ()
  return
}
