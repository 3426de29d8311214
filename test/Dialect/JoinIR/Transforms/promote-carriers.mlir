// RUN: joinir-opt %s --joinir-promote-carriers | FileCheck %s
// RUN: joinir-opt %s --joinir-promote-carriers=strict --verify-diagnostics -o /dev/null
// RUN: joinir-opt %s --joinir-promote-carriers --remarks-filter=joinir -o /dev/null 2>&1 \
// RUN:   | FileCheck %s --check-prefix=REMARK
// RUN: joinir-opt %s --joinir-promote-carriers --joinir-canonicalize-loops \
// RUN:   | FileCheck %s --check-prefix=UNDONE

func.func private @effect(f32) -> i1

// CHECK-LABEL: func @any_type(
//       CHECK:   joinir.join %tested -> (i1, complex<f32>)
//       CHECK:     ub.poison : complex<f32>
//       CHECK:   joinir.loop %l({{.*}}, %is_z = %{{.*}} : i1, %z_value = %{{.*}} : complex<f32>)
//   CHECK-NOT:     memref.load
//       CHECK:     complex.add %sum, %z_value
//  REMARK-DAG: [Passed] promoted {{.*}}is_z, z_value
// UNDONE-LABEL: func @any_type(
//   UNDONE-NOT:   memref.load
//       UNDONE:   joinir.loop %l(%i = %c0 : index, %sum = %{{[^ ]*}} : complex<f32>)
//       UNDONE:     memref.load
//   UNDONE-NOT:     memref.load
//       UNDONE:   return
func.func @any_type(%data: memref<?xcomplex<f32>>, %n: index, %stop: complex<f32>) -> complex<f32> {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %total = joinir.loop %l(%i = %c0 : index, %sum = %stop : complex<f32>) -> complex<f32> {
    %done = arith.cmpi uge, %i, %n : index
    joinir.if %done { joinir.break %l(%sum : complex<f32>) }
    %z = memref.load %data[%i] : memref<?xcomplex<f32>> loc("z")
    %same = complex.eq %z, %stop : complex<f32>
    joinir.if %same { joinir.break %l(%sum : complex<f32>) }
    %more = complex.add %sum, %z : complex<f32>
    %next = arith.addi %i, %c1 : index
    joinir.continue %l(%next, %more : index, complex<f32>)
  }
  return %total : complex<f32>
}

// An effect on the way out is not part of the tests, and is not copied. One in
// the body comes before the next read, as it did.
// CHECK-LABEL: func @effects_keep_their_order(
//   CHECK-NOT:   call
//       CHECK:   memref.load
//   CHECK-NOT:   call
//       CHECK:   joinir.loop
//       CHECK:     call @effect
//  CHECK-NEXT:     joinir.break
//       CHECK:     memref.store
//       CHECK:     memref.load
//   CHECK-NOT:     call
func.func @effects_keep_their_order(%data: memref<f32>, %limit: f32) {
  joinir.loop %l {
    %x = memref.load %data[] : memref<f32>
    %large = arith.cmpf ogt, %x, %limit : f32
    joinir.if %large {
      %0 = func.call @effect(%x) : (f32) -> i1
      joinir.break %l
    }
    %twice = arith.addf %x, %x : f32
    memref.store %twice, %data[] : memref<f32>
    joinir.continue %l
  }
  return
}

// CHECK-LABEL: func @effect_in_test(
//   CHECK-NOT:   joinir.join
//  REMARK-DAG: [Missed] promoted {{.*}}Tag=side-effect-before-exit
func.func @effect_in_test(%x: f32) {
  // expected-error @below {{the loop's exit test is not promoted [side-effect-before-exit]}}
  joinir.loop %l {
    // expected-note @below {{'func.call' may have a side effect before an exit's test}}
    %stop = func.call @effect(%x) : (f32) -> i1
    joinir.if %stop { joinir.break %l }
    joinir.continue %l
  }
  return
}

// CHECK-LABEL: func @nested_loops_in_test(
//   CHECK-NOT:   joinir.join
func.func @nested_loops_in_test(%flag: memref<i1>, %a: i1, %b: i1) {
  // expected-error @below {{not promoted [inner-loop]}}
  joinir.loop %l {
    // expected-note @below {{nested loops run before an exit's test}}
    joinir.loop %middle {
      joinir.loop %inner {
        joinir.if %a { joinir.break %inner }
        joinir.continue %inner
      }
      joinir.if %b { joinir.break %middle }
      joinir.continue %middle
    }
    %stop = memref.load %flag[] : memref<i1>
    joinir.if %stop { joinir.break %l }
    memref.store %a, %flag[] : memref<i1>
    joinir.continue %l
  }
  return
}
