"""Markdown as GMs write it: asides, links and the rules that read them. It knows no campaign and no reader.
It may import `basics` and `rules`."""
