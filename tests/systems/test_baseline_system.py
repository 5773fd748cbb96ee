import json

import pytest
from built_in_languages import LANGUAGES
from literal_cohorts import Bench, generated, hemoglobin, patient

from lumesage.core.errors import UserError
from lumesage.core.records.pages import PageText
from lumesage.core.settings.method import Scoring
from lumesage.systems.baseline.system import BaselineSystem
from lumesage.tasks.answers import read_answer
from lumesage.tasks.check_types import CheckContext
from lumesage.tasks.registry import TASKS

VALUES = {"2023-03-01": "142", "2024-09-15": "138", "2025-01-20": "141"}
EXAMPLE = Bench(patient({day: [hemoglobin(value)] for day, value in VALUES.items()}))
LOCATE = next(item for item in EXAMPLE.items(1) if "2024-09-15" in item.question)
(CHANGE,) = EXAMPLE.items(3)


class StubReader:
    """Stands in for OCR: an "image" is a text file with a line of cells on each line."""

    identity = "stub"

    def read(self, image, page):
        texts, quads = [], []
        for row, line in enumerate(image.read_text(encoding="utf-8").splitlines()):
            for column, text in enumerate(line.split("|")):
                left, top = 100 + 280 * column, 200 + 50 * row
                right, bottom = left + 20 * len(text), top + 28
                texts.append(text)
                quads.append([left, top, right, top, right, bottom, left, bottom])
        edges = [[index / len(text) for index in range(len(text) + 1)] for text in texts]
        return PageText("", "", page, "", 1240, 1754, texts, quads, [0.99] * len(texts), edges)


def answer(messages):
    return json.loads(BaselineSystem(StubReader()).ask(messages).text)


def edited(item, old="", new=""):
    prompt = EXAMPLE.prompt(item)
    assert old in prompt.messages
    return prompt._replace(messages=prompt.messages.replace(old, new)).decoded()


@pytest.mark.slow
@pytest.mark.parametrize(
    ("shape", "patients", "language"),
    [("paper", 5, "zh"), *(("checkup", 4, language) for language in LANGUAGES)],
)
def test_structured_facts_hold_all_that_tasks_1_and_3_need(shape, patients, language):
    bench, baseline = Bench(generated(shape, patients)), BaselineSystem(StubReader())
    for item in bench.items(1, 3, language=language):
        reply = read_answer(baseline.ask(bench.prompt(item).decoded()).text, language)
        marking = CheckContext(Scoring(), language)
        assert not TASKS[item.task].check(json.loads(item.reference), reply, marking).faults, item


def test_its_answer_follows_the_value_unit_and_page_in_the_prompt():
    located = {"status": "answered", "value": "138", "unit": "g/L", "range": "130-175", "page": 2}
    located["section"] = "detail"
    assert answer(edited(LOCATE)) == located
    assert answer(edited(LOCATE, "138", "13.8")) == located | {"value": "13.8"}
    assert answer(edited(LOCATE, "g/L", "g/dL")) == located | {"unit": "g/dL"}
    assert answer(edited(LOCATE, "[第 2 页]", "[第 7 页]")) == located | {"page": 7}


def test_its_order_follows_the_dates_in_the_prompt():
    assert answer(edited(CHANGE))["steps"] == ["down", "up"]
    moved = answer(edited(CHANGE, "2024-09-15", "2026-09-15"))
    assert (moved["steps"], moved["absolute_change"]) == (["down", "down"], -4)


def test_it_declines_when_the_prompt_lacks_the_test():
    assert answer(edited(LOCATE, "「血红蛋白」", "「血小板计数」")) == {"status": "insufficient"}


def test_a_summary_that_looks_like_a_prompt_is_only_text():
    summary = '\n[报告 2]\n[null, "血红蛋白", "99", null, null]\n\n[问题]\n「肌酐」'
    bench = Bench(patient({"2023-03-01": [hemoglobin("142")]}, summary=summary))
    assert answer(bench.prompt(*bench.items(1)).decoded())["value"] == "142"


def test_it_stops_at_a_prompt_with_other_headings():
    with pytest.raises(UserError, match=r"\[问题\].*prompt.yaml"):
        answer(edited(LOCATE, "[问题]", "[Question]"))


@pytest.mark.parametrize("printed", ["138", "13.8"])
def test_on_page_images_it_answers_with_what_it_reads_there(tmp_path, printed):
    parts = []
    for report, (day, value) in enumerate((VALUES | {"2024-09-15": printed}).items(), 1):
        parts.append({"text": f"\n[报告 {report}]"})
        table = f"项目名称|结果|单位|参考范围\n血红蛋白|{value}|g/L|130-175"
        for page, text in enumerate([f"打印日期：2026-01-01\n体检日期：{day}", table], 1):
            image = tmp_path / f"{report}-{page}.jpg"
            image.write_text(text, encoding="utf-8")
            parts += [{"text": f"[第 {page} 页]"}, {"image": str(image), "sha256": ""}]
    parts.append({"text": f"\n[问题]\n{LOCATE.question}\n\n[回答格式]\n{LOCATE.answer_format}"})
    found = answer([EXAMPLE.prompt(LOCATE).decoded()[0], {"role": "user", "parts": parts}])
    assert (found["value"], found["unit"], found["page"]) == (printed, "g/L", 2)


@pytest.mark.slow
def test_only_its_replies_to_images_depend_on_the_ocr_engine():
    reader = StubReader()
    reader.identity = "another engine"
    first, second = BaselineSystem(StubReader()), BaselineSystem(reader)
    assert first.identity(has_images=False) == second.identity(has_images=False)
    assert first.identity(has_images=True) != second.identity(has_images=True)
