// RUN: not joinir-run %s --engine=interp --entry=byte 2>&1 | FileCheck %s --check-prefix=BYTE
// RUN: not joinir-run %s --engine=interp --entry=element 2>&1 | FileCheck %s --check-prefix=ELEMENT

func.func @byte() -> i8 {
  %text = hako.literal "ab"
  %end = hako.length %text
  // BYTE: error: 'hako.byte' op reads byte 2 of 2
  %byte = hako.byte %text[%end]
  return %byte : i8
}

func.func @element() {
  %array = hako.call "NewArray"() : () -> !hako.value
  %end = hako.size %array
  // ELEMENT: error: 'hako.get_element' op names a place that its operand does not have
  %element = hako.get_element %array[%end]
  return
}
