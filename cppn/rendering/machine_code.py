"""Compiles the kernel once for each machine, and loads it on later runs.

numba's own cache needs numba imported and its registries loaded, which is most of a launch. It also
misses edits to called functions, and raises where no folder is writable. So the object file is kept
here instead, named for all that went into it, and llvmlite alone loads it.
"""

import ctypes
import hashlib
import os
import threading
from collections.abc import Callable
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import Any

import platformdirs

from cppn.files import atomic_write, make_folder

Kernel = Callable[[bytes, bytes, bytes, int, int, int], None]

_ENTRY = "cppn_draw"
_SIGNATURE = ctypes.CFUNCTYPE(None, *[ctypes.c_void_p] * 6)  # a ctypes call releases the GIL
_DIGEST_SIZE = hashlib.sha256().digest_size
_loading = threading.Lock()


def _sources() -> list[Path]:
    here = Path(__file__).parent
    kernel, maths = here.glob("kernel/*.py"), here.parent.glob("maths/*.py")
    return [Path(__file__), here / "abi.py", *sorted(kernel), *sorted(maths)]


def _cache_path(machine: str) -> Path:
    key = hashlib.sha256(machine.encode())
    for source in _sources():
        key.update(source.read_bytes())
    folder = os.environ.get("CPPN_CACHE_DIR") or platformdirs.user_cache_dir("cppn-studio", False)
    return Path(folder, f"kernel-{key.hexdigest()[:24]}.bin")


def _read(path: Path) -> bytes | None:
    with suppress(OSError):
        stored = path.read_bytes()
        # Damaged machine code would crash the process, so it carries a checksum.
        if hashlib.sha256(stored[_DIGEST_SIZE:]).digest() == stored[:_DIGEST_SIZE]:
            return stored[_DIGEST_SIZE:]
    return None


def _compile(llvm: Any, target: Any, path: Path) -> bytes:
    from cppn.rendering.kernel.interpreter import compile_to_llvm

    text, entry = compile_to_llvm()
    module = llvm.parse_assembly(text)
    module.get_function(entry).name = _ENTRY
    # numba's wrapper reports exceptions through numba. The kernel raises none, and once it is
    # private LLVM can see that and drop the report, which leaves no symbol that needs numba.
    for function in module.functions:
        if not function.is_declaration and function.name != _ENTRY:
            function.linkage = "internal"
    passes = llvm.create_new_module_pass_manager()
    passes.add_ipsccp_pass()
    passes.add_simplify_cfg_pass()
    passes.add_strip_dead_prototype_pass()
    passes.run(module, llvm.create_pass_builder(target, llvm.create_pipeline_tuning_options()))
    if needed := [f.name for f in module.functions if f.name.startswith(("numba", "NRT", "Py"))]:
        raise RuntimeError(f"the kernel must not raise or allocate, yet it calls {needed}")
    code: bytes = target.emit_object(module)
    with suppress(OSError):  # with nowhere to keep it, the next run compiles again
        make_folder(path.parent)
        with atomic_write(path) as stream:
            stream.write(hashlib.sha256(code).digest() + code)
    return code


@cache
def _load() -> tuple[Kernel, object]:
    import llvmlite
    from llvmlite import binding as llvm

    llvm.initialize_native_target()
    llvm.initialize_native_asmprinter()
    triple, processor = llvm.get_process_triple(), llvm.get_host_cpu_name()
    features = llvm.get_host_cpu_features().flatten()
    target = llvm.Target.from_triple(triple).create_target_machine(
        processor, features, opt=3, jit=True
    )
    path = _cache_path(f"{llvmlite.__version__} {triple} {processor} {features}")
    code = _read(path) or _compile(llvm, target, path)
    engine = llvm.create_mcjit_compiler(llvm.parse_assembly(""), target)
    engine.add_object_file(llvm.ObjectFileRef.from_data(code))
    engine.finalize_object()
    return _SIGNATURE(engine.get_function_address(_ENTRY)), engine  # the engine owns the code


def kernel() -> Kernel:
    """Any thread may call this. The first call on a machine takes some seconds."""
    with _loading:
        return _load()[0]
