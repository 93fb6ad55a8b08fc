"""Compiles the kernels, which run as plain Python with no C compiler; and fits the README to an index."""

import os
import re
from pathlib import Path

from Cython.Build import cythonize
from setuptools import Extension, setup

CHECKED = bool(os.environ.get("MAZEKIT_BOUNDS_CHECKS"))
FLAGS = [] if os.name == "nt" else ["-O3", "-g0", "--param=max-inline-insns-single=1000"]
SHARED = "mazekit.kernels._memoryviews"  # Cython's support code, built once and not into every kernel

kernels = [
    Extension(f"mazekit.kernels.{path.stem}", [path.as_posix()], extra_compile_args=FLAGS)
    for path in sorted(Path("src/mazekit/kernels").glob("[!_]*.py"))
]
extensions = cythonize(
    [*kernels, Extension(SHARED, [], extra_compile_args=FLAGS)],
    shared_utility_qualified_name=SHARED,
    build_dir="build/checked" if CHECKED else "build/c",
    compiler_directives={
        "boundscheck": CHECKED,
        "initializedcheck": CHECKED,
        "wraparound": False,
        "cdivision": True,
        "infer_types": True,  # so that a loop's counter needs no declaration
    },
)
for extension in extensions:
    extension.optional = True  # cythonize does not carry this over


def absolute(link: re.Match[str]) -> str:
    """A package index cannot follow a relative link. Point it at the repository, if that is known."""
    picture, text, path = link.groups()
    if "GITHUB_REPOSITORY" not in os.environ:
        return "" if picture else text
    home = "{GITHUB_SERVER_URL}/{GITHUB_REPOSITORY}".format_map(os.environ)
    return f"{picture}[{text}]({home}/{'raw' if picture else 'blob'}/{os.environ['GITHUB_SHA']}/{path})"


setup(
    ext_modules=extensions,
    options={"build_ext": {"parallel": os.cpu_count()}},
    long_description=re.sub(
        r"(!?)\[([^]]+)\]\((?!https:)(.+?)\)", absolute, Path("README.md").read_text("utf-8")
    ),
    long_description_content_type="text/markdown",
)
