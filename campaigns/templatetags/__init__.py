"""The tags and filters of the templates, in the folder where Django looks for them."""
