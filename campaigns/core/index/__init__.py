"""The casebook's index: what is listed of each piece, what one reader finds in it, and where links lead."""
