"""Compiles a module, and calls its functions on Python's own objects."""
from __future__ import annotations

import re
from collections.abc import Callable, Sequence
from typing import Any, Literal

from ... import ir
from ..._mlir_libs import _joinir
from ...execution_engine import ExecutionEngine
from ...passmanager import PassManager
from .. import func
from .flow import Flow

_READERS = {"affine.load", "memref.dim", "memref.load", "vector.load",
            "vector.transfer_read"}
_VIEWS = {"arith.select", "memref.cast", "memref.subview", "memref.view"}


def _may_be_written(argument: ir.Value, flow: Flow) -> bool:
    """False if nothing but known readers use the buffer, under any name."""
    return isinstance(argument.type, ir.MemRefType) and any(
        use.owner.operation.name not in _READERS | _VIEWS
        and flow.copies(use) is None
        for alias in flow.spread([argument], _VIEWS) for use in alias.uses)


def _is_private(function: func.FuncOp) -> bool:
    return "private" in str(function.sym_visibility)


class Executable:
    """The public functions of a module, compiled into this process.

        count = Executable(module)["count"]
        count(b"some text", 3)

    An argument is a number, or for a memref any buffer, such as `bytes` or a
    NumPy array. Its type, shape and layout are checked, and it is not copied.
    The results are numbers. Other threads run during a call.
    """

    def __init__(self, module: ir.Module, *, via: Literal["cf", "scf"] = "cf",
                 cpu: str = "native", opt_level: int = 2,
                 shared_libs: Sequence[str] = ()) -> None:
        """`module` does not change. The options are those of `joinir-run`."""
        if via not in ("cf", "scf") or opt_level not in range(4):
            raise ValueError("via is 'cf' or 'scf', and opt_level is 0 to 3")
        if not re.fullmatch(r"[\w.-]*", cpu):
            raise ValueError(f"{cpu!r} is not the name of a CPU")
        # The passes assume valid IR.
        module.operation.verify()
        flow = Flow(module)
        self._signatures = {
            name: (op.type, [_may_be_written(argument, flow)
                             for argument in op.arguments])
            for name, op in flow.functions.items()
            if not op.is_external and not _is_private(op)}

        lowered = _joinir.clone_module(module)
        # LLVM may then inline these, and need not keep them.
        internal = ir.Attribute.parse("#llvm.linkage<internal>",
                                      module.context)
        for op in lowered.body:
            if (isinstance(op, func.FuncOp) and _is_private(op)
                    and not op.is_external):
                op.attributes["llvm.linkage"] = internal
        PassManager.parse(
            f"builtin.module(joinir-to-llvm{{via={via} cpu='{cpu}' "
            f"optimize={int(opt_level > 0)}}})",
            module.context).run(lowered.operation)
        #: MLIR's engine, for `register_runtime` and `dump_to_object_file`.
        self.engine = ExecutionEngine(lowered, opt_level, list(shared_libs))

    def __getitem__(self, name: str) -> Callable[..., Any]:
        if name not in self._signatures:
            raise KeyError(f"the module has no public function {name!r}")
        address = self.engine.raw_lookup(name)
        if not address:
            raise LookupError(f"cannot link {name!r}: the module declares "
                              "something that nothing defines")
        # This runs the constructors, once. Upstream's stub leaves it out.
        self.engine.initialize()  # type: ignore[attr-defined]
        return _joinir.NativeFunction(self.engine, address, name,
                                      *self._signatures[name])
