"""What `--joinir-explain` says of each loop."""
import json
from typing import Any

from ... import ir
from ..._mlir_libs import _joinir

#: One loop, with the keys of `--joinir-explain=format=json`.
Explanation = dict[str, Any]


def explain(module: ir.Module, *, cpu: str = "",
            triple: str = "") -> list[Explanation]:
    """Describes each loop of `module`, which does not change.

    `cpu` and `triple` are the target, as for `joinir-to-llvm`.
    """
    return json.loads(_joinir.explain(module, True, cpu, triple))


def explain_as_text(module: ir.Module, *, cpu: str = "",
                    triple: str = "") -> str:
    """The same report, for people."""
    return _joinir.explain(module, False, cpu, triple)
