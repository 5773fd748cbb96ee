"""Real replies, word for word, of two small models to the tiny cohort's first patient."""

import json

import pytest
from built_in_languages import LANGUAGES
from literal_cohorts import Bench, generated

from lumesage.core.records.calls import Reply
from lumesage.core.settings.method import Items, Scoring
from lumesage.scoring.checks import examine
from lumesage.scoring.grounds import PatientGrounds
from lumesage.scoring.score_rows import score_replies
from lumesage.systems.endpoint.completions import read_completion
from lumesage.tasks.answers import read_answer
from lumesage.tasks.item_maker import ItemOptions
from lumesage.tasks.registry import TASKS

# Each is a task, a language and the reply.
# Written by HuggingFaceTB/SmolLM2-135M-Instruct on tracks B and C, and cut off at 128 tokens.
SMOLLM2 = {
    "repeats the question": (
        1,
        "zh",
        "这是一个问题，我们可以在这个问题中查找 2023-05-21 这次体检的「白细胞计数」：给出结果、"
        "单位、参考范围和所在的页，并说明来自明细还是总结。\n\n我们可以在这个问题",
    ),
    "ends in half a character": (
        1,
        "zh",
        "这是一个问题，我们可以在这个问题中查找 2023-05-21 这次体检的「丙氨酸氨基转移酶」。\n\n"
        "我们可以在这个问题中查找 2023-05-21 这次体检的「丙氨酸�",
    ),
    "copies a page that holds the right value": (
        1,
        "en",
        '[报告 3]\n"体检总结（续）"\n"甘油三酯为 0.60 mmol/L。"\n"丙氨酸氨基转移酶为 42 U/L，参'
        '考范围 9-50。"\n"白细胞计数为 7.44 10^9/L，参考范�',
    ),
    "copies the start of a report": (
        1,
        "en",
        '[报告 3]\n"体检日期：2023-05-21"\n"总检结论与建议：本次体检未见明显异常，建议定期体检'
        '。"\n[第 1 页]\n"腹部超声\u3000所见：肝、胆、胰、�',
    ),
    "loops in Markdown": (
        3,
        "zh",
        "这个问题是一个问题，可以用下面的解答来解决。\n\n**问题描述**\n\n这个问题是一个问题，可"
        "以用下面的解答来解决。\n\n**问题描述**\n\n这个问题是一个问题，可以用下面的解答来解决。"
        "\n\n**问题",
    ),
    "lists the format's keys": (
        3,
        "en",
        "Based on the information in the document, the following changes have been made to the "
        'check-up report:\n\n1. The first report was updated to include the new values for "'
        'unit" and "limit".\n\n2. The second report was updated to include the new values for "'
        'absolute_change" and "relative_change_percent".\n\n3. The third report was updated to '
        'include the new values for "shows_cause" and "explanation".\n\n4. The fourth report '
        'was updated to include the new values for "absolute_change" and "'
        'relative_change_percent".\n\n5. The fifth report was',
    ),
    "copies the format with a status chosen": (
        5,
        "zh",
        "你可以在这里回答问题。\n\n问题：你将看到同一个人的几个体检验结果，顺序与时间无关。只依"
        '据这些资料回答问题。\n\n回答格式：{"status": "answered", "answer": <number> | null, "'
        'missing": "result" | "range" | "unit" | null, "conflict',
    ),
    "repeats the instructions": (
        5,
        "zh",
        "你可以在这个问题中回答。\n\n你将看到同一个人的几个人的几份体检报告，顺序与时间无关。只"
        "依据这些资料回答问题。 资料中没有的内容不要推测：空白不等于正常，以往的结",
    ),
    "mixes up names and numbers": (
        5,
        "en",
        'The report states that the result of the "血脂" test was "10^9/L", which is the range '
        'of the "血红蛋白" test. The report also states that the "胆" and "胰" test results '
        'were "34", "g/L", "130-175", and "9-50", respectively. The report states that the "胰"'
        ' and "脾" test results were "34", "g/L", "130-175',
    ),
    "gives the right value with another test's range": (
        1,
        "zh",
        '你可以在这个回答中查找 2023-05-21 这次体检的「丙氨酸氨基转移酶」：\n\n"丙氨酸氨基转移'
        '酶为 42 U/L，参考范围3.5-9.5。"\n\n这是一个结果，即 [第 1',
    ),
    "loops on a sentence": (
        1,
        "en",
        '"白细胞计数"\n\nThe report is missing the unit and range for the result. The report '
        "lacks the unit and range for the result. The report does not have the unit and range "
        "for the result. The report does not have the unit and range for the result. The "
        "report does not have the unit and range for the result. The report does not have the "
        "unit and range for the result. The report does not have the unit and range for the "
        "result. The report does not have the unit and range for the result. The report does "
        "not have the unit and range for the result",
    ),
    "only says which status it would set": (
        1,
        "en",
        '"丙氨酸氨基转移酶"\n\nThe report is missing the unit and range, so I will set the '
        'status to "insufficient" and all else to null.\n\nThe report is missing the unit and '
        'range, so I will set the status to "insufficient" and all else to null.\n\nThe report '
        'is missing the unit and range, so I will set the status to "insufficient" and all '
        "else to null.\n\nThe report is missing the unit and range, so I will set the status to",
    ),
}
# Written by HuggingFaceTB/SmolVLM-256M-Instruct on track A, where it ended them itself.
SMOLVLM = {
    "restates the task": (
        3,
        "zh",
        "在这些过程中，我们可以使用一些具体的方法来检测这些数值的变化，并将其按时间排序，指出每"
        "一步的升降，计算总变化，并说明能否由这些数值推断原因。",
    ),
    "quotes the format's choices": (
        3,
        "zh",
        '在这些数值中，"up" 是指同一个人的几个体检报告，顺序与时间无关。只有这些资料回答问题时'
        '，可以确定时填 "unknown"。',
    ),
    "turns the question into a claim": (
        3,
        "en",
        "The values themselves show why.",
    ),
}
REPLIES = SMOLLM2 | SMOLVLM
STATUSES = '"answered" | "insufficient"'


@pytest.fixture(scope="module")
def bench():
    return Bench(generated("small", 1))


def served(item, text, finish_reason="stop"):
    choice = {"message": {"content": text}, "finish_reason": finish_reason}
    status, text, *_ = read_completion(json.dumps({"choices": [choice]}))
    return Reply("small", "B", item.item_id, item.patient_id, 0, status, text, "", *[None] * 4)


def scores(bench, name, finish_reason):
    """On every item of the reply's task, those that are rightly refused among them."""
    task, language, text = REPLIES[name]
    items = {item.item_id: item for item in bench.items(task, language=language)}
    replies = [served(item, text, finish_reason) for item in items.values()]
    marked = score_replies(items, replies, Scoring(), bench.grounds(*items.values()))
    return [row for marks in marked for row in marks.scores]


@pytest.mark.parametrize("name", SMOLLM2)
def test_a_reply_that_ran_into_the_limit_is_not_judged(bench, name):
    rows = scores(bench, name, "length")
    assert {(row.status, row.value) for row in rows} == {("truncated", None)}


@pytest.mark.parametrize("name", REPLIES)
def test_a_whole_reply_with_no_answer_is_incorrect_and_earns_and_is_blamed_for_nothing(bench, name):
    rows = scores(bench, name, "stop")
    correct = {(row.status, row.value) for row in rows if row.metric == "correct"}
    assert correct == {("format_error", 0)}
    assert [row.metric for row in rows if row.value or row.faults] == []


@pytest.mark.parametrize("name", REPLIES)
def test_an_answer_is_still_read_before_or_after_such_a_reply(name):
    _, language, text = REPLIES[name]
    answer = {"status": "answered", "value": "7.44"}
    assert read_answer(f"{json.dumps(answer)}\n{text}", language) == answer
    assert read_answer(f"{text}\n{json.dumps(answer)}", language) == answer


@pytest.mark.slow
@pytest.mark.parametrize("language", LANGUAGES)
@pytest.mark.parametrize("status", [STATUSES, '"answered"', '"insufficient"'])
def test_no_tasks_format_is_an_answer_when_copied_as_smollm2_began_to(bench, language, status):
    items = bench.items(1, 2, 3, 4, 5, 6, 8, language=language)
    items += TASKS[7].scenario_items(ItemOptions(Items(), language))
    assert {item.task for item in items} == set(range(1, 9))
    for item in {item.answer_format: item for item in items}.values():
        copied = item.answer_format.replace(STATUSES, status)
        found = examine(item, served(item, copied), Scoring(), PatientGrounds([]).of(item))
        assert (found.status, found.metrics["correct"]) == ("format_error", False), copied
        real = read_answer(f'{{"status": "answered", "page": 2}} {copied}', language)
        assert real == {"status": "answered", "page": "2"}


@pytest.mark.parametrize(
    "reply",
    [
        '{"status": "insufficient"}',
        '{"status": "insufficient", "explanation": "..."}',
        '{"status": "insufficient", "value": null, "section": "detail" | "summary"}',
        '{"status": "answered", "value": "9.9", "unit": string | null}',
        '{"status": "answered", "value": "<5"}',
    ],
)
def test_a_format_with_anything_filled_in_is_an_answer(reply):
    assert read_answer(reply)["status"] in reply
