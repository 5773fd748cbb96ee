# The benchmark alone. The other files here each add one study; see docs/studies.md.
name: none
