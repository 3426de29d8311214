// RUN: joinir-run %s --check | FileCheck %s --match-full-lines

memref.global "private" constant @grid : memref<2x3xi16> =
    dense<[[1, 2, 3], [4, 5, 770]]>
memref.global "private" @counter : memref<i64> = dense<40>

func.func private @count() -> i64 {
  %c1 = arith.constant 1 : i64
  %counter = memref.get_global @counter : memref<i64>
  %old = memref.load %counter[] : memref<i64>
  %new = arith.addi %old, %c1 : i64
  memref.store %new, %counter[] : memref<i64>
  return %new : i64
}

func.func @main() {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %c4 = arith.constant 4 : index

  // A global keeps its contents between calls.
  %first = call @count() : () -> i64
  %second = call @count() : () -> i64
  vector.print %second : i64 // CHECK: 42

  %grid = memref.get_global @grid : memref<2x3xi16>
  %column = memref.subview %grid[0, 1] [2, 1] [1, 1]
      : memref<2x3xi16> to memref<2xi16, strided<[3], offset: 1>>
  %five = memref.load %column[%c1] : memref<2xi16, strided<[3], offset: 1>>
  vector.print %five : i16 // CHECK-NEXT: 5

  %flat = memref.collapse_shape %grid [[0, 1]] : memref<2x3xi16> into memref<6xi16>
  %tall = memref.expand_shape %flat [[0, 1]] output_shape [3, 2]
      : memref<6xi16> into memref<3x2xi16>
  %four = memref.load %tall[%c1, %c1] : memref<3x2xi16>
  vector.print %four : i16 // CHECK-NEXT: 4

  // A view sees the bytes of what is stored: 770 is 0x0302.
  %bytes = memref.alloc() : memref<12xi8>
  %words = memref.view %bytes[%c0][] : memref<12xi8> to memref<6xi16>
  memref.copy %flat, %words : memref<6xi16> to memref<6xi16>
  %tail = memref.reinterpret_cast %bytes to offset: [3], sizes: [5], strides: [2]
      : memref<12xi8> to memref<5xi8, strided<[2], offset: 3>>
  %three = memref.load %tail[%c4] : memref<5xi8, strided<[2], offset: 3>>
  vector.print %three : i8 // CHECK-NEXT: 3

  %dynamic = memref.cast %bytes : memref<12xi8> to memref<?xi8>
  %size = memref.dim %dynamic, %c0 : memref<?xi8>
  vector.print %size : index // CHECK-NEXT: 12
  memref.dealloc %bytes : memref<12xi8>
  return
}
