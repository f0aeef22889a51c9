"""What staff can do. Each function checks nothing of HTTP, calls the core, and writes the audit log in one commit."""
