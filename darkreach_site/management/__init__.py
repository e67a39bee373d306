"""The `darkreach` commands that work on the server, in the folder where Django looks for them."""
