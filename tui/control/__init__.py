"""What keys and lines do: the focus, the conversation with the referee, and the previews."""
