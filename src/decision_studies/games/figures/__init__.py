"""The figures of a game, each with its caption."""
