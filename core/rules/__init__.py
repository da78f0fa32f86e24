"""The rulings. Each reads a game and adds events to a draft, or raises a Refusal."""
