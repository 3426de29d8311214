// RUN: joinir-opt %s --joinir-to-scf | mlir-opt --canonicalize --cse | FileCheck %s
// RUN: joinir-opt %s --joinir-promote-carriers --canonicalize --joinir-canonicalize-loops --convert-joinir-to-scf \
// RUN:   | FileCheck %s
// RUN: joinir-opt %s --joinir-to-scf --joinir-raise --joinir-to-scf=early-exit=for | FileCheck %s

// RUN: joinir-opt %s --joinir-to-llvm | mlir-translate --mlir-to-llvmir | FileCheck %s --check-prefix=LLVM
// RUN: joinir-opt %s --joinir-to-llvm=via=scf | mlir-translate --mlir-to-llvmir | FileCheck %s --check-prefix=LLVM
// RUN: joinir-opt %s --joinir-to-scf | mlir-opt --convert-scf-to-cf --convert-to-llvm --reconcile-unrealized-casts \
// RUN:   | mlir-translate --mlir-to-llvmir | FileCheck %s --check-prefix=LLVM

#by4 = #llvm.loop_annotation<unroll = <count = 4 : i32>>
#by2 = #llvm.loop_annotation<unroll = <count = 2 : i32>>

// CHECK-LABEL: func @counted(
//       CHECK:   } {{{.*}}loop_annotation = #{{.+}}, my.stages = 3 : i32}
// LLVM-LABEL: @counted(
//       LLVM:   br {{.+}}, !llvm.loop ![[FIRST:[0-9]+]]
func.func @counted(%data: memref<?xf32>, %n: index, %x: f32) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %counter = joinir.var "i" : index
  joinir.set %counter, %c0 : index
  %unused = joinir.loop %l -> index attributes {loop_annotation = #by4, my.stages = 3 : i32} {
    %i = joinir.get %counter : index
    %done = arith.cmpi sge, %i, %n : index
    joinir.if %done { joinir.break %l(%i : index) }
    memref.store %x, %data[%i] : memref<?xf32>
    %next = arith.addi %i, %c1 : index
    joinir.set %counter, %next : index
    joinir.continue %l
  }
  return
}

// CHECK-LABEL: func @search(
//       CHECK:   } {{.*}}loop_annotation = #{{.+}}, my.stages = 2 : i32}
// LLVM-LABEL: @search(
//       LLVM:   br {{.+}}, !llvm.loop ![[SECOND:[0-9]+]]
func.func @search(%links: memref<?xindex>, %start: index, %n: index) -> index {
  %r = joinir.loop %l(%i = %start : index) -> index attributes {llvm.loop_annotation = #by2, my.stages = 2 : i32} {
    %done = arith.cmpi sge, %i, %n : index
    joinir.if %done { joinir.break %l(%i : index) }
    %next = memref.load %links[%i] : memref<?xindex>
    %isRoot = arith.cmpi eq, %next, %i : index
    joinir.if %isRoot { joinir.break %l(%i : index) }
    joinir.continue %l(%next : index)
  }
  return %r : index
}

// LLVM-DAG: ![[FIRST]] = distinct !{![[FIRST]], ![[BY4:[0-9]+]]}
// LLVM-DAG: ![[BY4]] = !{!"llvm.loop.unroll.count", i32 4}
// LLVM-DAG: ![[SECOND]] = distinct !{![[SECOND]], ![[BY2:[0-9]+]]}
// LLVM-DAG: ![[BY2]] = !{!"llvm.loop.unroll.count", i32 2}
