// RUN: joinir-opt %s --joinir-plan-scans='triple=x86_64-linux-gnu cpu=haswell' | FileCheck %s

// The lengths of fields tend to recur, so the scan jumps on them.
// CHECK-LABEL: func @field(
//       CHECK:   joinir.scan {{.*}} #joinir.plan<lanes = 16, lead = 16, jump = true>
func.func @field(%text: !llvm.ptr, %from: index, %to: index) -> index {
  %stop = joinir.scan %from to %to (%byte: i8 = %text : !llvm.ptr) {
    %passes = joinir.in_set %byte, <not ","> : i8
    joinir.yield %passes : i1
  }
  return %stop : index
}

// Those of words do not.
// CHECK-LABEL: func @word(
//       CHECK:   joinir.scan {{.*}} #joinir.plan<lanes = 32, lead = 32>
func.func @word(%text: !llvm.ptr, %from: index, %to: index) -> index {
  %stop = joinir.scan %from to %to (%byte: i8 = %text : !llvm.ptr) {
    %passes = joinir.in_set %byte, <"a-z"> : i8
    joinir.yield %passes : i1
  }
  return %stop : index
}

// Few bytes are digits, so their runs are taken to be short.
// CHECK-LABEL: func @digits(
//       CHECK:   joinir.scan {{.*}} #joinir.plan<lanes = 1>
func.func @digits(%text: !llvm.ptr, %from: index, %to: index) -> index {
  %stop = joinir.scan %from to %to (%byte: i8 = %text : !llvm.ptr) {
    %passes = joinir.in_set %byte, <"0-9"> : i8
    joinir.yield %passes : i1
  }
  return %stop : index
}

// A profile overrules that guess.
// CHECK-LABEL: func @many_digits(
//       CHECK:   joinir.scan {{.*}} #joinir.plan<lanes = 32, lead = 32>
func.func @many_digits(%text: !llvm.ptr, %from: index, %to: index) -> index {
  %stop = joinir.scan %from to %to (%byte: i8 = %text : !llvm.ptr) attributes {joinir.expected_trips = 500} {
    %passes = joinir.in_set %byte, <"0-9"> : i8
    joinir.yield %passes : i1
  }
  return %stop : index
}
