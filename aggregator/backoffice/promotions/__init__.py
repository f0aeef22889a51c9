"""Free rounds: campaigns, and single grants."""
