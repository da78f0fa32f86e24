"""Who may shoot at a missile, in what order, and what the shots do."""
