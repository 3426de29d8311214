"""Python's local variables, which belong to the whole function."""
from __future__ import annotations

from dataclasses import dataclass, field

from ... import ir
from .. import arith
from .builder import Builder

#: A set of locals, with a bit for each.
LocalSet = int
#: What is assigned where control never gets. It is neutral where paths meet.
EVERYTHING: LocalSet = -1


@dataclass
class Local:
    variable: ir.Value
    type: ir.Type
    bit: LocalSet
    #: Whether an annotation gave the type, and not the first value.
    is_annotated: bool
    #: A variable that says whether this one is assigned, once that is asked.
    flag: ir.Value | None = None
    assignments: list[ir.OpView] = field(default_factory=list)


class Locals:
    """Declares each variable at the top of the function, when it is first met.

    It also follows which of them are assigned on every path to here.
    """

    def __init__(self, builder: Builder) -> None:
        self._builder = builder
        self._top = ir.InsertionPoint.current.block
        self._named: dict[str, Local] = {}
        self.assigned: LocalSet = 0

    def find(self, name: str) -> Local | None:
        return self._named.get(name)

    def is_assigned(self, name: str) -> bool:
        local = self._named.get(name)
        return local is not None and bool(self.assigned & local.bit)

    def assigned_if_reached(self) -> LocalSet:
        return self.assigned if self._builder.is_reachable else EVERYTHING

    def temporary(self, initial: ir.Value | ir.Type,
                  name: str = "") -> ir.Value:
        """A variable that the whole function sees, and that is set here."""
        type = initial if isinstance(initial, ir.Type) else initial.type
        with ir.InsertionPoint.at_block_begin(self._top):
            variable = self._builder.declare(name, type)
        if isinstance(initial, ir.Value):
            self._builder.set(variable, initial)
        return variable

    def declare(self, name: str, type: ir.Type, is_annotated: bool) -> Local:
        local = Local(self.temporary(type, name), type, 1 << len(self._named),
                      is_annotated)
        self._named[name] = local
        return local

    def assign(self, local: Local, value: ir.Value) -> None:
        self._builder.set(local.variable, value)
        self.assigned |= local.bit
        if local.flag is not None:
            self._set_flag(local.flag, True)
        elif self._builder.is_reachable:
            # The latest use comes first.
            local.assignments.append(next(iter(local.variable.uses)).owner)

    def get_flag(self, local: Local) -> ir.Value:
        """Whether `local` is assigned, at run time."""
        if local.flag is None:
            with ir.InsertionPoint.at_block_begin(self._top):
                local.flag = self._builder.declare("", self._boolean(False))
            for assignment in local.assignments:
                with ir.InsertionPoint(assignment):
                    self._set_flag(local.flag, True)
        return self._builder.get(local.flag)

    def _set_flag(self, flag: ir.Value, value: bool) -> None:
        self._builder.set(flag, self._boolean(value))

    @staticmethod
    def _boolean(value: bool) -> ir.Value:
        return arith.constant(ir.IntegerType.get_signless(1), value)
