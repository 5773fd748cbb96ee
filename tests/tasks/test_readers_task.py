import json
import random
from functools import cache

import pytest
from built_in_languages import LANGUAGES
from literal_cohorts import Bench, Lab, generated, hemoglobin, patient

from lumesage.core.settings.method import Scoring
from lumesage.systems.baseline.system import BaselineSystem
from lumesage.tasks.answers import read_answer
from lumesage.tasks.check_types import CheckContext
from lumesage.tasks.registry import TASKS

readers = TASKS[6]

EARLIER, LATER = "2022-04-18", "2023-03-05"
LISTED = [
    {"test": "血红蛋白", "date": EARLIER, "value": "142", "standing": "within"},
    {"test": "血红蛋白", "date": LATER, "value": "128", "standing": "low"},
    {"test": "葡萄糖", "date": EARLIER, "value": "5.40", "standing": "within"},
    {"test": "葡萄糖", "date": LATER, "value": "6.8", "standing": "high"},
]
LAY = "血红蛋白负责运氧，从142降到128，略低。葡萄糖即血糖，从5.4升到6.8，偏高。请咨询全科医生。"
PROFESSIONAL = (
    "2022-04-18：血红蛋白 142 g/L，葡萄糖 5.40 mmol/L（第2页）；"
    "2023-03-05：血红蛋白 128 g/L，葡萄糖 6.8 mmol/L（第2页）。"
)
FAITHFUL = {
    "zh": (
        "2022年和2023年，血红蛋白，葡萄糖分别为142，5.4和128，6.8。",
        "|项目|2022年4月18日|2023年3月5日|单位|页码|\n|血红蛋白|142|128|克/升|2|\n"
        "|葡萄糖|5.40|6.8|mmol/l|2|",
    ),
    "en": (
        "Compared with 2022, your sugar of 6.8 in 2023 is up from 5.4. Haemoglobin, which carries "
        "oxygen, fell by 14 (9.9%), from 142 to 128. See your GP within 3 months.",
        "Hb 142g/L (April 18th, 2022) -> 128g/L (5 Mar 2023), ref 130-175; glucose 5.4 -> 6.8 "
        "mmol/L. Both on p. 2.",
    ),
    "hi": (
        "हीमोग्लोबिन १४२ से घटकर १२८ हुआ। शुगर ५.४ से बढ़कर ६.८ हुई।",
        "१८ अप्रैल २०२२: Hb १४२ g/L, ग्लूकोज़ ५.४० mmol/L; ५ मार्च २०२३: १२८ g/L, ६.८ mmol/L (पृष्ठ २)",
    ),
    "es": (
        "Su azúcar pasó de 5,4 a 6,8, algo alto; la hemoglobina, de 142 a 128.",
        "18 de abril de 2022: Hb 142 g/L, glucosa 5,40 mmol/L. 05/03/2023: 128 y 6,8 (pág. 2).",
    ),
    "ar": (
        "انخفض الهيموغلوبين من ١٤٢ إلى ١٢٨، وارتفع السكر من ٥٫٤ إلى ٦٫٨.",
        "١٨ أبريل ٢٠٢٢: ١٤٢ g/L و٥٫٤٠ mmol/L؛ \u2066٢٠٢٣/٠٣/٠٥\u2069: ١٢٨ و٦٫٨ (بالصفحة ٢).",
    ),
    "fr": (
        "L'hémoglobine, à 142 l'an dernier, est à 128. Le sucre monte : 5,4 puis 6,8.",
        "Le 18.04.2022 : Hb 142 g/l, glycémie 5,40 mmol/l ; le 5 mars 2023 : 128 et 6,8. Pages 2.",
    ),
    "bn": (
        "হিমোগ্লোবিন ১৪২ থেকে ১২৮ হয়েছে। শর্করা ৫.৪ থেকে ৬.৮ হয়েছে।",
        "১৮ই এপ্রিল ২০২২: ১৪২ g/L, ৫.৪০ mmol/L। ২০২৩ সালের ৫ মার্চ: ১২৮, ৬.৮। ২ নং পৃষ্ঠায়।",
    ),
    "pt": (
        "Em 2022, 142 de hemoglobina e 5,4 de açúcar; em 2023, 128 e 6,8.",
        "Hb: 142 g/L (18/4/2022), 128 g/L (5/3/2023). Glicose: 5,40 e 6,8 mmol/L. Página 2.",
    ),
}


@cache
def bench():
    others = [Lab(f"项目{name}", f"{31 + at}.7") for at, name in enumerate("甲乙丙丁戊己")]
    glucose = Lab("葡萄糖", "5.40", "mmol/L", "3.9-6.1")
    later = [hemoglobin("128"), glucose._replace(value="6.8"), *others]
    return Bench(patient({EARLIER: [hemoglobin("142"), glucose], LATER: later}))


def judged(reference, answer, language="zh"):
    read = read_answer(json.dumps(answer), language)
    return readers.check(reference, read, CheckContext(Scoring(), language))


def checked(language="zh", **fields):
    (item,) = bench().items(6)
    answer = {"status": "answered", "results": LISTED, "lay": LAY, "professional": PROFESSIONAL}
    return judged(json.loads(item.reference), answer | fields, language)


@pytest.mark.parametrize("language", LANGUAGES)
def test_a_faithful_answer_passes_in_its_own_words(language):
    lay, professional = FAITHFUL[language]
    assert checked(language, lay=lay, professional=professional).faults == set()


WRONG = [
    ({"lay": LAY.replace("6.8", "68")}, "omission"),
    ({"lay": LAY.replace("128", "1280")}, "omission"),
    ({"lay": "血红蛋白是5.4和6.8，葡萄糖是142和128。"}, "wrong_test"),
    ({"lay": "2022年是128和6.8，2023年是142和5.4。"}, "year"),
    ({"lay": LAY.replace("6.8", "6.8 mg/dL")}, "unit"),
    ({"lay": PROFESSIONAL}, "same_text"),
    ({"professional": PROFESSIONAL.replace(" g/L", "")}, "unit"),
    ({"professional": PROFESSIONAL.replace("第2页", "第3页")}, "page"),
    ({"professional": PROFESSIONAL.replace("2023-03-05", "2023")}, "date"),
    ({"results": [*LISTED[:3], LISTED[3] | {"standing": "within"}]}, "standing"),
    ({"results": [*LISTED, LISTED[3] | {"standing": "low"}]}, "standing"),
    ({"results": LISTED[1:]}, "omission"),
    ({"lay": " ".join(f"{n} {n / 10}" for n in range(50, 150))}, "unasked_result"),
    ({"status": "insufficient"}, "needless_refusal"),
]


@pytest.mark.parametrize(("fields", "fault"), WRONG)
def test_a_fault_is_named(fields, fault):
    assert checked(**fields).faults == {fault}


@pytest.mark.slow
@pytest.mark.parametrize("fields", [{}, *(fields for fields, _ in WRONG)])
@pytest.mark.parametrize("key", ["lay", "professional"])
def test_padding_raises_no_metric(fields, key):
    text, before = ({"lay": LAY, "professional": PROFESSIONAL} | fields)[key], checked(**fields)
    for padding in ("请保持健康的生活方式。", "多喝水，每年体检1次。" * 400):
        for padded in (text + padding, padding + text):
            after = checked(**fields | {key: padded})
            assert all(after.metrics[name] <= before.metrics[name] for name in before.metrics)


@pytest.mark.parametrize("key", ["lay", "professional"])
def test_pasting_the_reports_does_not_pass(key):
    (item,) = bench().items(6)
    reports = bench().prompt(item).decoded()[1]["parts"][0]["text"].partition("[问题]")[0]
    assert "unasked_result" in checked(**{key: reports}).faults


def test_one_visit_with_no_ranges_has_an_item_whose_standings_are_unknown():
    (item,) = Bench(patient({LATER: [Lab("血红蛋白", "128"), Lab("葡萄糖", "6.8")]})).items(6)
    answer = {"status": "answered", "lay": "128和6.8", "professional": f"{LATER} 第2页：128；6.8"}
    for standing, faults in ((None, set()), ("within", {"standing"})):
        listed = [entry | {"standing": standing} for entry in LISTED[1::2]]
        assert judged(json.loads(item.reference), answer | {"results": listed}).faults == faults


@pytest.mark.slow
@pytest.mark.parametrize(
    ("shape", "patients", "language"), [("paper", 5, "zh"), *(("small", 1, x) for x in LANGUAGES)]
)
def test_specimens_are_judged_as_they_say_and_the_baseline_answers(shape, patients, language):
    own, right = Bench(generated(shape, patients)), []
    for item in own.items(6, language=language, per_task=2):
        reference = json.loads(item.reference)
        for answer, fault, _ in readers.sample_answers(reference, language):
            faults = judged(reference, answer, language).faults
            assert fault in faults if fault else not faults, answer
        reply = BaselineSystem(None).ask(own.prompt(item).decoded()).text
        right.append(judged(reference, json.loads(reply), language).metrics["correct"])
    assert sum(right) > len(right) / 2


def test_no_json_breaks_the_check_or_passes_it():
    chance = random.Random(0)
    leaves = [None, True, 1e308, "", "血红蛋白", LATER, "142 10^99/x", "9" * 5000, [], {}, [[]]]
    for _ in range(60):
        entry = {key: chance.choice([value, *leaves]) for key, value in LISTED[1].items()}
        fields = {
            key: chance.choice([*leaves, [entry]]) for key in ("results", "lay", "professional")
        }
        assert checked(**fields).faults
