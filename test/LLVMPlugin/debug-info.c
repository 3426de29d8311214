// -g does not change the code, and lines and variables stay.

// DEFINE: %{text} = -c -o %t.o && llvm-objcopy -O binary -j .text %t.o
// DEFINE: %{libraries} = %S/../Integration/Scans/Inputs/scanners.c
// RUN: %{clang} -O2 %s %{text} %t.plain
// RUN: %{clang} -O2 -g %s %{text} %t.debug
// RUN: cmp %t.plain %t.debug
// RUN: %{clang} -O2 %{libraries} %{text} %t.plain
// RUN: %{clang} -O2 -g %{libraries} %{text} %t.debug
// RUN: cmp %t.plain %t.debug
// RUN: llvm-dwarfdump --verify --quiet %t.o

// RUN: %{clang} -O2 -g -S -emit-llvm %s -o - | FileCheck %s

void use(const char *), escape(char);

// Nothing is left of this loop, but its variable has a value after it.
// CHECK-LABEL: @after(
// CHECK: x i8>{{.*}}, !dbg
// CHECK: #dbg_value(ptr %[[END:[0-9a-z.]+]], ![[CURSOR:[0-9]+]],
// CHECK: call void @use(ptr {{.*}}%[[END]])
void after(const char *text) {
  const char *cursor = text;
  while (*cursor && *cursor != ',')
    ++cursor;
  use(cursor);
}

// On the rare path, the byte and the line are those of that trip.
// CHECK-LABEL: @inside(
// CHECK-DAG: x i8>{{.*}}, !dbg
// CHECK-DAG: #dbg_value(i8 %[[VALUE:[0-9a-z.]+]], ![[BYTE:[0-9]+]],
// CHECK-DAG: call void @escape(i8 {{.*}}%[[VALUE]]){{.*}}, !dbg ![[CALL:[0-9]+]]
void inside(const char *text, long size) {
  for (long i = 0; i < size; ++i) {
    char byte = text[i];
    if (byte == '\\' || byte == '"')
      // CHECK-DAG: ![[CALL]] = !DILocation(line: [[@LINE+1]],
      escape(byte);
  }
}

// CHECK-DAG: ![[CURSOR]] = !DILocalVariable(name: "cursor"
// CHECK-DAG: ![[BYTE]] = !DILocalVariable(name: "byte"
