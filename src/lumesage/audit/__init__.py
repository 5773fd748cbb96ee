"""The data audit of the protocol. It gives aggregates only."""
