"""Reads files as people save them, within stated limits. Whatever cannot be used is a BadInput that names the cause."""
