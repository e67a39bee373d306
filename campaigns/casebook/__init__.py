"""Pages and clues: writing, reading, revealing and showing them."""
