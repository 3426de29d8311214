// RUN: not joinir-opt %s --split-input-file 2>&1 | FileCheck %s

// CHECK: [[@LINE+3]]:5: error: 'return' cannot leave a 'joinir' op; to return early, {{.+}} 'joinir.jump'
func.func @short_name(%early: i1) {
  joinir.if %early {
    return
  }
  return
}

// -----

// CHECK: error: 'joinir.loop' op needs a body that ends in
// CHECK: note: to return early, put the function's body in a 'joinir.join'
func.func @full_name() {
  joinir.loop %l {
    func.return
  }
  return
}
