"""Hunter: The Reckoning at the table: its forms, actions, kinds, topics, tags, demo and Foundry reader.
It may import the shared layers below `games`, and its own rules."""
