// A value that a path never reads is real, and costs nothing.

// RUN: joinir-opt %s --joinir-to-scf | mlir-opt | FileCheck %s --implicit-check-not=ub.poison
// RUN: joinir-opt %s --convert-joinir-to-cf | FileCheck %s --implicit-check-not=ub.poison

func.func private @test() -> i1

func.func private @make_tensor() -> tensor<?x4xf32>
// CHECK-LABEL: func @tensor(
//       CHECK:   tensor.empty(%c0) : tensor<?x4xf32>
func.func @tensor() -> tensor<?x4xf32> {
  %last = joinir.var "last" : tensor<?x4xf32>
  joinir.loop %l {
    %done = func.call @test() : () -> i1
    joinir.if %done { joinir.break %l }
    %new = func.call @make_tensor() : () -> tensor<?x4xf32>
    joinir.set %last, %new : tensor<?x4xf32>
    joinir.continue %l
  }
  %r = joinir.get %last : tensor<?x4xf32>
  return %r : tensor<?x4xf32>
}

func.func private @make_tensor_in_registers() -> tensor<4xf32, "blocked">
// CHECK-LABEL: func @tensor_in_registers(
//       CHECK:   arith.constant dense<0.000000e+00> : tensor<4xf32, "blocked">
func.func @tensor_in_registers() -> tensor<4xf32, "blocked"> {
  %last = joinir.var "last" : tensor<4xf32, "blocked">
  joinir.loop %l {
    %done = func.call @test() : () -> i1
    joinir.if %done { joinir.break %l }
    %new = func.call @make_tensor_in_registers() : () -> tensor<4xf32, "blocked">
    joinir.set %last, %new : tensor<4xf32, "blocked">
    joinir.continue %l
  }
  %r = joinir.get %last : tensor<4xf32, "blocked">
  return %r : tensor<4xf32, "blocked">
}

func.func private @make_unranked_tensor() -> tensor<*xf32>
// CHECK-LABEL: func @unranked_tensor(
//       CHECK:   tensor.cast {{.+}} : tensor<0xf32> to tensor<*xf32>
func.func @unranked_tensor() -> tensor<*xf32> {
  %last = joinir.var "last" : tensor<*xf32>
  joinir.loop %l {
    %done = func.call @test() : () -> i1
    joinir.if %done { joinir.break %l }
    %new = func.call @make_unranked_tensor() : () -> tensor<*xf32>
    joinir.set %last, %new : tensor<*xf32>
    joinir.continue %l
  }
  %r = joinir.get %last : tensor<*xf32>
  return %r : tensor<*xf32>
}

func.func private @make_vector() -> vector<4xi32>
// CHECK-LABEL: func @vector(
//       CHECK:   arith.constant dense<0> : vector<4xi32>
func.func @vector() -> vector<4xi32> {
  %last = joinir.var "last" : vector<4xi32>
  joinir.loop %l {
    %done = func.call @test() : () -> i1
    joinir.if %done { joinir.break %l }
    %new = func.call @make_vector() : () -> vector<4xi32>
    joinir.set %last, %new : vector<4xi32>
    joinir.continue %l
  }
  %r = joinir.get %last : vector<4xi32>
  return %r : vector<4xi32>
}

func.func private @make_memref() -> memref<1000x?xf32, strided<[?, 1], offset: ?>, 3>
// CHECK-LABEL: func @memref(
//       CHECK:   memref.alloca() : memref<0xf32>
func.func @memref() -> memref<1000x?xf32, strided<[?, 1], offset: ?>, 3> {
  %last = joinir.var "last" : memref<1000x?xf32, strided<[?, 1], offset: ?>, 3>
  joinir.loop %l {
    %done = func.call @test() : () -> i1
    joinir.if %done { joinir.break %l }
    %new = func.call @make_memref() : () -> memref<1000x?xf32, strided<[?, 1], offset: ?>, 3>
    joinir.set %last, %new : memref<1000x?xf32, strided<[?, 1], offset: ?>, 3>
    joinir.continue %l
  }
  %r = joinir.get %last : memref<1000x?xf32, strided<[?, 1], offset: ?>, 3>
  return %r : memref<1000x?xf32, strided<[?, 1], offset: ?>, 3>
}

func.func private @make_unranked_memref() -> memref<*xf32>
// CHECK-LABEL: func @unranked_memref(
//       CHECK:   memref.alloca() : memref<0xf32>
func.func @unranked_memref() -> memref<*xf32> {
  %last = joinir.var "last" : memref<*xf32>
  joinir.loop %l {
    %done = func.call @test() : () -> i1
    joinir.if %done { joinir.break %l }
    %new = func.call @make_unranked_memref() : () -> memref<*xf32>
    joinir.set %last, %new : memref<*xf32>
    joinir.continue %l
  }
  %r = joinir.get %last : memref<*xf32>
  return %r : memref<*xf32>
}

func.func private @make_memref_at_hand() -> memref<4xf32>
// CHECK-LABEL: func @memref_at_hand(
//   CHECK-NOT:   memref.alloca
func.func @memref_at_hand(%other: memref<4xf32>) -> memref<4xf32> {
  %last = joinir.var "last" : memref<4xf32>
  joinir.loop %l {
    %done = func.call @test() : () -> i1
    joinir.if %done { joinir.break %l }
    %new = func.call @make_memref_at_hand() : () -> memref<4xf32>
    joinir.set %last, %new : memref<4xf32>
    joinir.continue %l
  }
  %r = joinir.get %last : memref<4xf32>
  return %r : memref<4xf32>
}
