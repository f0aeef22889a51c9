"""Reports and statements that staff ask for. A worker's sweep runs each in a process of its own, at low priority."""
