// Upstream's buffer passes see which results and carriers name a buffer.

// RUN: joinir-run %s --engine=interp | FileCheck %s --match-full-lines
// RUN: joinir-opt %s --buffer-loop-hoisting --buffer-hoisting | joinir-run - --engine=interp | FileCheck %s --match-full-lines
// RUN: joinir-opt %s --promote-buffers-to-stack | joinir-run - --engine=interp | FileCheck %s --match-full-lines
// RUN: joinir-opt %s --optimize-allocation-liveness | joinir-run - --engine=interp | FileCheck %s --match-full-lines

// Each trip reads the buffer of the one before, after it has written its own.
func.func @previous(%first: memref<i32>) -> i32 {
  %c1 = arith.constant 1 : i32
  %c3 = arith.constant 3 : i32
  %r = joinir.loop %l(%i = %c1 : i32, %old = %first : memref<i32>) -> i32 {
    %new = memref.alloc() : memref<i32>
    memref.store %i, %new[] : memref<i32>
    %x = memref.load %old[] : memref<i32>
    %done = arith.cmpi eq, %i, %c3 : i32
    joinir.if %done { joinir.break %l(%x : i32) }
    %next = arith.addi %i, %c1 : i32
    joinir.continue %l(%next, %new : i32, memref<i32>)
  }
  return %r : i32
}

func.func @read_through_a_result(%x: i32) -> i32 {
  %buffer = memref.alloc() : memref<i32>
  memref.store %x, %buffer[] : memref<i32>
  %same = joinir.join %j -> memref<i32> {
    joinir.jump %j(%buffer : memref<i32>)
  }
  %y = memref.load %same[] : memref<i32>
  memref.dealloc %buffer : memref<i32>
  return %y : i32
}

func.func @returned_through_a_variable(%x: i32) -> memref<i32> {
  %variable = joinir.var "buffer" : memref<i32>
  %buffer = memref.alloc() : memref<i32>
  memref.store %x, %buffer[] : memref<i32>
  joinir.set %variable, %buffer : memref<i32>
  %same = joinir.get %variable : memref<i32>
  return %same : memref<i32>
}

func.func @returned_or_freed(%x: i32, %keep: i1, %other: memref<i32>) -> memref<i32> {
  %r = joinir.join %return -> memref<i32> {
    %buffer = memref.alloc() : memref<i32>
    memref.store %x, %buffer[] : memref<i32>
    joinir.if %keep { joinir.jump %return(%buffer : memref<i32>) }
    memref.dealloc %buffer : memref<i32>
    joinir.jump %return(%other : memref<i32>)
  }
  return %r : memref<i32>
}

//      CHECK: 2
// CHECK-NEXT: 5
// CHECK-NEXT: 5
// CHECK-NEXT: 2
func.func @main() -> (i32, i32, i32, i32) {
  %c5 = arith.constant 5 : i32
  %true = arith.constant true
  %five = call @returned_through_a_variable(%c5) : (i32) -> memref<i32>
  %a = call @previous(%five) : (memref<i32>) -> i32
  %b = call @read_through_a_result(%c5) : (i32) -> i32
  %c = memref.load %five[] : memref<i32>
  %kept = call @returned_or_freed(%a, %true, %five) : (i32, i1, memref<i32>) -> memref<i32>
  %d = memref.load %kept[] : memref<i32>
  return %a, %b, %c, %d : i32, i32, i32, i32
}
