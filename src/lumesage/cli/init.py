"""`lumesage init`: makes a study folder that is ready for Snakemake and DVC."""

import re
import shutil
import subprocess
import sys
from importlib import import_module
from importlib.metadata import version
from pathlib import Path

from lumesage.core.errors import UserError
from lumesage.core.files import write_text
from lumesage.core.settings.compose import configure
from lumesage.core.settings.study import PARAMS
from lumesage.pipeline.dvc_outputs import unmarked
from lumesage.pipeline.template import TEMPLATE

_SNAKEFILE = """\
from lumesage.pipeline.template import WORKFLOW


include: str(WORKFLOW)


rule all:
    default_target: True
    input:
        rules.report.output,
"""
_DATA_AND_KEYS = (
    *("csv", "tsv", "xls*", "et", "ods", "parquet", "jsonl", "sqlite*", "db"),
    *("pdf", "doc", "docx", "wps", "jpg", "jpeg", "png", "tif", "tiff", "bmp", "heic", "dcm"),
    *("heif", "webp"),
    *("zip", "rar", "7z", "tar", "gz", "tgz", "key", "pem"),
)
_GITIGNORE = """\
# Patients' data and keys stay out of git.
/data/
/exports/
/review/
/set-aside/
{data_files}
.env*

__pycache__/
/.snakemake/
/.lumesage/
/results/*
!/results/README.md
/dvc_plots/
/report.html
""".format(
    # Git's patterns are case-sensitive, and scanners write .PDF and .JPG.
    data_files="\n".join(
        "*." + re.sub("[a-z]", lambda letter: f"[{letter[0]}{letter[0].upper()}]", ending)
        for ending in _DATA_AND_KEYS
    )
)


def _starting_files(demo: bool) -> dict[str, str]:
    patterns = ("config/**/*.yaml", "profiles/**/*.yaml", "dvc.yaml", "results/README.md")
    files = {
        path.relative_to(TEMPLATE).as_posix(): path.read_text(encoding="utf-8")
        for pattern in patterns
        for path in TEMPLATE.glob(pattern)
    }
    files["dvc.yaml"] = unmarked(files["dvc.yaml"])
    # A checkout's own .dvc/config may name a remote, which is no place for this study's data.
    dvc_settings = re.split(r"(?m)^(?=\[)", (TEMPLATE / ".dvc/config").read_text(encoding="utf-8"))
    files[".dvc/config"] = "".join(
        re.sub(r"(?m)^ *remote *=.*\n", "", section)
        for section in dvc_settings
        if section.startswith(("[core]", "[hydra]"))
    )
    for group, choice in {
        "cohort": "demo" if demo else "own",
        "ocr": "bundled" if demo else "official",
    }.items():
        files["config/config.yaml"] = re.sub(
            rf"- {group}: \S+", f"- {group}: {choice}", files["config/config.yaml"]
        )
    return files | {
        "Snakefile": _SNAKEFILE,
        ".gitignore": _GITIGNORE,
        ".dvc/.gitignore": "/config.local\n/tmp\n/cache\n",
        ".dvcignore": "",
    }


def _git(folder: Path, *arguments: str) -> subprocess.CompletedProcess[str]:
    return subprocess.run(["git", *arguments], cwd=folder, capture_output=True, text=True)


def _first_commit(folder: Path, names: list[str]) -> None:
    """Makes a git repository and commits `names`, since DVC's experiments need a commit."""
    _git(folder, "init")
    anonymous = _git(folder, "var", "GIT_COMMITTER_IDENT").returncode != 0
    identity = (
        ["-c", "user.name=LumeSage", "-c", "user.email=lumesage@localhost"] if anonymous else []
    )
    for command in (
        ["add", "--", *names],
        [*identity, "commit", "-m", "Start the study", "--", *names],
    ):
        if (done := _git(folder, *command)).returncode:
            raise UserError(
                f"The study is in {folder}, but git could not commit it: {done.stderr.strip()}"
            )


def opencv_advice() -> str | None:
    """Advice if OpenCV cannot be imported.

    Unless requirements.lock is used, PaddleX installs a build that needs a display library.
    """
    try:
        import_module("cv2")
    except ImportError as error:
        headless = f"opencv-python-headless=={version('opencv-python-headless')}"
        return (
            f"OpenCV cannot start here ({error}). Before the first run:\n"
            f"  pip install --force-reinstall --no-deps {headless}"
        )
    return None


def create_study(folder: Path, demo: bool) -> None:
    """Writes a new study's files into `folder`, and commits them.

    The folder may already hold data. No file is replaced, and a .gitignore is extended.
    """
    if shutil.which("git") is None:
        raise UserError("A study is a git repository, and git is not installed.")
    files = _starting_files(demo)
    if folder.is_file():
        raise UserError(f"{folder} is a file. Name a folder for the study.")
    if (ignored := folder / ".gitignore").is_file():
        files[".gitignore"] = f"{ignored.read_text(encoding='utf-8').rstrip()}\n\n{_GITIGNORE}"
    for name in (*files, PARAMS):
        if name != ".gitignore" and (folder / name).exists():
            raise UserError(f"{folder / name} already exists, so nothing was changed.")
    for name, text in files.items():
        write_text(folder / name, text)
    if not demo:
        (folder / "data" / "reports").mkdir(parents=True, exist_ok=True)
    configure(folder, [])
    _first_commit(folder, [*files, PARAMS])


def init_study(folder: Path, demo: bool) -> None:
    create_study(folder, demo)
    print(f"Made the study {folder}. Next, in that folder:")
    if not demo:
        print("  put PDFs or photographs in data/reports/<patient id>/")
        print("  put the workbook at data/workbook.xlsx, and check it:")
        print("    lumesage audit data/workbook.xlsx --reports data/reports")
        print("  or, with no workbook:")
        print("    lumesage configure cohort.workbook=null")
    print("  snakemake --cores 2", flush=True)
    if advice := opencv_advice():
        print(advice, file=sys.stderr)
