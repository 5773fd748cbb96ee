"""A finished run as a report, an appendix and terminal text, all made from the same tables.

`loading` reads a `Run`, and `publication` takes out what may not be published. `tables`, `audit`
and `agreement` arrange it as the `Table`s of `table`, which `html`, `appendix` and `terminal` show.
"""
