"""The games: which are offered to whom, and how a studio's list of them is loaded."""
