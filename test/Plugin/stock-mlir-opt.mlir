// UNSUPPORTED: asan
// RUN: mlir-opt %s --load-dialect-plugin=%{plugin} \
// RUN:     --pass-pipeline='builtin.module(joinir-to-llvm)' -o %t.mlir
// RUN: mlir-runner %t.mlir -e main --entry-point-result=i64 | FileCheck %s

// RUN: mlir-opt %s --load-dialect-plugin=%{plugin} --load-pass-plugin=%{plugin} \
// RUN:     --pass-pipeline='builtin.module(joinir-to-llvm{cpu=native})' \
// RUN:   | mlir-runner -e main --entry-point-result=i64 | FileCheck %s

// CHECK: {{^}}70{{$}}

func.func @first_word(%text: memref<?xi8>, %size: index) -> index {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %none = arith.constant -1 : index
  %space = arith.constant 32 : i8
  %found = joinir.join %return -> index {
    joinir.loop %scan(%i = %c0 : index) {
      %done = arith.cmpi uge, %i, %size : index
      joinir.if %done {
        joinir.break %scan
      }
      %byte = memref.load %text[%i] : memref<?xi8>
      %word = arith.cmpi ne, %byte, %space : i8
      joinir.if %word {
        joinir.jump %return(%i : index)
      }
      %next = arith.addi %i, %c1 : index
      joinir.continue %scan(%next : index)
    }
    joinir.jump %return(%none : index)
  }
  return %found : index
}

memref.global "private" @blanks : memref<200xi8> = dense<32>

func.func @main() -> i64 {
  %size = arith.constant 200 : index
  %at = arith.constant 70 : index
  %letter = arith.constant 120 : i8
  %blanks = memref.get_global @blanks : memref<200xi8>
  memref.store %letter, %blanks[%at] : memref<200xi8>
  %text = memref.cast %blanks : memref<200xi8> to memref<?xi8>
  %found = call @first_word(%text, %size) : (memref<?xi8>, index) -> index
  %result = arith.index_cast %found : index to i64
  return %result : i64
}
