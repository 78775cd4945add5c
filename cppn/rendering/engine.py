"""Holds this process's kernel, or the reason why there is none."""

import threading
import warnings
from collections.abc import Callable
from typing import Any

from cppn.rendering.machine_code import Kernel, compile_code, stored_code
from cppn.rendering.self_check import is_sound


class SlowRendererWarning(UserWarning):
    """The compiled kernel cannot be used. Pictures are right, but take far longer."""


def _compile_and_send(pipe: Any) -> None:
    try:
        pipe.send(compile_code())
    except Exception as error:
        pipe.send(f"{type(error).__name__}: {error}")


def compile_apart() -> bytes:
    """In a process of its own: numba would hold the GIL for seconds, and stall a window."""
    import multiprocessing

    context = multiprocessing.get_context("spawn")
    ours, theirs = context.Pipe(duplex=False)
    with ours, theirs:
        context.Process(target=_compile_and_send, args=(theirs,), daemon=True).start()
        theirs.close()
        answer = ours.recv()
    if not isinstance(answer, bytes):
        raise RuntimeError(answer)
    return answer


class Engine:
    def __init__(self) -> None:
        self.problem = ""
        self.is_compiling_apart = False
        self._kernel: Kernel | None = None
        self._loading = threading.Lock()

    def _load(self, compiler: Callable[[], bytes]) -> None:
        try:
            kernel = Kernel(stored_code() or compiler())
            if not is_sound(kernel):
                raise RuntimeError("on this processor it draws wrong pictures")
            self._kernel = kernel
        except Exception as error:  # numba and LLVM can fail in any way
            cause = str(error).strip().partition("\n")[0] or type(error).__name__
            self.problem = f"The fast renderer cannot be used ({cause}), so drawing will be slow."
            if threading.main_thread().is_alive():  # or quitting has stopped the compiler
                warnings.warn(self.problem, SlowRendererWarning, stacklevel=1)
        finally:
            self.is_compiling_apart = False

    def wait(self, compiler: Callable[[], bytes] = compile_code) -> Kernel | None:
        """The first call on a machine takes some seconds."""
        with self._loading:
            if not (self._kernel or self.problem):
                self._load(compiler)
            return self._kernel

    def kernel(self) -> Kernel | None:
        """None while NumPy has to stand in."""
        return self._kernel or (None if self.is_compiling_apart else self.wait())

    def start(self, done: Callable[[], object]) -> None:
        """Returns once pictures can be drawn, however slowly. `done` comes on another thread."""

        def compiler() -> bytes:
            self.is_compiling_apart = True
            is_decided.set()
            return compile_apart()

        def load() -> None:
            try:
                self.wait(compiler)
            finally:
                is_decided.set()
                done()

        is_decided = threading.Event()
        threading.Thread(target=load, name="cppn-compile", daemon=True).start()
        is_decided.wait()


ENGINE = Engine()
