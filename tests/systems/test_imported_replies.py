import json

import pytest
from calling import connect, prompt

from lumesage.core.errors import UserError
from lumesage.core.records.calls import reply_of
from lumesage.systems.calling import ask_prompts
from lumesage.systems.imported import Imported, exchange_id

A, B = (exchange_id(prompt(text).decoded(), 0) for text in "ab")


@pytest.fixture
def replies(tmp_path):
    def replies(*lines, **settings):
        texts = (line if isinstance(line, str) else json.dumps(line) for line in lines)
        (tmp_path / "round 1.JSONL").write_bytes("\r\n".join(texts).encode("utf-8-sig"))
        settings |= {"replies": str(tmp_path), "on_failure": "record"}
        chosen = Imported(kind="imported", model="v1", host="vendor", **settings)
        caller = chosen.connect(connect(tmp_path).context("vendor"))
        dialogues = ask_prompts("vendor", caller, map(prompt, "ab"), None)
        found = list(map(reply_of, dialogues))
        caller.check_finished(has_asked_all=True)
        return found

    return replies


def test_a_prompt_with_no_reply_is_a_failure_and_not_left_out(replies):
    first, second = replies({"id": A, "text": "答", "cost": 0.5})
    assert (first.status, first.text, first.served_model, first.cost) == ("ok", "答", "v1", 0.5)
    assert (second.status, second.text) == ("no_reply", None)


@pytest.mark.parametrize(
    ("line", "status", "text"),
    [
        ({"text": "<think>想</think>答"}, "ok", "答"),
        ({"text": {"status": "insufficient"}}, "ok", '{"status": "insufficient"}'),
        ({"Text": "答", "messages": []}, "ok", "答"),
        ({"text": "答\ud83d"}, "ok", "答?"),
        ({"text": " "}, "empty", ""),
        ({"text": None, "status": "Filtered"}, "filtered", ""),
        ({"text": "半", "status": "truncated"}, "truncated", "半"),
    ],
)
def test_a_reply_is_read_as_an_endpoints_would_be(replies, line, status, text):
    first, _ = replies("", {"id": f" {A.upper()}"} | line, "")
    assert (first.status, first.text) == (status, text)


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ({"id": A, "text": "other"}, "line 2 and .* line 1 give two replies"),
        ({"id": "p123", "text": "答"}, "no prompt's: 1, the first at .* line 2"),
        ({"id": B, "txt": "答"}, "line 2: .*Did you mean 'text'"),
        ({"id": B, "text": "答", "status": "fine"}, "line 2: status"),
        ({"id": B, "text": "答", "date": "01/02/2026"}, "line 2: date: expected YYYY-MM-DD"),
        ({"id": B, "text": 7}, "line 2: text"),
        ('{"id": ', "line 2 is not one whole JSON object"),
        ("[]", "line 2 is not a JSON object"),
    ],
)
def test_a_bad_line_is_refused_by_its_place(replies, line, message):
    with pytest.raises(UserError, match=message):
        replies({"id": A, "text": "答"}, line)


def test_a_line_given_twice_or_one_set_aside_is_no_fault(replies):
    lines = [{"id": A, "text": "答"}] * 2 + [{"id": "p123", "text": "旧"}]
    assert [reply.status for reply in replies(*lines, ignore_unknown_ids=True)] == [
        "ok",
        "no_reply",
    ]


def test_each_repeat_has_an_id_of_its_own(replies):
    found = replies({"id": A, "text": "答"}, repeats=2)
    assert [reply.status for reply in found] == ["ok", "no_reply", "no_reply", "no_reply"]
