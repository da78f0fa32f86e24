"""The parts of a line that commands share: names, types, counts, shooters, routes and dice."""
