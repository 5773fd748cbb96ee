"""The five studies of the protocol."""
