; Raising leaves nothing of this loop. That is a reason, and not a failure.

; RUN: %{opt} -passes=joinir -pass-remarks-missed=joinir -disable-output %s 2>&1 \
; RUN:   | FileCheck %s
; CHECK: not vectorized (never-repeats)

define ptr @once(ptr %start) {
entry:
  br label %loop
loop:
  %at = phi ptr [ %start, %entry ], [ %next, %body ]
  %first = phi i1 [ true, %entry ], [ false, %body ]
  br i1 %first, label %body, label %exit
body:
  %byte = load i8, ptr %at
  %next = getelementptr i8, ptr %at, i64 1
  %done = icmp eq i8 %byte, 0
  br i1 %done, label %exit, label %loop
exit:
  ret ptr %at
}
