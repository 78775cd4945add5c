"""Compiles the kernel's entry points into one module that needs no numba to run."""

from typing import Any

import numba
from llvmlite import binding as llvm

from cppn.rendering.abi import COMPOSE, DRAW, FIND_ROUGH, PACK, SORT_INTO_BINS, UNFOLD
from cppn.rendering.kernel import batching, binning, interpreter, mirroring, operations, roughness
from cppn.rendering.kernel.lanes import inlined
from cppn.styles.kit import packing

for _helper in packing.HELPERS:
    inlined(_helper)
_REALS, _INTEGERS = numba.types.CPointer(numba.float64), numba.types.CPointer(numba.int32)

_ENTRIES = {
    DRAW: (interpreter.draw, interpreter.SIGNATURE),
    COMPOSE: (batching.compose, batching.SIGNATURE),
    FIND_ROUGH: (roughness.find_rough, roughness.SIGNATURE),
    UNFOLD: (mirroring.unfold, mirroring.SIGNATURE),
    PACK: (packing.pack, numba.void(*[_REALS] * 6, _INTEGERS, _INTEGERS)),
    SORT_INTO_BINS: (binning.sort_into_bins, binning.SIGNATURE),
}


def _compiled(name: str, function: Any, signature: Any, *, is_shared: bool = False) -> Any:
    """A shared function is optimised once and inlined last, since calling it would cost 2%."""
    compiled = numba.cfunc(signature, error_model="numpy", _nrt=False)(function)
    text = compiled.inspect_llvm()
    if is_shared:
        llvm.add_symbol(name, compiled.address)  # numba links each caller as it compiles it
        text = text.replace("noinline", "alwaysinline")  # the call within numba's wrapper
    part = llvm.parse_assembly(text)
    wrapper = part.get_function(compiled.native_name)
    wrapper.name = name
    if is_shared:
        wrapper.add_function_attribute("alwaysinline")
    return part


def build(target: Any) -> bytes:
    """An object file."""
    module = _compiled(
        operations.RUN_TAPE, operations.run_steps, operations.SIGNATURE, is_shared=True
    )
    for name, (function, signature) in _ENTRIES.items():
        module.link_in(_compiled(name, function, signature))
    # numba's wrapper reports exceptions through numba. The kernel raises none, and once it is
    # private LLVM can see that and drop the report, which leaves no symbol that needs numba.
    for each in module.functions:
        if not each.is_declaration and each.name not in _ENTRIES:
            each.linkage = "internal"
    passes = llvm.create_new_module_pass_manager()
    passes.add_ipsccp_pass()
    passes.add_always_inliner_pass()
    passes.add_simplify_cfg_pass()
    passes.add_global_dead_code_eliminate_pass()
    passes.run(module, llvm.create_pass_builder(target, llvm.create_pipeline_tuning_options()))
    if needed := [f.name for f in module.functions if f.name.startswith(("numba", "NRT", "Py"))]:
        raise RuntimeError(f"the kernel must not raise or allocate, yet it calls {needed}")
    return target.emit_object(module)
