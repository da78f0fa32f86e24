"""The written language, whose grammar is in docs/grammar.md. It reads and writes commands, and makes no ruling."""
