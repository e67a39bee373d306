"""Small things that everything uses: keys, limits, refusals, registries, caches and folded text."""
