"""The live stream. A change goes from its commit to the outbox, by the relay to Redis, and by each hub to its clients.

docs/contributors/architecture.md says why none can be lost unnoticed.
"""
