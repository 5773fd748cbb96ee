"""One entry point per Snakemake rule: read files, call the library, write files."""
