//===- ScopeOps.td - Cleanups on every way out ----------------------------===//

#ifndef JOINIR_SCOPE_OPS_TD
#define JOINIR_SCOPE_OPS_TD

include "joinir/Dialect/JoinIR/IR/ControlOps.td"

def JoinIR_ScopeOp : JoinIR_RegionOp<"scope", [NoRegionArguments]> {
  let summary = "Run a body, and then a cleanup however the body is left";
  let description = [{
    Runs the cleanup once on each way out of the body: its `joinir.yield`, which
    gives the results, and every exit to a loop or join around the scope. The
    values that the yield or exit passes are computed first, and control goes on
    its way afterwards. An exit that leaves several scopes runs the inner
    cleanup before the outer one. This expresses `defer`, `finally` and
    destructors. A body that traps or never ends runs no cleanup.

    The cleanup may read and set variables, and hold loops and scopes of its
    own. In the text, a bare `joinir.yield` may be left out.

    ```mlir
    %first = joinir.join %return -> i64 {
      %buffer = memref.alloc(%size) : memref<?xi64>
      %value = joinir.scope -> i64 {
        joinir.if %empty {
          joinir.jump %return(%zero : i64)
        }
        %loaded = memref.load %buffer[%start] : memref<?xi64>
        joinir.yield %loaded : i64
      } cleanup {
        memref.dealloc %buffer : memref<?xi64>
      }
      joinir.jump %return(%value : i64)
    }
    ```

    - `scope_c1`: the body ends in a yield, in an exit or in `ub.unreachable`.
    - `scope_c2`: the cleanup ends in a yield with no values, or in
      `ub.unreachable`.
    - `scope_c3`: no exit leaves the cleanup.
  }];
  let regions = (region SizedRegion<1>:$bodyRegion,
                        SizedRegion<1>:$cleanupRegion);
  // Each region gets an empty block.
  let builders = [OpBuilder<(ins CArg<"::mlir::TypeRange", "{}">:$resultTypes)>];
  let extraClassDeclaration = [{
    ::mlir::Block *getBody() { return &getBodyRegion().front(); }
    ::mlir::Block *getCleanup() { return &getCleanupRegion().front(); }
  }];
}

#endif // JOINIR_SCOPE_OPS_TD
