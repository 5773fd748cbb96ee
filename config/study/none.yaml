# The benchmark alone. The other files here each add one study; see docs/reference/studies.md.
name: none
