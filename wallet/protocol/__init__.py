"""What every wire format shares: values, typed bodies, and the shape of an answer."""
