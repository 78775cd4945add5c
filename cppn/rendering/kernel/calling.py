"""Two kinds of call that numba lacks, for functions with a number and four more arguments."""

from collections.abc import Callable, Mapping
from typing import Any

from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.extending import intrinsic


def switch(cases: Mapping[int, tuple[Callable[..., Any], int]], signature: Any) -> Any:
    """A function of a key and four arguments, which calls `function(key, number, *arguments)`.

    Each case passes constants, so an inlined function loses all its branches on them. The key must
    be one of the cases.
    """
    kinds = (types.intp, types.intp, *signature.args[1:])

    def generate(context: Any, builder: Any, _: Any, values: Any) -> Any:
        (key, *arguments), typing = values, context.typing_context
        never, after = builder.append_basic_block(), builder.append_basic_block()
        jump = builder.switch(key, never)
        with builder.goto_block(never):
            builder.unreachable()
        builder.position_at_end(after)
        result = builder.phi(context.get_value_type(signature.return_type))
        for case, (function, number) in cases.items():
            block = builder.append_basic_block()
            jump.add_case(key.type(int(case)), block)
            builder.position_at_end(block)
            callee = typing.resolve_value_type(function)
            call = context.get_function(callee, callee.get_call_type(typing, kinds, {}))
            constants = [context.get_constant(types.intp, int(each)) for each in (case, number)]
            found = call(builder, [*constants, *arguments])
            result.add_incoming(found, builder.block)
            builder.branch(after)
        builder.position_at_end(after)
        return result

    return intrinsic(lambda _, key, first, second, third, fourth: (signature, generate))


def by_name(name: str, signature: Any) -> Any:
    """Calls a function that is compiled apart. numba's `ExternalFunction` cannot return a tuple."""

    def generate(context: Any, builder: Any, _: Any, values: Any) -> Any:
        result = context.get_value_type(signature.return_type)
        kind = ir.FunctionType(result, [value.type for value in values])
        return builder.call(cgutils.get_or_insert_function(builder.module, kind, name), values)

    return intrinsic(lambda _, number, first, second, third, fourth: (signature, generate))
