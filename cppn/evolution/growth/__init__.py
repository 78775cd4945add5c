"""Parts that come, change and go as a picture is bred.

`terrain` says where a part would show and what it would bury, with nothing drawn. `motifs` makes
what its copies draw, and `sprouting` puts the two together. `scenes` grows new pictures that way,
`tending` changes the parts that a picture has, and `grafting` crosses two. `framing` and `evenness`
keep the result whole and symmetric. Every move is geometric: none knows of any creature or thing.
"""
