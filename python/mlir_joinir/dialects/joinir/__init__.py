"""The joinir dialect: its ops and types, and what a front end needs.

All imports are relative, so this works in any project's package of bindings.
"""
from .._joinir_ops_gen import *  # noqa: F401, F403
from ..._mlir_libs._joinir import ByteSetAttr as ByteSetAttr  # noqa: F401
from ..._mlir_libs._joinir import LabelType as LabelType  # noqa: F401
from ..._mlir_libs._joinir import VarType as VarType  # noqa: F401
from ..._mlir_libs._joinir import (  # noqa: F401
    register_dialects as register_dialects,
    register_passes as register_passes)
from .builder import Builder as Builder  # noqa: F401
from .explanations import Explanation as Explanation  # noqa: F401
from .explanations import explain as explain  # noqa: F401
from .explanations import explain_as_text as explain_as_text  # noqa: F401
