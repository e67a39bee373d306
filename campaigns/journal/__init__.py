"""Every change to a campaign goes through here: `changing` opens it, `Change` records it, `replay` takes it back."""
