"""One module for each Snakemake rule: it reads files, calls the library and writes files."""
