// --check names the first route that differs, and how. Nothing is miscompiled
// on purpose here: `getpid` just answers each route's process differently.
// RUN: not joinir-run %s --check --entry result 2>&1 | FileCheck %s --check-prefix=RESULT
// RUN: not joinir-run %s --check --entry global 2>&1 | FileCheck %s --check-prefix=GLOBAL
// RUN: not joinir-run %s --check --entry input --input %s 2>&1 | FileCheck %s --check-prefix=INPUT
// RUN: not joinir-run %s --check --entry undefined 2>&1 | FileCheck %s --check-prefix=UNDEFINED
// RUN: sh -c 'joinir-run %s --check --entry exits; echo status $?' | FileCheck %s --check-prefix=EXITS

func.func private @getpid() -> i32
func.func private @putchar(i32) -> i32
func.func private @exit(i32)
memref.global "private" @cell : memref<i32> = uninitialized

// RESULT: error: the route '--via=cf -O0 --cpu=native' disagrees with the interpreter: line 1 of its output and results is '{{[0-9]+}}', not '{{[0-9]+}}'
func.func @result() -> i32 {
  %pid = call @getpid() : () -> i32
  return %pid : i32
}

// GLOBAL: disagrees with the interpreter: it leaves 0x{{..}} in byte {{[0-3]}} of @cell, not 0x{{..}}
func.func @global() {
  %pid = call @getpid() : () -> i32
  %cell = memref.get_global @cell : memref<i32>
  memref.store %pid, %cell[] : memref<i32>
  return
}

// INPUT: disagrees with the interpreter: it leaves 0x{{..}} in byte {{[4-7]}} of the input
func.func @input(%text: memref<?xi8>) {
  %c4 = arith.constant 4 : index
  %pid = call @getpid() : () -> i32
  %word = memref.view %text[%c4][] : memref<?xi8> to memref<i32>
  memref.store %pid, %word[] : memref<i32>
  return
}

func.func @undefined() -> i32 {
  %zero = arith.constant 0 : i32
  // UNDEFINED: check.mlir:[[@LINE+1]]:8: error: 'arith.divui' op divides by zero
  %x = arith.divui %zero, %zero : i32
  return %x : i32
}

// Routes that agree print once, and pass their status on.
// EXITS: {{^}}Astatus 65
func.func @exits() {
  %letter = arith.constant 65 : i32
  %same = call @putchar(%letter) : (i32) -> i32
  call @exit(%same) : (i32) -> ()
  return
}
