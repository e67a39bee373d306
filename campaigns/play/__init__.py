"""Running a night: scenes, the stage, foes, clocks, rounds, game sessions, undo and the safety tools."""
