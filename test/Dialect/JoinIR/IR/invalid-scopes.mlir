// RUN: joinir-opt %s --split-input-file --verify-diagnostics --allow-unregistered-dialect

func.func @scope_c1() {
  // expected-error @+1 {{needs a body that ends in 'joinir.yield', an exit or 'ub.unreachable'}}
  joinir.scope {
    scf.yield
  } cleanup {
  }
  return
}

// -----

func.func @scope_c2(%a: i8) {
  // expected-error @+1 {{needs a cleanup that ends in a 'joinir.yield' with no values, or in 'ub.unreachable'}}
  %r = joinir.scope -> i8 {
    joinir.yield %a : i8
  } cleanup {
    joinir.yield %a : i8
  }
  return
}

// -----

func.func @scope_c3(%c: i1) {
  joinir.loop %l {
    // expected-note @+1 {{it is in the cleanup of this scope}}
    joinir.scope {
    } cleanup {
      joinir.if %c {
        // expected-error @+1 {{cannot leave a cleanup}}
        joinir.break %l
      }
    }
    joinir.continue %l
  }
  return
}

// -----

func.func @yield_c1() {
  // expected-note @+1 {{the scope has results ('i8')}}
  %r = joinir.scope -> i8 {
    // expected-error @+1 {{passes () to its scope}}
    joinir.yield
  } cleanup {
  }
  return
}

// -----

func.func @no_cleanup() {
  // expected-error @+2 {{expected 'cleanup'}}
  joinir.scope {
  } return
}
