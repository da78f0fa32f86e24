"""The phrases of launches, routes and shots."""
