// RUN: joinir-opt %s --joinir-explain -o /dev/null | FileCheck %s --check-prefix=SHAPE
// RUN: joinir-opt %s --joinir-canonicalize-loops | FileCheck %s --check-prefix=NORMAL
// RUN: joinir-opt %s --joinir-promote-carriers | FileCheck %s --check-prefix=PROMOTED
// RUN: bash %S/Inputs/check.sh %s effectful '' 0 '  x ' '32 32 120 2'
// RUN: bash %S/Inputs/check.sh %s quiet '  x ' 2

func.func private @printI64(i64)
func.func private @printNewline()

func.func private @is_space(%ch: i8) -> i1 {
  %space = arith.constant 32 : i8
  %blank = arith.cmpi eq, %ch, %space : i8
  return %blank : i1
}

func.func private @print_is_space(%ch: i8) -> i1 {
  %wide = arith.extui %ch : i8 to i64
  func.call @printI64(%wide) : (i64) -> ()
  func.call @printNewline() : () -> ()
  %blank = func.call @is_space(%ch) : (i8) -> i1
  return %blank : i1
}

// The test prints each character, which must happen once and in order.
// SHAPE-LABEL: loop in 'effectful', route: break
// SHAPE: not promoted [side-effect-before-exit] at line {{[0-9]+}}: 'func.call' may have a side effect
// SHAPE: not vectorized [side-effect]
// NORMAL-LABEL: func @effectful(
// NORMAL: joinir.loop
// NORMAL-NEXT: arith.cmpi uge, %i,
// NORMAL-NEXT: joinir.if
// NORMAL-NEXT: joinir.break
// NORMAL-NEXT: }
// NORMAL-NEXT: memref.load
// NORMAL-NEXT: call @print_is_space
// PROMOTED-LABEL: func @effectful(
// PROMOTED-NOT: joinir.join %tested
// PROMOTED: joinir.loop %loop(%i = %{{[^ ]*}} : index)
// PROMOTED: call @print_is_space
// PROMOTED-NOT: call
func.func @effectful(%text: memref<?xi8>, %size: index) -> index {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %end = joinir.loop %loop(%i = %c0 : index) -> index {
    %done = arith.cmpi uge, %i, %size : index
    joinir.if %done {
      joinir.break %loop(%i : index)
    }
    %ch = memref.load %text[%i] : memref<?xi8>
    %blank = func.call @print_is_space(%ch) : (i8) -> i1
    %after = joinir.if %blank -> index {
      %next = arith.addi %i, %c1 : index
      joinir.yield %next : index
    } else {
      joinir.break %loop(%i : index)
    }
    joinir.continue %loop(%after : index)
  }
  return %end : index
}

// A helper without an effect is no obstacle, and becomes a set.
// SHAPE-LABEL: loop in 'quiet', route: break
// SHAPE: promoted: is_blank
// SHAPE-NEXT: vectorized: " "
// NORMAL-LABEL: func @quiet(
// NORMAL: joinir.loop
// NORMAL-NEXT: arith.cmpi uge, %i,
// NORMAL-NEXT: joinir.if
// NORMAL-NEXT: joinir.break
// NORMAL-NEXT: }
// NORMAL-NEXT: memref.load
// NORMAL-NEXT: joinir.in_set %{{.*}}, <not " ">
// PROMOTED-LABEL: func @quiet(
// PROMOTED-NOT: call
// PROMOTED: joinir.loop %loop({{.*}}%goes_on
func.func @quiet(%text: memref<?xi8>, %size: index) -> index {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %end = joinir.loop %loop(%i = %c0 : index) -> index {
    %done = arith.cmpi uge, %i, %size : index
    joinir.if %done {
      joinir.break %loop(%i : index)
    }
    %ch = memref.load %text[%i] : memref<?xi8>
    %blank = func.call @is_space(%ch) : (i8) -> i1
    %after = joinir.if %blank -> index {
      %next = arith.addi %i, %c1 : index
      joinir.yield %next : index
    } else {
      joinir.break %loop(%i : index)
    }
    joinir.continue %loop(%after : index)
  }
  return %end : index
}
