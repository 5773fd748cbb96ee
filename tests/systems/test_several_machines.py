"""Jobs on several machines share a store, though `flock` does not reach across them."""

import shutil
import subprocess

import pytest
from calling_jobs import check_jobs_share


@pytest.mark.slow
def test_no_call_is_paid_twice_and_the_rate_holds_at_the_server(tmp_path):
    check_jobs_share(tmp_path, [(tmp_path, host) for host in ("first", "second", "third")])


@pytest.mark.long
def test_the_same_through_mounts_that_keep_their_own_locks_and_remember_absent_files(tmp_path):
    if not shutil.which("bindfs"):
        pytest.skip("no bindfs")
    state, *mounts = (tmp_path / name for name in ("state", "first", "second", "third"))
    state.mkdir()
    caching = "negative_timeout=60,entry_timeout=60,attr_timeout=60"
    try:
        for mount in mounts:
            mount.mkdir()
            if subprocess.run(
                ["bindfs", "--no-allow-other", "-o", caching, state, mount]
            ).returncode:
                pytest.skip("FUSE cannot mount here")
        check_jobs_share(state, [(mount,) for mount in mounts])
    finally:
        for mount in mounts:
            subprocess.run(["fusermount", "-u", mount])
