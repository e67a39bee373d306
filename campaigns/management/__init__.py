"""The `darkreach` commands that work on campaigns, in the folder where Django looks for them."""
