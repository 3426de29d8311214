"""Follows values through variables, exits, carriers and calls."""
from __future__ import annotations

from collections import defaultdict
from collections.abc import Container, Iterable

from ... import ir
from .. import func


class Flow:
    """Where the values of a valid module may go, on any path and any call."""

    def __init__(self, module: ir.Module) -> None:
        #: Every op of the module.
        self.ops: list[ir.Operation] = []
        self.functions = {op.name.value: op for op in module.body
                          if isinstance(op, func.FuncOp)}
        self._calls: dict[str, list[ir.Operation]] = defaultdict(list)

        def note(op: ir.Operation) -> ir.WalkResult:
            self.ops.append(op)
            if op.name == "func.call":
                self._calls[self._callee(op)].append(op)
            return ir.WalkResult.ADVANCE

        module.operation.walk(note, ir.WalkOrder.PRE_ORDER)

    @staticmethod
    def _callee(call: ir.Operation) -> str:
        return ir.FlatSymbolRefAttr(call.attributes["callee"]).value

    def copies(self, use: ir.OpOperand) -> list[ir.Value] | None:
        """The values that `use` becomes, or None if its op does more with it.

        A variable stands for all that it holds.
        """
        op, index = use.owner.operation, use.operand_number
        parent = op.block.owner.operation
        match op.name:
            case "joinir.set":
                return [op.operands[0]]
            case "joinir.get":
                return [op.result]
            case "joinir.loop":
                return [op.regions[0].blocks[0].arguments[index + 1]]
            case "joinir.continue":
                body = ir.BlockArgument(op.operands[0]).owner
                return [body.arguments[index]]
            case "joinir.break" | "joinir.jump":
                body = ir.BlockArgument(op.operands[0]).owner
                return [body.owner.results[index - 1]]
            case "joinir.yield" if parent.name != "joinir.scan":
                return [parent.results[index]]
            case "func.return":
                name = ir.StringAttr(parent.attributes["sym_name"]).value
                return [call.results[index] for call in self._calls[name]]
            case "func.call":
                callee = self.functions.get(self._callee(op))
                if callee is not None and not callee.is_external:
                    return [callee.arguments[index]]
        return None

    def spread(self, sources: Iterable[ir.Value],
               through: Container[str] = ()) -> set[ir.Value]:
        """`sources`, their copies, and the results of the ops named `through`
        that take any of these."""
        reached = set(sources)
        work = list(reached)
        while work:
            for use in work.pop().uses:
                op = use.owner.operation
                for value in (op.results if op.name in through
                              else self.copies(use) or ()):
                    if value not in reached:
                        reached.add(value)
                        work.append(value)
        return reached
