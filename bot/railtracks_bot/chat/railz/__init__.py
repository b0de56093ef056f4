"""Railz! in Discord."""
