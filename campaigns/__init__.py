"""Campaigns and all that happens in them, a folder for each layer. docs/architecture.md gives their order.
It imports neither `rolls` nor `darkreach_site`."""
