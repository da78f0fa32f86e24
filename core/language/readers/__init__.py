"""The readers of the verbs. Each turns the words after its verb into a command."""
