cores: 2 # or --cores N; each OCR job takes one core and about 0.8 GB
scheduler: greedy
# After `dvc pull` every file is new. Snakemake must compare contents, however large, not times.
max-checksum-file-size: 1000000000000
rerun-incomplete: true
nolock: true # a run takes a lock of its own, which a kill does not leave behind
quiet: [host]
