"""The screens: the referee's table, help, saved games and questions."""
