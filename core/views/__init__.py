"""Ways to read a game without changing it: prompts, summaries, JSON and exports."""
