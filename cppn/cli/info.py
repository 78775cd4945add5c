"""`cppn info`."""

import json
from collections import Counter
from pathlib import Path

import click

from cppn.cli.common import PATH, warn


def _genome_facts(file: Path) -> dict[str, object]:
    from cppn.formats.loading import load
    from cppn.model.tree import walk

    genome = load(file)
    facts: dict[str, object] = {
        "kind": "genome",
        "nodes": len(genome.nodes),
        "links": genome.link_count,
        "dead_nodes": len(genome.nodes) - genome.live_count,
        "functions": dict(Counter(node.fn for node in genome.nodes).most_common()),
        "color": genome.mode,
        "style": genome.mode,
        "parameters": dict(genome.parameters),
        "layout": "figure" if genome.figure else "full",
        "aspect": genome.aspect,
        "symmetry": genome.symmetry.name,
        "view": vars(genome.view),
    }
    amounts = {"turbulence": genome.turbulence, "material": genome.material}
    facts |= {name: amount for name, amount in amounts.items() if amount}
    if genome.motion:
        facts["motion"] = {each.kind: each.amount for each in genome.motion.movements}
        facts["seconds"] = genome.motion.seconds
    if genome.parts:
        facts["parts"] = [
            f"{'.'.join(map(str, path))}: {part.arrangement} in {part.genome.mode}"
            for path, part in walk(genome)
        ]
    if genome.style.uses_palette or genome.parts:
        facts["palette"] = genome.palette.colors
    return facts


def _sketchbook_facts(file: Path) -> dict[str, object]:
    from cppn.sketchbook import Sketchbook

    with Sketchbook(file, read_only=True) as book:
        tree, current, favourites = book.tree(), book.current(), book.favourites(warn)
    return {
        "kind": "sketchbook",
        "generations": len(tree),
        "branches": len({entry.id for entry in tree} - {entry.parent for entry in tree}),
        "current": current.id if current else None,
        "favourites": [favourite.name for favourite in favourites],
        "bytes": file.stat().st_size,
    }


def _plain(value: object) -> str:
    if isinstance(value, dict):
        value = [f"{key} {each:g}" for key, each in value.items()]
    text = ", ".join(value) or "none" if isinstance(value, list) else str(value)
    return "".join(letter if letter.isprintable() else "?" for letter in text)


@click.command()
@click.argument("file", type=PATH)
@click.option("--json", "as_json", is_flag=True, help="Print JSON.")
def info(file: Path, as_json: bool) -> None:
    """Describe a picture or a sketchbook."""
    from cppn.formats.loading import is_sketchbook

    facts = _sketchbook_facts(file) if is_sketchbook(file) else _genome_facts(file)
    if as_json:
        click.echo(json.dumps(facts, indent=2))
        return
    for name, value in facts.items():
        click.echo(f"{name.replace('_', ' '):<12} {_plain(value)}")
