"""The `darkreach` commands that work on the server, in the folder where Django looks for them.
It may import the rest of `darkreach_site`."""
