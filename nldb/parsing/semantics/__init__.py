"""The operations on sets and values that rules and passes share."""
