"""The fields and base forms that actions and games are built from.
It may import `casebook` and the layers below that, but not `journal`."""
