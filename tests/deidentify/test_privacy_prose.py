"""Identifiers that no label announces. Every person and place here is invented."""

import re
import runpy
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from lumesage.core.records.cohort import Cohort, ExamRow, Visit
from lumesage.core.settings.cohort import GeneratedCohort
from lumesage.pages.deidentify.identifiers import learn, scrub
from lumesage.pages.deidentify.known import KnownIdentifiers
from lumesage.pages.deidentify.tagger import Tagging
from lumesage.pipeline.jobs.identities import known_identifiers
from lumesage.synthetic.checkups import each_patient
from lumesage.tracks.leak_detector import Detector

pytestmark = pytest.mark.slow

ROOT = Path(__file__).parents[2]
PASSAGES = Path(__file__).with_name("prose.txt")
BENCHMARK = runpy.run_path(str(ROOT / "scripts/benchmark_prose.py"))


def assert_removes_what_is_marked(marked, known):
    assert scrub(re.sub("[«»]", "", marked), known) == re.sub("«.*?»", "[已隐去]", marked)


@pytest.mark.parametrize(
    "marked",
    [
        "其子«李小虎»陪同前来。",
        "本次超声由«曹颖»完成，«高峰»复核。",
        "已请«章伯年»会诊，考虑桥本甲状腺炎。",
        "家住«杭州市西湖区文三路398号»，墨菲征阴性。",
        "在«金龙客车»涂装车间工作九年，曾在化工厂接触苯。",
        "2019年于«岭东省肿瘤医院»手术，建议到三甲医院复查。",
        "岭东省肿瘤医院检验报告单",
        "外院病理（«B2023-18846»）示腺瘤，参照GBZ188-2014。",
        "«欧阳锋»未服药，«王芳»无不适。",
        "正在服用雷米普利、比索洛尔及万爽力。",
        "«张娜»白细胞偏低，在不同医院查过；母亲桥本，姐姐墨菲征阳性。",
        "左室舒张末径：49；黄体期：22.3",
        "患者桥本多年，«欧阳明远»的结果如何",
        "律齐无杂音，请非同日复测三次。",
        "已加微信«lxh_1987»发送饮食指导。",
        "收缩期高峰流速85cm/s，右肺见条索影，叶间裂增厚。",
        "建议于冬季接种，建议戴镜，建议向专科医师咨询。",
        "本人于«凤鸣县公安局»任外勤，上周住进«浙一»肝胆外科。",
        "牙是在«瑞禾口腔»种的，后回社区医院续方。",
        "送«金水区经七路34号院5号楼东单元4楼西户»。",
        "微信名片为«wxid_7k2mq9zt41»，押金单«0047219»。",
        "Renal Calculus was passed. Write to «a.lee@mail.163.example».",
        "Her mother, «Mei-Ling Chow», has Wolff Parkinson White syndrome.",
    ],
)
def test_prose_loses_its_identifiers_and_nothing_else(marked):
    assert_removes_what_is_marked(marked, KnownIdentifiers())


@pytest.mark.parametrize(
    ("once", "marked"),
    [
        ("其子李小虎陪同。", "«小虎»说要复查，«LI XIAOHU»已签收。"),
        ("主检医师：高峰", "«高峰»的意见：胰岛素分泌高峰延迟。"),
        ("就职于远航物流有限公司。", "«远航物流»团检"),
        ("Patient Name: Marigold Thistlewood", "Thyroid normal. «Thistlewood» to repeat."),
    ],
)
def test_what_is_found_once_is_removed_in_its_other_forms(once, marked):
    assert_removes_what_is_marked(marked, learn([], [], [once]))


def test_a_name_in_one_years_summary_is_removed_from_another_years_exam():
    finding = "谷雨，肝脏未见异常。"
    visits = [
        Visit("P1", "V1", None, "", 2, summary="其女谷雨陪同来检。"),
        Visit("P1", "V2", None, "", 3),
    ]
    patient = Cohort(visits, [], [ExamRow("P1", "V2", "", 2, "彩超", finding, None)])
    assert scrub(finding, KnownIdentifiers()) == finding
    assert scrub(finding, known_identifiers(patient, False)) == "[已隐去]，肝脏未见异常。"


def test_the_model_reads_its_makers_example_as_they_do():
    text = "百度是一家高科技公司"
    words = [(text[start:end], tag) for start, end, tag in Tagging(text).words]
    assert words == [("百度", "ORG"), ("是", "v"), ("一家", "m"), ("高科技", "n"), ("公司", "n")]


def test_an_outsiders_passages_are_scrubbed_about_as_well_as_the_docs_say():
    counts, _ = BENCHMARK["measure"](PASSAGES.with_name("prose_held_out.txt"))
    assert counts["all removed"] >= 0.93 * counts["all"] > 90
    assert counts["without damaged"] <= 0.05 * counts["without"]


@pytest.mark.long
def test_the_development_passages_are_scrubbed_as_well_as_the_docs_say():
    counts, _ = BENCHMARK["measure"](PASSAGES)
    assert counts["all"] > 500
    assert counts["all removed"] >= 0.95 * counts["all"]
    assert counts["without damaged"] <= 0.01 * counts["without"]


def test_the_leakage_check_finds_nothing_in_prose_without_identifiers():
    clean = [text for text, identifiers in BENCHMARK["passages"](PASSAGES) if not identifiers]
    assert len(clean) > 500
    assert [text for text in clean if Detector(originals=[text]).find(text)] == []


@pytest.mark.parametrize("shape", ["checkup", "small"])
def test_synthetic_findings_lose_nothing(shape):
    cohort = GeneratedCohort(kind="generated", name="made", shape=shape, seed=1, patients=6)
    for patient in each_patient(cohort):
        known = known_identifiers(patient, False)
        texts = {visit.summary for visit in patient.visits}
        texts |= {text for row in patient.exams for text in (row.finding, row.conclusion)}
        texts |= {text for row in patient.labs for text in (row.raw_name, row.raw_value)}
        assert [text for text in texts if text and scrub(text, known) != text] == []


PIECES = sorted(set(re.findall(r"[^⟦⟧a-z:]{1,2}", PASSAGES.read_text(encoding="utf-8"))))


@settings(max_examples=150, derandomize=True, deadline=None, database=None)
@given(st.lists(st.sampled_from(PIECES), max_size=12).map("".join))
def test_any_text_is_scrubbed_only_by_removal(text):
    kept = scrub(text, learn([], [], [text])).split("[已隐去]")
    assert re.fullmatch(".+".join(map(re.escape, kept)), text, re.DOTALL)
