"""A short, seeded run of the fuzzer on each parser."""

from itertools import islice

import pytest
from fuzz import fuzz, targets


@pytest.mark.slow
def test_only_maze_errors_escape(tmp_path):
    for name, (calls, seeds) in targets(tmp_path).items():
        for data, fault in islice(fuzz(calls, seeds, seed=1), 60):
            assert fault is None or isinstance(fault, TimeoutError), (name, data)
