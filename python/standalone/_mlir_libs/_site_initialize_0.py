"""MLIR runs this as it loads, so every context of the package has JoinIR."""
from ._joinir import register_dialects, register_passes

__all__ = ["register_dialects"]

register_passes()
