// Undefined behavior is a located error.
// RUN: not joinir-run %s --engine=interp --entry load_past_end 2>&1 | FileCheck %s --check-prefix=LOAD_PAST_END
// RUN: not joinir-run %s --engine=interp --entry store_before_start 2>&1 | FileCheck %s --check-prefix=STORE_BEFORE_START
// RUN: not joinir-run %s --engine=interp --entry subview_past_end 2>&1 | FileCheck %s --check-prefix=SUBVIEW_PAST_END
// RUN: not joinir-run %s --engine=interp --entry use_after_free 2>&1 | FileCheck %s --check-prefix=USE_AFTER_FREE
// RUN: not joinir-run %s --engine=interp --entry divide_by_zero 2>&1 | FileCheck %s --check-prefix=DIVIDE_BY_ZERO
// RUN: not joinir-run %s --engine=interp --entry divide_overflow 2>&1 | FileCheck %s --check-prefix=DIVIDE_OVERFLOW
// RUN: not joinir-run %s --engine=interp --entry unset_variable 2>&1 | FileCheck %s --check-prefix=UNSET_VARIABLE
// RUN: not joinir-run %s --engine=interp --entry fresh_memory 2>&1 | FileCheck %s --check-prefix=FRESH_MEMORY
// RUN: not joinir-run %s --engine=interp --entry broken_promise 2>&1 | FileCheck %s --check-prefix=BROKEN_PROMISE
// RUN: not joinir-run %s --engine=interp --entry wide_shift 2>&1 | FileCheck %s --check-prefix=WIDE_SHIFT
// RUN: not joinir-run %s --engine=interp --entry unreachable 2>&1 | FileCheck %s --check-prefix=UNREACHABLE
// RUN: not joinir-run %s --engine=interp --entry scan_past_end 2>&1 | FileCheck %s --check-prefix=SCAN_PAST_END
// RUN: not joinir-run %s --engine=interp --entry recursion 2>&1 | FileCheck %s --check-prefix=RECURSION
// RUN: not joinir-run %s --engine=interp --entry unknown_op 2>&1 | FileCheck %s --check-prefix=UNKNOWN_OP

func.func @load_past_end() {
  %m = memref.alloca() : memref<4xi8>
  %i = arith.constant 4 : index
  // LOAD_PAST_END: undefined-behavior.mlir:[[@LINE+1]]:{{[0-9]+}}: error: 'memref.load' op is out of bounds: index 4 in a dimension of size 4
  %x = memref.load %m[%i] : memref<4xi8>
  return
}

func.func @store_before_start() {
  %m = memref.alloca() : memref<4xi8>
  %i = arith.constant -1 : index
  %x = arith.constant 1 : i8
  // STORE_BEFORE_START: undefined-behavior.mlir:[[@LINE+1]]:{{[0-9]+}}: error: 'memref.store' op is out of bounds: index -1 in a dimension of size 4
  memref.store %x, %m[%i] : memref<4xi8>
  return
}

func.func @subview_past_end() {
  %m = memref.alloca() : memref<4xi8>
  %i = arith.constant 2 : index
  // SUBVIEW_PAST_END: undefined-behavior.mlir:[[@LINE+1]]:{{[0-9]+}}: error: 'memref.subview' op is out of bounds: 3 element(s) from index 2 in a dimension of size 4
  %v = memref.subview %m[%i] [3] [1] : memref<4xi8> to memref<3xi8, strided<[1], offset: ?>>
  return
}

func.func @use_after_free() {
  %m = memref.alloc() : memref<i8>
  memref.dealloc %m : memref<i8>
  // USE_AFTER_FREE: undefined-behavior.mlir:[[@LINE+1]]:{{[0-9]+}}: error: 'memref.load' op accesses memory whose life has ended
  %x = memref.load %m[] : memref<i8>
  return
}

func.func @divide_by_zero() {
  %zero = arith.constant 0 : i32
  // DIVIDE_BY_ZERO: undefined-behavior.mlir:[[@LINE+1]]:{{[0-9]+}}: error: 'arith.remui' op divides by zero
  %x = arith.remui %zero, %zero : i32
  return
}

func.func @divide_overflow() {
  %least = arith.constant -128 : i8
  %minusOne = arith.constant -1 : i8
  // DIVIDE_OVERFLOW: undefined-behavior.mlir:[[@LINE+1]]:{{[0-9]+}}: error: 'arith.divsi' op overflows
  %x = arith.divsi %least, %minusOne : i8
  return
}

func.func @unset_variable() {
  %v = joinir.var "v" : i1
  %x = joinir.get %v : i1
  // UNSET_VARIABLE: undefined-behavior.mlir:[[@LINE+1]]:{{[0-9]+}}: error: 'joinir.if' op branches on poison
  joinir.if %x {
  }
  return
}

func.func @fresh_memory() {
  %m = memref.alloca() : memref<i1>
  %x = memref.load %m[] : memref<i1>
  // FRESH_MEMORY: undefined-behavior.mlir:[[@LINE+1]]:{{[0-9]+}}: error: 'scf.if' op branches on poison
  scf.if %x {
  }
  return
}

func.func @broken_promise() {
  %big = arith.constant 100 : i8
  %sum = arith.addi %big, %big overflow<nsw> : i8
  %x = arith.xori %sum, %big : i8
  // BROKEN_PROMISE: undefined-behavior.mlir:[[@LINE+1]]:{{[0-9]+}}: error: 'joinir.switch' op branches on poison
  joinir.switch %x : i8 default {
    joinir.yield
  }
  return
}

func.func @wide_shift() {
  %eight = arith.constant 8 : i8
  %x = arith.shli %eight, %eight : i8
  // WIDE_SHIFT: undefined-behavior.mlir:[[@LINE+1]]:{{[0-9]+}}: error: 'vector.print' op uses poison
  vector.print %x : i8
  return
}

func.func @unreachable() {
  joinir.join %k {
  // UNREACHABLE: undefined-behavior.mlir:[[@LINE+1]]:{{[0-9]+}}: error: 'ub.unreachable' op was reached
    ub.unreachable
  }
  return
}

func.func @scan_past_end() {
  %c0 = arith.constant 0 : index
  %c9 = arith.constant 9 : index
  %true = arith.constant true
  %m = memref.alloca(%c0) : memref<?xi8>
  // SCAN_PAST_END: undefined-behavior.mlir:[[@LINE+1]]:{{[0-9]+}}: error: 'joinir.scan' op is out of bounds: index 0 in a dimension of size 0
  %stop = joinir.scan %c0 to %c9 (%c = %m : memref<?xi8>) {
    joinir.yield %true : i1
  }
  return
}

func.func @recursion() {
  // RECURSION: undefined-behavior.mlir:[[@LINE+1]]:{{[0-9]+}}: error: recursion is too deep for the interpreter's stack
  func.call @recursion() : () -> ()
  return
}

func.func @unknown_op() {
  // UNKNOWN_OP: undefined-behavior.mlir:[[@LINE+1]]:{{[0-9]+}}: error: 'bufferization.alloc_tensor' op is not known to the interpreter
  %t = bufferization.alloc_tensor() : tensor<4xi8>
  return
}
