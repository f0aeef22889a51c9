"""The pages that are not lists or set-up forms. Each reads through `access.visible`, and acts through `decisions`."""
