import sys
from pathlib import Path

# This folder's code, not the installed copy: a queued experiment must run as it was queued.
sys.path.insert(0, str(Path(workflow.basedir, "src")))


include: "workflow/Snakefile"


rule all:
    default_target: True
    input:
        rules.report.output,
