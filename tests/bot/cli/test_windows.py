import subprocess
import sys

import pytest

# Windows has neither module.
AS_ON_WINDOWS = """import sys
sys.modules["fcntl"] = sys.modules["resource"] = None
from bot.cli import main
main()
"""


@pytest.mark.parametrize("command", ["demo", "run"])
def test_windows_is_told_in_one_line_what_is_needed(command, tmp_path):
    ran = subprocess.run(
        [sys.executable, "-c", AS_ON_WINDOWS, command], cwd=tmp_path, capture_output=True, text=True
    )
    [line] = ran.stderr.splitlines()
    assert ran.returncode == 1 and "WSL" in line
