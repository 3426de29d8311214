// RUN: split-file %s %t
// RUN: joinir-opt %t/any.mlir --joinir-to-scf | FileCheck %s --check-prefix=ANY
// RUN: joinir-opt %t/any.mlir --joinir-to-llvm=triple=wasm32-wasi \
// RUN:   | mlir-translate --mlir-to-llvmir | opt -O1 -S | FileCheck %s --check-prefix=WASM
// RUN: joinir-opt %t/narrow.mlir --joinir-to-scf | FileCheck %s --check-prefix=NARROW
// RUN: not joinir-run %t/narrow.mlir 2>&1 | FileCheck %s --check-prefix=RUN-IT

//--- any.mlir
// Only what is the same at 32 and 64 bits is folded.
// ANY-LABEL: func @half_of_all(
//   ANY-NOT:   index.add
//       ANY:   index.shru
// WASM-LABEL: define {{.*}}i32 @half_of_all(
//       WASM:   ret i32 2147483647
func.func @half_of_all() -> index {
  %all = index.constant -1
  %two = index.constant 2
  %r = joinir.loop %l -> index {
    %one = index.add %all, %two
    %half = index.shru %all, %one
    joinir.break %l(%half : index)
  }
  return %r : index
}

// WASM-LABEL: define {{.*}}i1 @negative_case(
//       WASM:   icmp eq i32 %0, -1
func.func @negative_case(%i: index) -> i1 {
  %yes = arith.constant true
  %no = arith.constant false
  %r = joinir.switch %i : index -> i1
  case -1 { joinir.yield %yes : i1 }
  default { joinir.yield %no : i1 }
  return %r : i1
}

// WASM-LABEL: define {{.*}}<4 x i32> @memory(i32
//       WASM:   @malloc(i32
func.func private @use(memref<?xi32>)
func.func @memory(%n: index) -> vector<4xi32> {
  %pad = arith.constant 0 : i32
  %m = memref.alloc(%n) : memref<?xi32>
  func.call @use(%m) : (memref<?xi32>) -> ()
  %v = vector.transfer_read %m[%n], %pad : memref<?xi32>, vector<4xi32>
  return %v : vector<4xi32>
}

// WASM-LABEL: define {{.*}} @rows(ptr {{.*}}, i32
func.func @rows(%m: memref<?x?xi32>, %v: vector<2x4xi32>, %n: index) {
  vector.transfer_write %v, %m[%n, %n] : vector<2x4xi32>, memref<?x?xi32>
  return
}

//--- narrow.mlir
// RUN-IT: error: the module's target has an index of 32 bits
module attributes {dlti.dl_spec = #dlti.dl_spec<index = 32 : i32>} {
  // NARROW: %[[TRUE:.+]] = arith.constant true
  // NARROW: return %[[TRUE]]
  func.func @main() -> i1 {
    %zero = index.constant 0
    %big = index.constant 65536
    %r = joinir.loop %l -> i1 {
      %square = index.mul %big, %big
      %wraps = index.cmp eq(%square, %zero)
      joinir.break %l(%wraps : i1)
    }
    return %r : i1
  }
}
