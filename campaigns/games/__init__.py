"""Each game's Django side, in a package of its own. No shared code imports one: they register themselves.
It may import `throws`, `transfer` and the layers below them."""
