"""The writes that all games share, a file for each subject.
It may import `live` and the layers below that."""
