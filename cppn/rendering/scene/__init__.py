"""A picture as a list of shapes on the plane, at no size. Every output reads only this.

`layout` arranges a genome's parts, `flattening` lists their copies at one time of the loop,
`readings` say what an output wants of each, and `lowering` makes that into tapes.
"""
