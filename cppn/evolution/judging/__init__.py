"""Measures pictures, and chooses among them. Nothing here proposes one.

`probing` measures a form on its fields, and `scoring` finds its flaws and draws its thumbnail.
`curation` fills a grid's tiles with the best, and `likeness` orders them.
"""
