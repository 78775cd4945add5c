"""Parts that come, change and go as a picture is bred.

`terrain` maps a host and its parts, `perches` and `siting` find a place on that map, `briefing`,
`motifs`, `scenery` and `dressing` make what is drawn there, and `sprouting` puts the two together.
`scenes` grows new pictures that way, `tending` changes the parts that a picture has, and
`grafting` crosses two. The `nursery` lets through what stays whole (`framing`) and symmetric
(`evenness`). Every move is geometric: none knows of any creature or thing.

`growing` adds a part that the user gives, and `drawn` dresses one that the user drew.
"""
