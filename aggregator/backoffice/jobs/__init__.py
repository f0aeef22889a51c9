"""Reports, statements and game lists. A worker's sweep runs each in a process of its own, at low priority."""
