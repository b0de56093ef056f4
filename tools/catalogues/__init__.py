"""Keeps the translation catalogues in step with the source. See docs/languages.md."""
