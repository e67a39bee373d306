"""What every action is built from, and the one view that serves them all."""
