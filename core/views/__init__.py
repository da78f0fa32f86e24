"""Ways to show a game without changing it: prompts, summaries, JSON and exports."""
