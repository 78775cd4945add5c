"""Compiles the kernel's entry points into one module that needs no numba to run."""

from typing import Any

import numba
from llvmlite import binding as llvm

from cppn.rendering.abi import COMPOSE, DRAW, FIND_ROUGH, UNFOLD
from cppn.rendering.kernel import batching, interpreter, mirroring, operations, roughness

_ENTRIES = {
    DRAW: (interpreter.draw, interpreter.SIGNATURE),
    COMPOSE: (batching.compose, batching.SIGNATURE),
    FIND_ROUGH: (roughness.find_rough, roughness.SIGNATURE),
    UNFOLD: (mirroring.unfold, mirroring.SIGNATURE),
}
_SHARED = {operations.RUN_TAPE: (operations.run_steps, operations.SIGNATURE)}


def build(target: Any) -> bytes:
    """An object file."""
    module = llvm.parse_assembly("")
    for name, (function, signature) in (_SHARED | _ENTRIES).items():
        compiled = numba.cfunc(signature, error_model="numpy", _nrt=False)(function)
        llvm.add_symbol(name, compiled.address)  # numba links whatever it compiles, callers too
        part = llvm.parse_assembly(compiled.inspect_llvm())
        part.get_function(compiled.native_name).name = name
        module.link_in(part)
    # numba's wrapper reports exceptions through numba. The kernel raises none, and once it is
    # private LLVM can see that and drop the report, which leaves no symbol that needs numba.
    for each in module.functions:
        if not each.is_declaration and each.name not in _ENTRIES:
            each.linkage = "internal"
    passes = llvm.create_new_module_pass_manager()
    passes.add_ipsccp_pass()
    passes.add_simplify_cfg_pass()
    passes.add_strip_dead_prototype_pass()
    passes.run(module, llvm.create_pass_builder(target, llvm.create_pipeline_tuning_options()))
    if needed := [f.name for f in module.functions if f.name.startswith(("numba", "NRT", "Py"))]:
        raise RuntimeError(f"the kernel must not raise or allocate, yet it calls {needed}")
    return target.emit_object(module)
