// RUN: joinir-opt %s --convert-to-llvm | FileCheck %s

// CHECK-DAG: #[[FIRST_TYPE:.*]] = #llvm.tbaa_type_desc<id = "field 0"
// CHECK-DAG: #[[SECOND_TYPE:.*]] = #llvm.tbaa_type_desc<id = "field 1"
// CHECK-DAG: #[[LIBRARY_TYPE:.*]] = #llvm.tbaa_type_desc<id = "library"
// CHECK-DAG: #[[FIRST:.*]] = #llvm.tbaa_tag<base_type = #[[FIRST_TYPE]],
// CHECK-DAG: #[[SECOND:.*]] = #llvm.tbaa_tag<base_type = #[[SECOND_TYPE]],
// CHECK-DAG: #[[LIBRARY:.*]] = #llvm.tbaa_tag<base_type = #[[LIBRARY_TYPE]],

//   CHECK-LABEL: func @fields_are_apart_from_each_other_and_the_library
// CHECK-COUNT-2:   llvm.load {{.*}} {tbaa = [#[[FIRST]]]}
//         CHECK:   llvm.call @hakoArrayPush({{.*}}) {tbaa = [#[[LIBRARY]]]}
// CHECK-COUNT-2:   llvm.store {{.*}} {tbaa = [#[[SECOND]]]}
func.func @fields_are_apart_from_each_other_and_the_library(%box: !hako.value, %array: !hako.value) {
  %number = hako.get_field %box[0] : i64
  %null = hako.call "ArrayPush"(%array, %number) : (!hako.value, i64) -> !hako.value
  hako.set_field %box[1], %number : i64
  return
}

// CHECK-LABEL: func @making_an_instance_writes_fields
//       CHECK:   llvm.call @hakoNewBox({{[^)]*}}) : (
func.func @making_an_instance_writes_fields(%number: i64) -> !hako.value {
  %box = hako.call "NewBox"(%number, %number) : (i64, i64) -> !hako.value
  return %box : !hako.value
}
