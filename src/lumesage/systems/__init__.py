"""The systems under test. Each sees a prompt and nothing else.

The kinds are `baseline`, `control`, `endpoint`, `imported` and `python`. Each of those modules is
imported whenever the settings are read, so it imports anything heavy only in `connect`. The other
modules are what the kinds share.
"""
