"""Small things that every layer uses: keys, limits, refusals, registries, the cache and folded text.
It may import `rules`."""
