// RUN: joinir-opt %s --joinir-plan-scans='triple=x86_64-linux-gnu cpu=haswell' | FileCheck %s

// The lengths of fields tend to recur, so scalar steps are predicted well.
// CHECK-LABEL: func @field(
//       CHECK:   joinir.scan {{.*}} #joinir.plan<lanes = 32, steps = 8, lead = 32>
func.func @field(%text: !llvm.ptr, %from: index, %to: index) -> index {
  %stop = joinir.scan %from to %to (%byte: i8 = %text : !llvm.ptr) {
    %passes = joinir.in_set %byte, <not ","> : i8
    joinir.yield %passes : i1
  }
  return %stop : index
}

// Those of words do not.
// CHECK-LABEL: func @word(
//       CHECK:   joinir.scan {{.*}} #joinir.plan<lanes = 32, steps = 3, lead = 32>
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

// Indentation is long and regular, so the scan jumps on its length.
// CHECK-LABEL: func @indentation(
//       CHECK:   joinir.scan {{.*}}#joinir.plan<lanes = 16, steps = 2, lead = 16, jump = true>
func.func @indentation(%text: !llvm.ptr, %from: index, %to: index) -> index {
  %stop = joinir.scan %from to %to (%byte: i8 = %text : !llvm.ptr) {
    %passes = joinir.in_set %byte, <"\0A "> : i8
    joinir.yield %passes : i1
  }
  return %stop : index
}

// A scalar step that copies would cost much of what a block does.
// CHECK-LABEL: func @copies(
//       CHECK:   joinir.scan {{.*}}#joinir.plan<lanes = 32, lead = 32>
func.func @copies(%text: !llvm.ptr, %from: index, %to: index, %out: !llvm.ptr) -> index {
  %stop = joinir.scan %from to %to (%byte: i8 = %text : !llvm.ptr) store(%out[%from] : !llvm.ptr) {
    %passes = joinir.in_set %byte, <not ","> : i8
    joinir.yield %passes, %byte : i1, i8
  }
  return %stop : index
}

// A block would have to wait for the stores that have just made this text.
// CHECK-LABEL: func @in_place(
//       CHECK:   joinir.scan {{.*}}#joinir.plan<lanes = 32, steps = 8, lead = 32>
func.func @in_place(%text: !llvm.ptr, %from: index, %to: index) -> index {
  %stop = joinir.scan %from to %to (%byte: i8 = %text : !llvm.ptr) store(%text[%from] : !llvm.ptr) {
    %passes = joinir.in_set %byte, <not ","> : i8
    joinir.yield %passes, %byte : i1, i8
  }
  return %stop : index
}

// And what reads this buffer would have to wait for a block.
// CHECK-LABEL: func @small_buffer(
//       CHECK:   joinir.scan {{.*}}#joinir.plan<lanes = 1>
func.func @small_buffer(%text: !llvm.ptr, %from: index, %to: index, %out: !llvm.ptr) -> index {
  %stop = joinir.scan %from to %to (%byte: i8 = %text : !llvm.ptr) store(%out[%from] : !llvm.ptr) attributes {joinir.max_trips = 64} {
    %passes = joinir.in_set %byte, <not ","> : i8
    joinir.yield %passes, %byte : i1, i8
  }
  return %stop : index
}

// CHECK-LABEL: func @large_buffer(
//       CHECK:   joinir.scan {{.*}}#joinir.plan<lanes = 32, lead = 32>
func.func @large_buffer(%text: !llvm.ptr, %from: index, %to: index, %out: !llvm.ptr) -> index {
  %stop = joinir.scan %from to %to (%byte: i8 = %text : !llvm.ptr) store(%out[%from] : !llvm.ptr) attributes {joinir.max_trips = 65} {
    %passes = joinir.in_set %byte, <not ","> : i8
    joinir.yield %passes, %byte : i1, i8
  }
  return %stop : index
}

// The more classes the loop handles by itself, the shorter the runs of this one.
// CHECK-LABEL: func @few_other_classes(
//       CHECK:   joinir.scan {{.*}}#joinir.plan<lanes = 32, steps = 8, lead = 32>
func.func @few_other_classes(%text: !llvm.ptr, %from: index, %to: index, %table: !llvm.ptr) -> index {
  %stop = joinir.scan %from to %to (%byte: i8 = %text : !llvm.ptr) attributes {joinir.handled_entries = 1} {
    %class = joinir.lookup %table[%from + %byte], <not ""> : !llvm.ptr
    %passes = joinir.in_set %class, <"\01"> : i8
    joinir.yield %passes : i1
  }
  return %stop : index
}

// CHECK-LABEL: func @many_other_classes(
//       CHECK:   joinir.scan {{.*}}#joinir.plan<lanes = 1>
func.func @many_other_classes(%text: !llvm.ptr, %from: index, %to: index, %table: !llvm.ptr) -> index {
  %stop = joinir.scan %from to %to (%byte: i8 = %text : !llvm.ptr) attributes {joinir.handled_entries = 20} {
    %class = joinir.lookup %table[%from + %byte], <not ""> : !llvm.ptr
    %passes = joinir.in_set %class, <"\01"> : i8
    joinir.yield %passes : i1
  }
  return %stop : index
}

// A block of structs takes two registers.
// CHECK-LABEL: func @one_field(
//       CHECK:   joinir.scan {{.*}}#joinir.plan<lanes = 16, steps = 8, lead = 16>
func.func @one_field(%text: !llvm.ptr, %from: index, %to: index) -> index {
  %stop = joinir.scan %from to %to (%byte: i8 = %text : !llvm.ptr) stride 4 {
    %passes = joinir.in_set %byte, <not ","> : i8
    joinir.yield %passes : i1
  }
  return %stop : index
}

// CHECK-LABEL: func @odd_structs(
//       CHECK:   joinir.scan {{.*}}#joinir.plan<lanes = 1>
func.func @odd_structs(%text: !llvm.ptr, %from: index, %to: index) -> index {
  %stop = joinir.scan %from to %to (%byte: i8 = %text : !llvm.ptr) stride 3 {
    %passes = joinir.in_set %byte, <not ","> : i8
    joinir.yield %passes : i1
  }
  return %stop : index
}
