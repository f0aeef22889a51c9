"""The forms for parties, tables, keys and staff. Where a provisioning file could say it, the same code checks it."""
