"""Hunter: The Reckoning at the table: its forms, actions, kinds, topics, tags, demo and Foundry reader."""
