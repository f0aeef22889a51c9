"""What a running process needs beside its routes: sockets, health checks, logs and subprocesses."""
