// Each loop would take far more than the 120 MiB of stack if it kept what its
// iterations take.
// RUN: joinir-run %s -O0 --via=cf | FileCheck %s --match-full-lines
// RUN: joinir-run %s -O0 --via=scf | FileCheck %s --match-full-lines

func.func @transfer(%n: index) -> f32 {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %zero = arith.constant 0.0 : f32
  %ones = arith.constant dense<1.0> : vector<4x256xf32>
  %m = memref.alloc(%c1, %c1) : memref<?x?xf32>
  memref.store %zero, %m[%c0, %c0] : memref<?x?xf32>
  joinir.loop %l(%i = %c0 : index) {
    %done = arith.cmpi sge, %i, %n : index
    joinir.if %done { joinir.break %l }
    %v = vector.transfer_read %m[%c0, %c0], %zero : memref<?x?xf32>, vector<4x256xf32>
    %w = arith.addf %v, %ones : vector<4x256xf32>
    vector.transfer_write %w, %m[%c0, %c0] : vector<4x256xf32>, memref<?x?xf32>
    %next = arith.addi %i, %c1 : index
    joinir.continue %l(%next : index)
  }
  %sum = memref.load %m[%c0, %c0] : memref<?x?xf32>
  return %sum : f32
}

func.func @fill(%m: memref<?xindex>, %value: index) {
  %c0 = arith.constant 0 : index
  memref.store %value, %m[%c0] : memref<?xindex>
  return
}

func.func @for_frees_its_allocas(%n: index) -> index {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %sum = scf.for %i = %c0 to %n step %c1 iter_args(%s = %c0) -> index {
    %fixed = memref.alloca() : memref<1000xindex>
    %view = memref.cast %fixed : memref<1000xindex> to memref<?xindex>
    %sized = memref.alloca(%n) : memref<?xindex>
    func.call @fill(%view, %s) : (memref<?xindex>, index) -> ()
    func.call @fill(%sized, %c1) : (memref<?xindex>, index) -> ()
    %a = memref.load %view[%c0] : memref<?xindex>
    %b = memref.load %sized[%c0] : memref<?xindex>
    %t = arith.addi %a, %b : index
    scf.yield %t : index
  }
  return %sum : index
}

func.func @rank(%m: memref<*xi8>) -> index {
  %rank = memref.rank %m : memref<*xi8>
  return %rank : index
}

func.func @descriptors_and_scratch(%n: index) -> index {
  %c0 = arith.constant 0 : index
  %m = memref.alloc() : memref<1x1x1x1xi8>
  %sum = joinir.loop %l(%i = %c0 : index) -> index {
    %done = arith.cmpi sge, %i, %n : index
    joinir.if %done { joinir.break %l(%i : index) }
    %any = memref.cast %m : memref<1x1x1x1xi8> to memref<*xi8>
    %four = func.call @rank(%any) : (memref<*xi8>) -> index
    %scratch = memref.alloca() : memref<1000xindex>
    memref.store %four, %scratch[%c0] : memref<1000xindex>
    %step = memref.load %scratch[%c0] : memref<1000xindex>
    %next = arith.addi %i, %step : index
    joinir.continue %l(%next : index)
  }
  return %sum : index
}

// The near miss: each iteration reads what the one before it allocated.
func.func @carried_alloca() -> index {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c9 = arith.constant 9 : index
  %first = memref.alloca() : memref<index>
  memref.store %c0, %first[] : memref<index>
  %sum = joinir.loop %l(%last = %first : memref<index>) -> index {
    %new = memref.alloca() : memref<index>
    memref.store %c9, %new[] : memref<index>
    %i = memref.load %last[] : memref<index>
    %next = arith.addi %i, %c1 : index
    %done = arith.cmpi sge, %next, %c9 : index
    joinir.if %done { joinir.break %l(%next : index) }
    memref.store %next, %new[] : memref<index>
    joinir.continue %l(%new : memref<index>)
  }
  return %sum : index
}

func.func @loop_in_scope(%n: index) -> index {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %count = joinir.loop %outer(%i = %c0 : index) -> index {
    %end = arith.cmpi sge, %i, %n : index
    joinir.if %end { joinir.break %outer(%i : index) }
    %two = memref.alloca_scope -> index {
      %m = memref.alloca(%n) : memref<?xindex>
      joinir.loop %l(%j = %c0 : index) {
        func.call @fill(%m, %j) : (memref<?xindex>, index) -> ()
        %done = arith.cmpi eq, %j, %c2 : index
        joinir.if %done { joinir.break %l }
        %next = arith.addi %j, %c1 : index
        joinir.continue %l(%next : index)
      }
      %last = memref.load %m[%c0] : memref<?xindex>
      memref.alloca_scope.return %last : index
    }
    %k = arith.addi %i, %two : index
    joinir.continue %outer(%k : index)
  }
  return %count : index
}

//      CHECK: 50000
// CHECK-NEXT: 50000
// CHECK-NEXT: 8000000
// CHECK-NEXT: 9
// CHECK-NEXT: 50000
func.func @main() -> (f32, index, index, index, index) {
  %n = arith.constant 50000 : index
  %many = arith.constant 8000000 : index
  %a = call @transfer(%n) : (index) -> f32
  %b = call @for_frees_its_allocas(%n) : (index) -> index
  %c = call @descriptors_and_scratch(%many) : (index) -> index
  %d = call @carried_alloca() : () -> index
  %e = call @loop_in_scope(%n) : (index) -> index
  return %a, %b, %c, %d, %e : f32, index, index, index, index
}
