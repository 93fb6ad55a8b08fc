"""The usual commands that build and run a submission in each language."""

from __future__ import annotations

import re
import sys
from collections import Counter
from collections.abc import Callable, Iterable
from dataclasses import replace
from pathlib import Path, PurePosixPath

from mazekit.errors import MazeError
from mazekit.runner.program import GUESSED, MAZE, Program
from mazekit.runner.scratch import plain_files

Sources = dict[PurePosixPath, str]  # the text of each, by its place in the submission
Entries = dict[PurePosixPath, Program]  # for each file that may be the program
Language = Callable[[Path, Sources], Entries]

BUILT = ".built"  # the executable, or the folder of classes
MAX_TRIED = 3  # files that may be the program; each takes a run on every maze
# Words in a file's path that suggest that it is not the program, and words in its name that suggest it is.
AUXILIARY = {"test", "tests", "tester", "generate", "generator", "setup", "readme", "init", "backup", "old"}
AUXILIARY |= {"md", "txt", "pdf", "makefile"}
LIKELY = "solve", "maze", "driver", "index", "run", "app"

COMMENT_OR_STRING = re.compile(r"""//.*|/\*(?s:.*?)(?:\*/|\Z)|"(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])'""")
JAVA_TYPE = re.compile(r"(\bpublic\s+(?:\w+\s+){0,2})?\b(?:class|interface|enum|record)\s+(\w+)")


def usual_programs(folder: Path) -> list[Program]:
    """The commands for each file that may be the program, in the language that most of the work is in."""
    files = [path for path in plain_files(folder) if "node_modules" not in path.parts]
    sizes: Counter[Language] = Counter()
    for path in files:
        if language := LANGUAGES.get(path.suffix.lower()):
            sizes[language] += (folder / path).stat().st_size
    if sizes:
        language = max(sizes, key=sizes.__getitem__)
        own = [path for path in files if LANGUAGES.get(path.suffix.lower()) is language]
        entries = language(folder, {path: (folder / path).read_text("utf-8-sig", "replace") for path in own})
    else:
        entries = {path: Program([f"./{path}", MAZE]) for path in files if is_executable(folder / path)}
    if not entries:
        raise MazeError("it has no program in C, C++, Java, Python or JavaScript, and no script")
    # A module that another file imports is only a last resort, which its language has marked as a guess.
    ranked = sorted(by_likelihood(entries), key=lambda path: entries[path].doubt)
    rivals = [path for path in ranked[1:] if not (entries[path].doubt or _is_auxiliary(path))]
    first = replace(entries[ranked[0]], doubt=GUESSED * bool(rivals))
    return [first, *(replace(entries[path], doubt=GUESSED) for path in ranked[1:MAX_TRIED])]


def is_executable(path: Path) -> bool:
    with path.open("rb") as file:
        return path.suffix not in (".o", ".so") and file.read(4).startswith((b"#!", b"\x7fELF"))


def by_likelihood(files: Iterable[PurePosixPath]) -> list[PurePosixPath]:
    """Files that could be the program, first the one that its name and place suggest."""

    def unlikeliness(path: PurePosixPath) -> tuple[bool, bool, bool, int, int]:
        name = path.stem.lower()
        likely = any(word in name for word in LIKELY)
        return _is_auxiliary(path), name.strip("_") != "main", not likely, len(path.parts), len(name)

    return sorted(sorted(files), key=unlikeliness)


def _is_auxiliary(path: PurePosixPath) -> bool:
    """By whole words, so that MazeTest is a test, and shortest_path is none."""
    return any(word.lower() in AUXILIARY for word in re.findall("[A-Z]?[a-z]+|[A-Z]+(?![a-z])", str(path)))


def _c(folder: Path, sources: Sources) -> Entries:
    """Unoptimised, as students build, since optimising changes what a faulty program does."""
    included = {
        name for text in sources.values() for name in re.findall(r'#\s*include\s*"(?:.*/)?(.+?)"', text)
    }
    headers = [path for path in sources if path.suffix.lower().startswith(".h")]
    units = [path for path in sources if path not in headers and path.name not in included]
    mains = [path for path in units if re.search(r"\bmain\s*\(", _code(sources[path]))]
    entries = {}
    for main in mains:
        linked = [main, *(path for path in units if path not in mains)]
        build = ["gcc"] if all(path.suffix == ".c" for path in linked) else ["g++", "-std=gnu++2a"]
        build += sorted({f"-I./{path.parent}" for path in headers})
        for path in linked:
            build += ["-x", "c" if path.suffix == ".c" else "c++", f"./{path}"]
        entries[main] = Program([f"./{BUILT}.exe", MAZE], [*build, "-o", f"{BUILT}.exe", "-lm", "-pthread"])
    return entries


def _java(folder: Path, sources: Sources) -> Entries:
    files, mains = [], {}
    for path, text in sources.items():
        code = _code(text)
        if re.search(r"\bimport\s+(static\s+)?(org\.)?junit", code) or path.name == "module-info.java":
            continue
        declared = _outermost(code)
        # Upload sites rename files, and editors save in any encoding; javac forgives neither.
        public = next((name for name, is_public, _ in declared if is_public), path.stem)
        named = path.with_name(f"{public}.java")
        if named in files or (named != path and named in sources):
            continue  # an older copy of a class
        (folder / path).unlink()
        (folder / named).write_text(text, "utf-8")
        files.append(named)
        package = re.search(r"\bpackage\s+([\w.]+)", code)
        for name, _, body in declared:
            if re.search(r"\bvoid\s+main\s*\(", body):
                mains[named.with_name(name)] = f"{package[1]}.{name}" if package else name
    build = ["javac", "-encoding", "UTF-8", "-proc:none", "-d", BUILT, *(f"./{path}" for path in files)]
    return {path: Program(["java", "-cp", BUILT, name, MAZE], build) for path, name in mains.items()}


def _python(folder: Path, sources: Sources) -> Entries:
    def command(path: PurePosixPath) -> list[str]:
        package = path.parent.name
        own_import = rf"(?m)^\s*(from\s+\.|(from|import)\s+{re.escape(package)}\b)"
        if package and re.search(own_import, sources[path]):
            return [sys.executable, "-m", ".".join(path.with_suffix("").parts), MAZE]
        return [sys.executable, f"./{path}", MAZE]

    imported = _imported(sources, r"(?m)^[ \t]*(?:from|import)\s(.*)")
    return {path: Program(command(path), doubt=GUESSED * (path.stem in imported)) for path in sources}


def _javascript(folder: Path, sources: Sources) -> Entries:
    imported = _imported(sources, r"""(?:require\(|from\s+)["'](\..*?)["']""")
    return {
        path: Program(["node", f"./{path}", MAZE], doubt=GUESSED * (path.stem in imported))
        for path in sources
    }


LANGUAGES: dict[str, Language] = {
    **dict.fromkeys([".c", ".cc", ".cpp", ".cxx", ".h", ".hh", ".hpp"], _c),
    ".java": _java,
    ".py": _python,
    **dict.fromkeys([".js", ".mjs", ".cjs"], _javascript),
}


def _imported(sources: Sources, imports: str) -> set[str]:
    """The names in the import lines of every file but the tests, less each file's own."""
    imported = set()
    for path, text in sources.items():
        if not _is_auxiliary(path):
            imported |= set(re.findall(r"[\w-]+", " ".join(re.findall(imports, text)))) - {path.stem}
    return imported


def _code(text: str) -> str:
    return COMMENT_OR_STRING.sub(" ", text)


def _outermost(code: str) -> list[tuple[str, bool, str]]:
    """The name of each top-level type in some Java, whether it is public, and its text."""
    heads, depth, place = [], 0, 0
    for match in JAVA_TYPE.finditer(code):
        depth += code.count("{", place, match.start()) - code.count("}", place, match.start())
        place = match.start()
        if depth == 0:
            heads.append(match)
    ends = [*(head.start() for head in heads[1:]), len(code)]
    return [
        (head[2], bool(head[1]), code[head.start() : end]) for head, end in zip(heads, ends, strict=False)
    ]
