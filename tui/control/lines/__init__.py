"""What becomes of a line once it is entered: it is played, asked about, held or refused."""
