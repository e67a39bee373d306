"""The present: pieces, prompts, the table that holds them, who looks at it, and what they may see."""
