"""The API reference: one OpenAPI document, made from the types that read and write each body."""
