from sqlsight import downloads
from tests.test_downloads import cache, channel  # noqa: F401

INSTALL = """
import sys
from sqlsight import downloads, errors, progress
downloads.CHANNEL = sys.argv[1]
try:
    print((downloads.conda_environment("tool", ["tool"], progress.silent) / "tool.txt").read_text())
except errors.SetupError as error:
    sys.exit(str(error))
"""


def test_the_first_download_waits_for_space(mount, python):
    disk = mount(2)
    disk.fill(leaving=8192)
    status, said = python(disk, "-c", INSTALL, downloads.CHANNEL, SQLSIGHT_CACHE=str(disk.path))
    assert (status, "Traceback" in said, "free space" in said) == (1, False, True), said
    disk.free()
    assert python(disk, "-c", INSTALL, downloads.CHANNEL, SQLSIGHT_CACHE=str(disk.path))[1].startswith("10 ")
