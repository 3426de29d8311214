; What a nest has when it comes back, even if it has no scan.

; RUN: %{opt} -passes='joinir<every-loop>' -verify-each -S %s | FileCheck %s

target triple = "x86_64-unknown-linux-gnu"

declare fastcc signext i8 @step(ptr, i64)
declare void @use(ptr)

; CHECK-LABEL: @keeps_metadata_flags_and_attributes(
; CHECK: %byte = load i8, ptr %{{.*}}, align 1, !range !{{.*}}, !mine
; CHECK: %got = tail call fastcc signext i8 @step(ptr nonnull %{{.*}}, i64 7) [ "deopt"(i8 %byte) ], !mine
; CHECK: store i8 %got, {{.*}} !nontemporal
; CHECK: %next = add nuw nsw i64
; CHECK: br i1 {{.*}}, !prof ![[WEIGHTS:[0-9]+]], !llvm.loop ![[LOOP:[0-9]+]]
define void @keeps_metadata_flags_and_attributes(ptr %text, i64 %size) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  %at = getelementptr inbounds i8, ptr %text, i64 %i
  %byte = load i8, ptr %at, !range !{i8 1, i8 9}, !mine !{}
  %got = tail call fastcc signext i8 @step(ptr nonnull %at, i64 7) [ "deopt"(i8 %byte) ], !mine !{}
  store i8 %got, ptr %at, !nontemporal !{i32 1}
  %next = add nuw nsw i64 %i, 1
  %done = icmp eq i64 %next, %size
  br i1 %done, label %exit, label %loop, !prof !{!"branch_weights", i32 1, i32 99}, !llvm.loop !0
exit:
  ret void
}

; A marker outside the nest would be wrong without those inside it. The other
; slot keeps its markers.
; CHECK-LABEL: @drops_lifetimes_in_sets(
; CHECK-NOT: @llvm.lifetime{{.*}}%inner
; CHECK: @llvm.lifetime.start{{.*}}%outer
; CHECK-NOT: @llvm.lifetime{{.*}}%inner
; CHECK: @llvm.lifetime.end{{.*}}%outer
; CHECK-NOT: @llvm.lifetime{{.*}}%inner
define void @drops_lifetimes_in_sets(ptr %flag) {
entry:
  %inner = alloca i64
  %outer = alloca i64
  call void @llvm.lifetime.start(ptr %outer)
  br label %loop
loop:
  call void @llvm.lifetime.start(ptr %inner)
  call void @use(ptr %inner)
  call void @use(ptr %outer)
  %done = load i1, ptr %flag
  br i1 %done, label %exit, label %again
again:
  call void @llvm.lifetime.end(ptr %inner)
  br label %loop
exit:
  call void @llvm.lifetime.end(ptr %inner)
  call void @llvm.lifetime.end(ptr %outer)
  ret void
}

; The scope holds within a trip. Without its declaration it must not be claimed.
; CHECK-LABEL: @drops_scopes_of_one_trip(
; CHECK: store i8 %{{.*}} !noalias ![[NONE:[0-9]+]]
define void @drops_scopes_of_one_trip(ptr %start) {
entry:
  br label %loop
loop:
  %at = phi ptr [ %start, %entry ], [ %next, %loop ]
  call void @llvm.experimental.noalias.scope.decl(metadata !{!2})
  %byte = load i8, ptr %at, !alias.scope !{!2}
  %next = getelementptr i8, ptr %at, i64 1
  store i8 %byte, ptr %next, !noalias !{!2}
  %done = icmp eq i8 %byte, 0
  br i1 %done, label %exit, label %loop
exit:
  ret void
}

@message = private constant [3 x i8] c"no\00"

; CHECK-LABEL: @passes_a_table_to_an_exit(
; CHECK: phi ptr {{.*}}@message
define ptr @passes_a_table_to_an_exit(ptr %start, i1 %skip) {
entry:
  br i1 %skip, label %exit, label %loop
loop:
  %at = phi ptr [ %start, %entry ], [ %next, %loop ]
  %byte = load i8, ptr %at
  %next = getelementptr i8, ptr %at, i64 1
  %done = icmp eq i8 %byte, 0
  br i1 %done, label %exit, label %loop
exit:
  %result = phi ptr [ %start, %entry ], [ @message, %loop ]
  ret ptr %result
}

; CHECK-DAG: ![[NONE]] = !{}
; CHECK-DAG: ![[WEIGHTS]] = !{!"branch_weights", i32 1, i32 99}
; CHECK-DAG: ![[LOOP]] = distinct !{![[LOOP]], ![[COUNT:[0-9]+]]}
; CHECK-DAG: ![[COUNT]] = !{!"llvm.loop.unroll.count", i32 3}
!0 = distinct !{!0, !{!"llvm.loop.unroll.count", i32 3}}
!1 = distinct !{!1}
!2 = distinct !{!2, !1}
