"""How near the kernel comes to the rate at which one core can multiply vectors."""

from functools import partial

from timing import race

import c_peer
from cppn import Genome, Node, render
from cppn.rendering.kernel.lanes import LANES

# Twelve independent chains of multiply-adds, each a whole register, keep every multiplier busy.
WIDTH = LANES // 4
PEAK = """
typedef float lanes __attribute__((vector_size(4 * WIDTH)));
float spin(int turns) {
    lanes chains[12], sum = {0};
    for (int i = 0; i < 12; i++) chains[i] = sum + (float)(turns + i);
    while (turns--)
        for (int i = 0; i < 12; i++) chains[i] = chains[i] * 0.5f + 1.0f;
    for (int i = 0; i < 12; i++) sum += chains[i];
    return sum[0] + sum[7];
}""".replace("WIDTH", str(WIDTH))
TURNS, SIDE, NODES, LINKS = 1_000_000, 512, 40, 3
MULTIPLIES = {"sin": 5, "gaussian": 6, "tanh": 5}  # in each shape of kernel/shapes.py


def chain(fn, length):
    names, nodes = ["x", "y", "d"], []
    for index in range(length):
        nodes.append(Node(f"n{index}", fn, dict.fromkeys(names[-LINKS:], 0.4)))
        names.append(nodes[-1].id)
    return partial(render, Genome(tuple(nodes), (names[-1],), "gray"), SIDE, SIDE, threads=1)


spin = partial(c_peer.compiled(PEAK)[0].spin, TURNS)
peak, bare, *times = race(
    spin, chain("sin", 0), *(chain(fn, NODES) for fn in MULTIPLIES), rounds=200
)
multiply = peak / (TURNS * 12 * WIDTH)
print(f"the limit: {1e9 * multiply:.4f} ns for a multiply-add")
for (fn, count), took in zip(MULTIPLIES.items(), times, strict=True):
    each = (took - bare) / (NODES * SIDE**2)
    print(
        f"{fn}: {1e9 * each:.2f} ns a node and pixel, {(count + LINKS) * multiply / each:.0%} of it"
    )
