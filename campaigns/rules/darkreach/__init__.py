"""The rules of Hunters of Darkreach: its sheet, its skill test, its odds and its clock."""
