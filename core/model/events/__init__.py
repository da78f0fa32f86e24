"""The events that change a game. `common` has their base class."""
