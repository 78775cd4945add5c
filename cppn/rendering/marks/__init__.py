"""From a genome in a style of marks to the marks themselves, and to a table that finds them.

`placement` gives the marks in any box of the plane, `carrying` moves them through a loop, and
`sectors` repeats them. A tape reads them with one step, which looks a point up in a `tables.Table`.
"""
