"""Reads a studio's list of games, as studios write it. Nothing here touches the database."""
