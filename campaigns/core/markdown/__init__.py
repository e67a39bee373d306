"""Reading Markdown as GMs write it. It knows no campaign and no reader."""
