"""A virtual table with light and hands, seen by a virtual camera that gives pixels and nothing else."""
