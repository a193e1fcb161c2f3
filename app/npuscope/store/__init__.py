"""The index: built once per capture, cached, and queried by track and time window."""
