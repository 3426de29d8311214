// RUN: joinir-opt %s --split-input-file --verify-diagnostics --allow-unregistered-dialect

func.func @loop_c1(%a: i8) {
  // expected-error @+1 {{needs a body with the arguments ('!joinir.label', 'i8')}}
  "joinir.loop"(%a) ({
  ^bb0(%l: !joinir.label, %x: i16):
    joinir.break %l
  }) : (i8) -> ()
  return
}

// -----

func.func @join_c1() {
  // expected-error @+1 {{needs a body whose only argument is a label}}
  "joinir.join"() ({
    ub.unreachable
  }) : () -> ()
  return
}

// -----

func.func @label_c1() {
  // expected-error @+1 {{has a label that only exits may use}}
  joinir.loop %l {
    // expected-note @+1 {{used by 'user.keep'}}
    "user.keep"(%l) : (!joinir.label) -> ()
    joinir.break %l
  }
  return
}

// -----

func.func @label_is_no_value() {
  // expected-error @+1 {{result #0 must be variadic of any type but a label or a variable}}
  %escaped = joinir.join %k -> !joinir.label {
    joinir.jump %k(%k : !joinir.label)
  }
  return
}

// -----

func.func @body_c1() {
  // expected-error @+1 {{needs a body that ends in 'joinir.break'}}
  joinir.loop %l {
    joinir.yield
  }
  return
}

// -----

func.func @arm_c1(%c: i1) {
  // expected-error @+1 {{needs arms that end in 'joinir.yield', an exit or 'ub.unreachable'}}
  joinir.if %c {
    // expected-note @+1 {{to return early, put the function's body in a 'joinir.join'}}
    func.return
  }
  return
}

// -----

func.func @if_c1(%c: i1) {
  // expected-error @+1 {{has results, so it needs an 'else'}}
  %r = joinir.if %c -> i1 {
    joinir.yield %c : i1
  }
  return
}

// -----

func.func @switch_c1(%x: i8) {
  // expected-error @+1 {{needs one or more values for each case}}
  "joinir.switch"(%x) <{cases = [array<i64>]}> ({
    joinir.yield
  }, {
    joinir.yield
  }) : (i8) -> ()
  return
}

// -----

func.func @switch_c2(%x: i8) {
  // expected-error @+1 {{has the case 256, which does not fit 'i8'}}
  joinir.switch %x : i8 case 256 {} default {}
  return
}

// -----

func.func @switch_c3(%x: i8) {
  // expected-error @+1 {{lists the case -1 twice}}
  joinir.switch %x : i8 case 255 {} case -1 {} default {}
  return
}

// -----

func.func @yield_c1(%c: i1) {
  // expected-note @+1 {{the if has results ()}}
  joinir.if %c {
    // expected-error @+1 {{passes ('i1') to its if}}
    joinir.yield %c : i1
  }
  return
}

// -----

func.func @exit_c1_wrong_kind() {
  // expected-note @+1 {{the label is defined here}}
  joinir.join %k {
    // expected-error @+1 {{needs the label of an enclosing 'joinir.loop'}}
    joinir.continue %k
  }
  return
}

// -----

// expected-note @+1 {{the label is defined here}}
func.func @exit_c1_passed_in(%k: !joinir.label) {
  // expected-error @+1 {{needs the label of an enclosing 'joinir.join'}}
  joinir.jump %k
}

// -----

func.func @exit_c2(%c: i1, %n: index) {
  joinir.loop %l {
    // expected-note @+1 {{an exit may cross only 'joinir' loops, joins, ifs, switches and scopes}}
    scf.for %i = %n to %n step %n {
      joinir.if %c {
        // expected-error @+1 {{cannot leave 'scf.for'}}
        joinir.break %l
      }
    }
    joinir.continue %l
  }
  return
}

// -----

func.func @exit_c3_break() {
  // expected-note @+1 {{the loop has results ('i8')}}
  %r = joinir.loop %l -> i8 {
    // expected-error @+1 {{passes () to its loop}}
    joinir.break %l
  }
  return
}

// -----

func.func @exit_c3_continue(%a: i8, %b: i16) {
  // expected-note @+1 {{the loop has carriers ('i8')}}
  joinir.loop %l(%x = %a : i8) {
    // expected-error @+1 {{passes ('i16') to its loop}}
    joinir.continue %l(%b : i16)
  }
  return
}

// -----

func.func @exit_c3_jump(%a: i8) {
  // expected-note @+1 {{the join has results ()}}
  joinir.join %k {
    // expected-error @+1 {{passes ('i8') to its join}}
    joinir.jump %k(%a : i8)
  }
  return
}

// -----

func.func @var_c1() {
  // expected-error @+1 {{may be used only by 'joinir.get' and 'joinir.set'}}
  %v = joinir.var "v" : i8
  // expected-note @+1 {{used by 'user.keep'}}
  "user.keep"(%v) : (!joinir.var<i8>) -> ()
  return
}

// -----

module @var_c2 {
  // expected-error @+1 {{cannot be in a graph region}}
  %v = joinir.var "v" : i8
}

// -----

llvm.func @var_c3_type() {
  %fits = joinir.var "fits" : i8
  // expected-error @+1 {{cannot be passed through 'llvm.br'}}
  %v = joinir.var "v" : index
  // expected-note @+1 {{this branch cannot forward a value of type 'index'}}
  llvm.br ^next
^next:
  llvm.return
}

// -----

func.func @var_c3_unknown_branch(%a: i8) {
  // expected-error @+1 {{cannot be passed through 'user.goto'}}
  %v = joinir.var "v" : i8
  scf.execute_region {
    joinir.set %v, %a : i8
    // expected-note @+1 {{this branch cannot forward}}
    "user.goto"()[^next] : () -> ()
  ^next:
    scf.yield
  }
  return
}

// -----

func.func @access_c1(%v: !joinir.var<i8>) {
  // expected-error @+1 {{needs a variable that a 'joinir.var' declares}}
  %x = joinir.get %v : i8
  return
}

// -----

func.func @set_c1(%a: index) {
  %v = joinir.var "v" : index
  // expected-note @+1 {{the new value could not be passed out of this op}}
  scf.forall (%i) in (%a) {
    // expected-error @+1 {{cannot assign a variable declared outside 'scf.forall'}}
    joinir.set %v, %i : index
  }
  return
}
