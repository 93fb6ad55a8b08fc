"""Where a stranger's program runs: a scratch folder inside bubblewrap, which shows it little else."""

from __future__ import annotations

import os
import shutil
import sys
from collections.abc import Iterable
from dataclasses import replace
from pathlib import Path

from mazekit.errors import MazeError, Suggestion
from mazekit.runner.exit_status import Limits, ProcessResult, last_lines
from mazekit.runner.process import Conversation, Launch, Supervisor

TRUST = Suggestion("to go without one, if you trust every program", trusted=True)
SCRATCH = "/scratch"  # the folder's name on the inside
LAST_SIGNAL = 31  # of the standard ones; a higher exit status is a negative one, such as -1
ISOLATION = ["--unshare-all", "--cap-drop", "ALL", "--new-session", "--die-with-parent"]
# Of a place where software is installed, these hold the software. The rest may be anybody's.
SOFTWARE = ["bin", "sbin", "lib", "lib32", "lib64", "libexec", "include", "conf", "pyvenv.cfg"]
SYSTEMS = [Path("/"), Path("/usr"), Path("/usr/local")]
SYSTEM_DATA = ["usr/share", "usr/local/share", "etc/alternatives", "etc/ld.so.*", "etc/java*", "nix/store"]


class Sandbox:
    """No network, nothing to write but the scratch folder, and nothing to read but software.

    That is the system's, and that of the `tools`, wherever they are installed. The `shared` paths can be
    read too. The `private` folders and the user's home cannot, even if they lie among the software.
    """

    def __init__(
        self,
        supervisor: Supervisor,
        tools: Iterable[str],
        shared: Iterable[Path],
        private: Iterable[Path],
        scratch: Path,
    ) -> None:
        bubblewrap = shutil.which("bwrap")
        if not bubblewrap:
            raise MazeError(
                "there is no sandbox, as bubblewrap (for Linux) is not installed: install it", TRUST
            )
        self.supervisor = supervisor
        self._command = [bubblewrap, *ISOLATION]
        visible = [*_software(tools), *(path.absolute() for path in shared)]
        hidden = [folder.resolve() for folder in (Path.home(), *private) if folder.is_dir()]
        mounts = {path: ["--ro-bind", str(path), str(path)] for path in visible}
        self._hidden = []
        for path in visible:
            for folder in hidden:
                if folder.is_relative_to(path.resolve()):
                    cover = path / folder.relative_to(path.resolve())
                    mounts[cover] = ["--tmpfs", str(cover)]
                    self._hidden.append(str(cover))
        for path in sorted(mounts):  # each after the folders that hold it
            self._command += mounts[path]
        self._check(scratch)

    def _check(self, folder: Path) -> None:
        """Refuse a machine that has bubblewrap but forbids what it needs, as many containers do."""
        result = self.execute(Launch(["true"], folder=folder), Limits())
        if result.status != 0:
            raise MazeError(
                f"the sandbox cannot start ({last_lines(result.errors, 1)}). It needs user namespaces, which "
                "Ubuntu 24.04 and later allow once /usr/bin/bwrap has an AppArmor profile with `userns,`",
                TRUST,
            )

    def execute(self, launch: Launch, limits: Limits, converse: Conversation | None = None) -> ProcessResult:
        """As `Supervisor.execute`, with the launch's folder as the scratch folder."""
        folder = launch.folder
        assert folder
        temporary = folder / f".tmp-{os.urandom(4).hex()}"
        temporary.mkdir()
        # /tmp comes before the software, some of which may be installed in it.
        command = [self._command[0], "--bind", str(temporary), "/tmp", *self._command[1:]]
        command += ["--proc", "/proc", "--dev", "/dev", "--bind", str(temporary), "/dev/shm"]
        command += ["--bind", str(folder), SCRATCH, "--chdir", SCRATCH]
        for place in *self._hidden, "/proc", "/dev", "/":
            command += ["--remount-ro", place]
        environment = {"PATH": os.environ.get("PATH", os.defpath), "HOME": "/tmp", "LANG": "C.UTF-8"}
        inside = replace(
            launch, words=[*command, "--", *launch.words], environment=environment, isolated=True
        )
        result = self.supervisor.execute(inside, limits, converse)
        # Bubblewrap tells of a signal as a shell does.
        number = (result.status or 0) - 128
        return replace(result, status=-number) if 0 < number <= LAST_SIGNAL else result


def _software(tools: Iterable[str]) -> list[Path]:
    """The folders that the system, this Python and these programs run from."""
    programs = [Path(found).absolute() for found in map(shutil.which, [sys.executable, *tools]) if found]
    programs += [program.parent / program.readlink() for program in programs if program.is_symlink()]
    programs = [Path(os.path.normpath(program)) for program in programs]
    programs += [program.resolve() for program in programs]
    prefixes = {*SYSTEMS, Path(sys.base_prefix)}
    prefixes |= {program.parent.parent for program in programs if program.parent.name == "bin"}
    paths = {prefix / part for prefix in prefixes for part in SOFTWARE}
    paths |= {path for pattern in SYSTEM_DATA for path in Path("/").glob(pattern)}
    # A version manager's shim needs the home folder; without it, the PATH leads on to a real program.
    paths |= {program for program in programs if program.parent.name != "shims"}
    return [path for path in paths if path.exists() and paths.isdisjoint(path.parents)]
