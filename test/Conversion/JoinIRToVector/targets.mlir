// DEFINE: %{x86-64} = triple=x86_64-linux-gnu
// RUN: joinir-opt %s --convert-joinir-to-vector=%{x86-64} | FileCheck %s --check-prefixes=CHECK,PLAIN --implicit-check-not=call_intrinsic --implicit-check-not=target_cpu
// RUN: joinir-opt %s --convert-joinir-to-vector=triple=riscv64-linux-gnu | FileCheck %s --check-prefixes=CHECK,PLAIN --implicit-check-not=call_intrinsic --implicit-check-not=inline_asm
// RUN: joinir-opt %s --convert-joinir-to-vector='%{x86-64} cpu=haswell' | FileCheck %s --check-prefixes=CHECK,AVX2
// RUN: joinir-opt %s --convert-joinir-to-vector='%{x86-64} cpu=icelake-server' | FileCheck %s --check-prefixes=CHECK,AVX512
// RUN: joinir-opt %s --convert-joinir-to-vector=triple=aarch64-linux-gnu | FileCheck %s --check-prefixes=CHECK,NEON
// RUN: joinir-opt %s --convert-joinir-to-vector=triple=s390x-linux-gnu | FileCheck %s --check-prefix=CHECK --implicit-check-not='vector<'
// RUN: not joinir-opt %s --convert-joinir-to-vector='%{x86-64} cpu=abacus' 2>&1 | FileCheck %s --check-prefix=NO-CPU
// RUN: not joinir-opt %s --convert-joinir-to-vector=triple=abacus 2>&1 | FileCheck %s --check-prefix=NO-TARGET

// NO-CPU: error: unknown CPU 'abacus' for x86_64
// NO-TARGET: error: unknown target 'abacus'

// CHECK-LABEL: func @blanks(
//   AVX2-SAME:   target_cpu = "haswell"
//   CHECK-NOT:   joinir.scan
//       PLAIN:   vector.load {{.*}} vector<64xi8>
//        AVX2:   "llvm.x86.avx2.pshuf.b"
//      AVX512:   "llvm.x86.avx512.pshuf.b.512"
//      AVX512:   vector.maskedload
//        NEON:   "llvm.aarch64.neon.tbl1"
func.func @blanks(%text: memref<?xi8>, %from: index, %to: index) -> index {
  %stop = joinir.scan %from to %to (%byte = %text : memref<?xi8>) {
    %blank = joinir.in_set %byte, <"\09\0A\0D "> : i8
    joinir.yield %blank : i1
  }
  return %stop : index
}

// CHECK-LABEL: func @strided_stays_scalar(
//   CHECK-NOT:   vector<
//       CHECK:   memref.load
//   CHECK-NOT:   vector<
func.func @strided_stays_scalar(%text: memref<?xi8, strided<[2]>>, %from: index, %to: index) -> index {
  %stop = joinir.scan %from to %to (%byte = %text : memref<?xi8, strided<[2]>>) {
    %digit = joinir.in_set %byte, <"0-9"> : i8
    joinir.yield %digit : i1
  }
  return %stop : index
}
