"""The demo: the whole service, played by sandbox partners, with the books compared at the end."""
