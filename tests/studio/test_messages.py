"""A damaged message gets a refusal that says why, or a right answer."""

import json

import pytest
from browsing import studio
from studio_fuzz import fault, messages, requests

from mazekit.studio import jobs
from mazekit.viewers import wire


def test_the_fuzzer_begins_from_good_messages_of_every_job():
    assert messages().keys() == jobs.JOBS.keys()
    for job, examples in messages().items():
        for message in examples[0], examples[-1]:
            done, answer = jobs.run(job, wire.pack(message))
            assert done, answer


def test_damaged_messages_in_process():
    assert [found for request in requests(300, seed=1) if (found := fault(*jobs.run(*request)))] == []


@pytest.mark.slow
def test_damaged_messages_leave_the_server_answering():
    for job, message in requests(45, seed=2):
        status, answer, _ = studio().request(f"/{studio().token}/jobs/{job}", message)
        assert status in (200, 400) and not fault(status == 200, answer)


@pytest.mark.parametrize(
    ("job", "change", "words"),
    [
        ("diagonal", {"diagonal": "no"}, "$.diagonal"),
        ("show", {"document": b"junk"}, "its maze is damaged"),
        ("watch", {"searches": []}, "$.searches"),
        ("animation", {"suffix": ".png"}, "$.suffix"),
        ("edit", {"stroke": {"tool": "wall", "points": [[1e308, 0]]}}, "$.stroke.points[0][0]"),
    ],
)
def test_a_refusal_names_the_part_that_is_wrong(job, change, words):
    done, answer = jobs.run(job, wire.pack(messages()[job][0] | change))
    assert not done and words in json.loads(answer)["cause"]
