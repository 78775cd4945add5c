"""Compiles the kernel once for each machine, and loads it on later runs.

numba's own cache needs numba imported and its registries loaded, which is most of a launch. It also
misses edits to called functions, and raises where no folder is writable. So the object file is kept
here instead, named for all that went into it, and llvmlite alone loads it.
"""

import ctypes
import hashlib
import math
import os
import threading
from contextlib import suppress
from functools import cached_property
from pathlib import Path
from typing import Any

import numpy as np
import platformdirs

from cppn.files import atomic_write, make_folder
from cppn.rendering.abi import (
    BATCH_FLOATS,
    BLOCK,
    COMPOSE,
    DRAW,
    FIND_ROUGH,
    JOB,
    PACK,
    PIECE,
    SORT_INTO_BINS,
    UNFOLD,
    WORK_REGISTERS,
    batch_integers,
)
from cppn.rendering.composite import Composite, Drawable
from cppn.rendering.raster import Pixels, Raster
from cppn.rendering.tape import UNGATED
from cppn.styles.kit.exact import Box

_DRAW = ctypes.CFUNCTYPE(None, *[ctypes.c_void_p] * 6)
_COMPOSE = ctypes.CFUNCTYPE(None, *[ctypes.c_void_p] * 12)
_FIND_ROUGH = ctypes.CFUNCTYPE(None, *[ctypes.c_ssize_t] * 5, *[ctypes.c_void_p] * 4)
_UNFOLD = ctypes.CFUNCTYPE(None, *[ctypes.c_ssize_t] * 4, *[ctypes.c_void_p] * 2)
_PACK = ctypes.CFUNCTYPE(None, *[ctypes.c_void_p] * 8)
_SORT_INTO_BINS = ctypes.CFUNCTYPE(None, *[ctypes.c_ssize_t] * 2, *[ctypes.c_void_p] * 5)
_DIGEST_SIZE = hashlib.sha256().digest_size
_CACHE_LINE = 64


def _sources() -> list[Path]:
    here = Path(__file__).parent
    kernel, maths = here.glob("kernel/*.py"), here.parent.glob("maths/*.py")
    of_marks = (here.parent / "styles/kit" / name for name in ("marks.py", "packing.py"))
    return [Path(__file__), here / "abi.py", *sorted(kernel), *sorted(maths), *of_marks]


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


def _target() -> tuple[Any, Path]:
    """This processor, and where its code is kept."""
    import llvmlite
    from llvmlite import binding as llvm

    llvm.initialize_native_target()
    llvm.initialize_native_asmprinter()
    triple, processor = llvm.get_process_triple(), llvm.get_host_cpu_name()
    features = llvm.get_host_cpu_features().flatten()
    target = llvm.Target.from_triple(triple).create_target_machine(
        processor, features, opt=3, jit=True
    )
    return target, _cache_path(f"{llvmlite.__version__} {triple} {processor} {features}")


def stored_code() -> bytes | None:
    return _read(_target()[1])


def compile_code() -> bytes:
    """This takes some seconds."""
    from cppn.rendering.kernel.building import build

    target, path = _target()
    code = build(target)
    with suppress(OSError):  # with nowhere to keep it, the next run compiles again
        make_folder(path.parent)
        with atomic_write(path) as stream:
            stream.write(hashlib.sha256(code).digest() + code)
    return code


class _BatchMemory(threading.local):
    """Kept for each thread, since fresh pages would cost more than a small picture does."""

    @cached_property
    def floats(self) -> Pixels:
        return np.zeros(BATCH_FLOATS + _CACHE_LINE, np.float32)


_BATCH = _BatchMemory()


def _aligned(memory: Pixels) -> int:
    return -(-memory.ctypes.data // _CACHE_LINE) * _CACHE_LINE


def _work_memory(registers: int) -> Pixels:
    """Lanes that no step has filled are read too, and must hold no slow subnormal numbers."""
    return np.zeros((WORK_REGISTERS + registers + 1) * BLOCK, np.float32)


def _job(tape: Drawable, raster: Raster, top: int, count: int, listed: int) -> bytes:
    view, axis, pixel = tape.view, tape.view.axis, raster.between_samples / tape.view.zoom
    sizes, time, gated, scene = (0, 0), 0.0, UNGATED, [0.0] * 6
    if isinstance(tape, Composite):
        sizes, repeat = (len(tape.tapes), len(tape.wholes)), 2 * tape.half_repeat
        paper = tape.paper if tape.outputs == 3 else (0, 0, 0)
        scene = [2 * pixel * (raster.samples or 1), repeat.real, repeat.imag, *paper]
    else:
        time, gated = tape.time, tape.gated
    return JOB.pack(
        *(tape.steps, tape.outputs, tape.kind, *gated),
        *(*raster[:5], raster.columns, top, count, listed),
        *(*sizes, *raster.spans, view.x, view.y, axis.real, axis.imag, pixel, time, *scene),
    )


class Kernel:
    """Any thread may call it, and a call releases the GIL."""

    def __init__(self, code: bytes) -> None:
        from llvmlite import binding as llvm

        target, _ = _target()
        self._engine = engine = llvm.create_mcjit_compiler(llvm.parse_assembly(""), target)
        engine.add_object_file(llvm.ObjectFileRef.from_data(code))
        engine.finalize_object()
        self._draw = _DRAW(engine.get_function_address(DRAW))
        self._compose = _COMPOSE(engine.get_function_address(COMPOSE))
        self._find_rough = _FIND_ROUGH(engine.get_function_address(FIND_ROUGH))
        self._unfold = _UNFOLD(engine.get_function_address(UNFOLD))
        self._pack = _PACK(engine.get_function_address(PACK))
        self._sort_into_bins = _SORT_INTO_BINS(engine.get_function_address(SORT_INTO_BINS))

    def run(
        self,
        tape: Drawable,
        raster: Raster,
        top: int,
        count: int,
        out: Pixels,
        places: Pixels | None,
    ) -> None:
        """`count` pixels from the start of row `top`, or else at these columns and rows."""
        job = _job(tape, raster, top, count, 0 if places is None else places.shape[1])
        listed = out.ctypes.data if places is None else places.ctypes.data
        if isinstance(tape, Composite):
            self._run_scene(job, tape, listed, out)
            return
        work = _work_memory(tape.registers)
        self._draw(job, tape.linked_code, tape.numbers, _aligned(work), listed, out.ctypes.data)

    def _run_scene(self, job: bytes, scene: Composite, places: int, out: Pixels) -> None:
        tapes = scene.tapes
        sizes = np.array([(len(each.code) // 4, len(each.numbers) // 4, 0) for each in tapes])
        starts = (sizes.cumsum(axis=0) - sizes).astype(np.int32)
        starts[:, 2] = [each.steps for each in tapes]
        work = _work_memory(max(each.registers for each in tapes))
        integers = np.empty(batch_integers(len(tapes), len(scene.wholes)), np.int32)
        self._compose(
            job,
            starts.ctypes.data,
            b"".join(each.linked_code for each in tapes),
            b"".join(each.numbers for each in tapes),
            *(each.ctypes.data for each in (scene.wholes, scene.reals, scene.boxes)),
            *(_aligned(work), _aligned(_BATCH.floats), integers.ctypes.data),
            *(places, out.ctypes.data),
        )

    def find_rough(self, levels: Pixels, faint: int, sharp: int) -> tuple[Pixels, Pixels]:
        """The pixels that bend by each of so many levels, numbered from the second row's first."""
        rows, width, channels = len(levels) - 2, *levels.shape[1:]
        bends, counts = np.zeros((width + 8) * channels, np.uint8), np.empty(2, np.int32)
        places = np.empty(rows * width, np.int32)
        arrays = (each.ctypes.data for each in (levels, bends, places, counts))
        self._find_rough(width, rows, channels, faint, sharp, *arrays)
        return places[: counts[0]], places[len(places) - counts[1] :]

    def unfold(self, left: Pixels, out: Pixels) -> None:
        """Fills `out` with the left half of each row and its reflection."""
        rows, columns, channels = left.shape
        size = channels * left.itemsize
        self._unfold(rows, columns, out.shape[1], size, left.ctypes.data, out.ctypes.data)

    def pack(self, *arrays: Pixels) -> None:
        """See `packing.pack`."""
        self._pack(*(each.ctypes.data for each in arrays))

    def binned(
        self,
        records: Pixels,
        box: Box,
        pixel: float,
        width: float,
        height: float,
        margin: float,
        evenness: float,
    ) -> list[Pixels]:
        """What the step that reads marks needs. The first array has the others' addresses."""
        columns = max(math.ceil((box.right - box.left) / width), 1)
        rows = max(math.ceil((box.bottom - box.top) / height), 1)
        grid = box.left, box.top, 1 / width, 1 / height, columns, rows
        table, count = np.array([*grid, pixel, margin, evenness], np.float32), records.shape[1]
        pieces = np.empty((count, PIECE.index("left")), np.float32)
        starts = np.zeros(columns * rows + 3, np.int32)
        given = [each.ctypes.data for each in (table, records, pieces)]
        self._sort_into_bins(count, False, *given, starts[2:].ctypes.data, None)
        starts.cumsum(out=starts).cumsum(out=starts)
        entries = np.empty(starts[-1], np.int32)
        # Each bin's cursor runs from its own start to the next one's, and so ends in that place.
        self._sort_into_bins(count, True, *given, starts[1:].ctypes.data, entries.ctypes.data)
        arrays = [table, pieces, starts, entries]
        return [np.array([each.ctypes.data for each in arrays], np.uint64), *arrays]
