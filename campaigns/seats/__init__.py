"""Who sits at the table: invites, the lobby, links, the roster and more screens."""
