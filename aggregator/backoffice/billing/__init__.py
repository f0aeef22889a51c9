"""Month end, invoices and contracts. Issuing and crediting need a second person, so they are in `decisions`."""
