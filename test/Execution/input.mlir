// RUN: rm -rf %t && mkdir %t && cd %t
// RUN: printf 'hello' > 'five bytes' && printf '' > empty && head -c 128 /dev/zero > large

// RUN: joinir-run %s --entry last --input 'five bytes' --check | FileCheck %s --check-prefix=LAST
// RUN: joinir-run %s --entry last --input - --check < 'five bytes' | FileCheck %s --check-prefix=LAST
// LAST: {{^111$}}
func.func @last(%text: memref<?xi8>, %size: index) -> i8 {
  %c1 = arith.constant 1 : index
  %at = arith.subi %size, %c1 : index
  %byte = memref.load %text[%at] : memref<?xi8>
  return %byte : i8
}

// An executable reads the file that it is given, or else that of --input.
// RUN: joinir-run %s --entry size --input 'five bytes' -o size
// RUN: sh -c 'cd / && %t/size' | FileCheck %s --check-prefix=FIVE
// RUN: ./size empty | FileCheck %s --check-prefix=ZERO
// RUN: not ./size large 2>&1 | FileCheck %s --check-prefix=LARGE
// RUN: not ./size empty empty 2>&1 | FileCheck %s --check-prefix=USAGE
// FIVE: {{^5$}}
// ZERO: {{^0$}}
// LARGE: error: the input has 128 bytes, but the entry's size argument holds at most 127
// USAGE: usage: ./size INPUT_FILE
func.func @size(%text: memref<?xi8>, %size: i8) -> i8 {
  return %size : i8
}

// The byte after the input cannot be read.
// RUN: not joinir-run %s --entry overrun --input 'five bytes' 2>&1 | FileCheck %s --check-prefix=PAST-END
// PAST-END: error: the program crashed (Segmentation fault); --engine=interp can show where
func.func @overrun(%text: memref<?xi8>) -> i8 {
  %c0 = arith.constant 0 : index
  %size = memref.dim %text, %c0 : memref<?xi8>
  %byte = memref.load %text[%size] : memref<?xi8>
  return %byte : i8
}
