"""Games in TinyDB files: storage, locking, backups and the format version."""
