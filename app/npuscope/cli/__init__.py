"""The `npuscope` command."""
