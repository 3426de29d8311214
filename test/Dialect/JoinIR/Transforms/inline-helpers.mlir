// RUN: joinir-opt %s --joinir-inline-helpers=max-size=3 | FileCheck %s --implicit-check-not=@twice --implicit-check-not=@four_times

func.func private @twice(%x: i64) -> i64 {
  %sum = arith.addi %x, %x : i64
  return %sum : i64
}

func.func private @four_times(%x: i64) -> i64 {
  %half = call @twice(%x) : (i64) -> i64
  %all = call @twice(%half) : (i64) -> i64
  return %all : i64
}

func.func private @large(%x: i64) -> i64 {
  %half = call @four_times(%x) : (i64) -> i64
  %all = call @twice(%half) : (i64) -> i64
  return %all : i64
}

func.func private @recursive(%x: i64) -> i64 {
  %again = call @recursive(%x) : (i64) -> i64
  return %again : i64
}

func.func private @allocates(%x: i64) -> i64 {
  %scratch = memref.alloca() : memref<8xi8>
  return %x : i64
}

func.func @public(%x: i64) -> i64 {
  return %x : i64
}

// CHECK-LABEL: func @caller(
//  CHECK-NEXT:   arith.addi
//  CHECK-NEXT:   arith.addi
//  CHECK-NEXT:   call @large(
//  CHECK-NEXT:   call @recursive(
//  CHECK-NEXT:   call @allocates(
//  CHECK-NEXT:   call @public(
func.func @caller(%x: i64) -> i64 {
  %a = call @four_times(%x) : (i64) -> i64
  %b = call @large(%a) : (i64) -> i64
  %c = call @recursive(%b) : (i64) -> i64
  %d = call @allocates(%c) : (i64) -> i64
  %e = call @public(%d) : (i64) -> i64
  return %e : i64
}
