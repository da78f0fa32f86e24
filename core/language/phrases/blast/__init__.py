"""The phrases that say what a blast caught, or might catch."""
