"""What a game is: its tables, its state and the events that change it. Nothing here makes a ruling."""
