// A step marked as not overflowing says nothing about the bound, if the body
// ends the program in the trip at the type's limit.

// RUN: joinir-opt %s --joinir-to-scf -o %t
// RUN: not grep scf.while %t
// RUN: joinir-run %t --entry from_a_constant | FileCheck %s --check-prefix=CONSTANT --match-full-lines
// RUN: joinir-run %t --entry whole_type | FileCheck %s --check-prefix=WHOLE --match-full-lines
// RUN: joinir-run %t --entry downward | FileCheck %s --check-prefix=DOWN --match-full-lines
// RUN: mlir-opt %t --inline | joinir-run - --entry whole_type | FileCheck %s --check-prefix=WHOLE --match-full-lines

func.func private @exit(i32)

func.func private @visit(%i: i8, %last: i8) {
  vector.print %i : i8
  %stop = arith.cmpi eq, %i, %last : i8
  scf.if %stop {
    %status = arith.constant 0 : i32
    func.call @exit(%status) : (i32) -> ()
  }
  return
}

//      CONSTANT: 126
// CONSTANT-NEXT: 127
func.func @from_a_constant() {
  %one = arith.constant 1 : i8
  %from = arith.constant 126 : i8
  %to = arith.constant 127 : i8
  joinir.loop %l(%i = %from : i8) {
    %done = arith.cmpi sgt, %i, %to : i8
    joinir.if %done { joinir.break %l }
    func.call @visit(%i, %to) : (i8, i8) -> ()
    %next = arith.addi %i, %one overflow<nsw> : i8
    joinir.continue %l(%next : i8)
  }
  return
}

func.func private @each(%from: i8, %to: i8) {
  %one = arith.constant 1 : i8
  joinir.loop %l(%i = %from : i8) {
    %done = arith.cmpi sgt, %i, %to : i8
    joinir.if %done { joinir.break %l }
    func.call @visit(%i, %to) : (i8, i8) -> ()
    %next = arith.addi %i, %one overflow<nsw> : i8
    joinir.continue %l(%next : i8)
  }
  return
}

//           WHOLE: -128
// WHOLE-COUNT-254: {{-?[0-9]+}}
//      WHOLE-NEXT: 127
func.func @whole_type() {
  %from = arith.constant -128 : i8
  %to = arith.constant 127 : i8
  call @each(%from, %to) : (i8, i8) -> ()
  return
}

//      DOWN: -127
// DOWN-NEXT: -128
func.func @downward() {
  %one = arith.constant 1 : i8
  %from = arith.constant -127 : i8
  %to = arith.constant -128 : i8
  joinir.loop %l(%i = %from : i8) {
    %done = arith.cmpi slt, %i, %to : i8
    joinir.if %done { joinir.break %l }
    func.call @visit(%i, %to) : (i8, i8) -> ()
    %next = arith.subi %i, %one overflow<nsw> : i8
    joinir.continue %l(%next : i8)
  }
  return
}
