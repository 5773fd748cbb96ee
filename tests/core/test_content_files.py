"""A study's content files: how they are checked, and merged over the built-in ones."""

import re
import textwrap
from copy import deepcopy
from functools import cache
from zipfile import ZipFile

import pytest
import yaml

from lumesage.core import content
from lumesage.core.content import (
    BUILT_IN,
    RELEASED,
    built_in_files,
    compose_yaml,
    load_content,
    load_folder,
    original_content,
    read_yaml,
    schema_of,
)
from lumesage.core.content_merging import merge
from lumesage.core.errors import UserError
from lumesage.pages.deidentify.vocabulary import Vocabulary, fold

NAMES = sorted(name for name in built_in_files() if name.endswith(".yaml"))


@pytest.fixture
def merged(tmp_path, monkeypatch):
    """Saves a study's file, and gives what the code then reads."""
    (tmp_path / "config").mkdir()
    (tmp_path / "config/config.yaml").touch()
    (tmp_path / "Snakefile").touch()
    monkeypatch.chdir(tmp_path)

    def save(name, text):
        path = tmp_path / "content" / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(text.encode())
        return load_content(name)

    return save


read_once = cache(original_content)


def built_in(name):
    return deepcopy(read_once(name))


def released(name):
    with ZipFile(RELEASED) as archive:
        return archive.read(name).decode()


@pytest.mark.slow
def test_every_built_in_file_has_a_schema_and_means_to_yaml_what_the_schema_says():
    """A new file needs a line in records/content_schemas.yaml. Quote a word such as no or 1.10."""
    for name in NAMES:
        path = built_in_files()[name]
        plain = read_yaml(path)
        assert merge(path, compose_yaml(path), schema_of(name), plain, None) == plain, name


@pytest.mark.slow
@pytest.mark.parametrize(
    "typed",
    [
        "[陪同人, 介绍人]",
        "[陪同人，介绍人]",
        "[陪同人、介绍人、]",
        "陪同人；介绍人",
        "陪同人,介绍人",
        "陪同人 介绍人",
        "[陪同人：, 介绍人：]",
        "陪同人：介绍人：",
        "[陪同人:, 介绍人:]",
        '["陪同人:", "介绍人："]',
        "'陪同人，介绍人'",
        "［“陪同人”，“介绍人”］",
        "\n      - 陪同人：\n      - 介绍人:",
        "\n      陪同人\n      介绍人",
        "\r\n      陪同人:\r\n      介绍人:\r\n",
        "|\n      陪同人\n      介绍人\n",
    ],
    ids=ascii,
)
def test_labels_are_added_however_they_are_typed_and_no_built_in_one_is_lost(merged, typed):
    expected = built_in("identifiers.yaml")
    expected["labels"]["name"]["sure"] += ["陪同人", "介绍人"]
    assert merged("identifiers.yaml", f"\ufefflabels:\n  name:\n    sure: {typed}") == expected


@pytest.mark.parametrize(
    ("typed", "words"),
    [
        (
            "[nope, no, off, 1.10, 007, null, 12:30]",
            ["nope", "no", "off", "1.10", "007", "null", "12:30"],
        ),
        ('["done, not", 未 验]', ["done, not", "未 验"]),
        ("\n  not run\n  not sent", ["not run", "not sent"]),
    ],
)
def test_a_word_is_read_as_it_was_typed(merged, typed, words):
    before = built_in("results.yaml")["not_done"]
    assert merged("results.yaml", f"not_done: {typed}")["not_done"] == before + words


def test_each_example_in_the_manual_changes_its_file(merged):
    manual = (BUILT_IN.parents[2] / "docs/how-to/add-your-own-words.md").read_text(encoding="utf-8")
    blocks = re.findall(r"```yaml\n *# content/(\S+)\n(.*?)```", manual, re.DOTALL)
    examples = [(name, textwrap.dedent(text)) for name, text in blocks]
    assert len(examples) == 4
    assert [name for name, text in examples if merged(name, text) == built_in(name)] == []


def test_a_repeated_key_is_refused_with_both_lines(merged):
    text = "labels:\n  name:\n    sure: [陪同人]\n\nlabels:\n  staff:\n    sure: [导检]\n"
    with pytest.raises(UserError, match=r"identifiers\.yaml: 'labels' .* on lines 1 and 5"):
        merged("identifiers.yaml", text)


def test_any_yaml_file_refuses_a_repeated_key_with_or_without_libyaml(tmp_path):
    (path := tmp_path / "any.yaml").write_text("- a: &a {b: 1}\n- <<: *a\n  c: 1\n  c: 2\n")
    for loader in (yaml.SafeLoader, content.YAML_LOADER):
        with pytest.raises(UserError, match=r"'c' is given twice, on lines 3 and 4"):
            compose_yaml(path, loader)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("name", "text", "message"),
    [
        ("identifiers.yaml", "lables: {}", "line 1: unknown key 'lables'. Did you mean 'labels'"),
        ("identifiers.yaml", "labels.name.shure: 甲", "at labels.name: unknown key 'shure'"),
        ("identifiers.yaml", "labels:\n  name:\n", "line 2, at labels.name: there is no value"),
        ("identifiers.yaml", "labels:\n  name: [甲]", "at labels.name: lines such as"),
        ("identifiers.yaml", "labels：\n  name：甲", "half-width colon"),
        ("identifiers.yaml", "labels:\n\tname: 甲", "at line 2: .* Indent with spaces"),
        ("identifiers.yaml", "labels.name.sure:\n- 甲\n-\n", "line 3.* an entry is empty"),
        ("identifiers.yaml", "labels.name.sure: [甲: 乙]", "a list is wanted"),
        ("identifiers.yaml", "labels.name.sure: [!remov 姓名]", "neither !remove nor !replace"),
        (
            "identifiers.yaml",
            "labels.name.sure: [!remove 姓名栏]",
            "not there. Did you mean '姓名'",
        ),
        ("identifiers.yaml", "labels.name: !remove", "LumeSage needs this key"),
        ("identifiers.yaml", "placeholder: ''", "the text is empty"),
        ("identifiers.yaml", "placeholder: [已删]", "one value is wanted. Put quotes"),
        ("identifiers.yaml", "version: 99", "version 99 is later than"),
        ("results.yaml", "qualitative.negativ: 阴", "Did you mean 'negative'"),
        ("concepts_blood.yaml", "panels.blood_count.tests.new: {zh: 甲}", "so it needs en"),
        ("tasks/locate.yaml", "en.questions.locate: !replace []", "would be left empty"),
        ("tasks/locate.yaml", "en.questions.locate: On {date:%y}?", "nothing fills"),
        ("sections.yaml", "summary: 总评(上", "at summary: .* not a regular expression"),
        ("sections.yaml", "summary: (总评)?", "is found in any text"),
        ("tasks/dialogue.yaml", "most_questions: six", "'six' is not a whole number"),
        ("tasks/dialogue.yaml", "topics.fever: maybe", "neither true nor false"),
        ("tasks/locate.yaml", "en.questions.locate: When {dates}?", r"nothing fills \{dates\}"),
        ("tasks/locate.yaml", "en.questions.locate: On {date?", "a brace has no partner"),
        ("tasks/locate.yaml", "de: {}", "unknown key 'de'"),
        ("usual_limits.yaml", "upper_limits.wbc: [7，12]", "a list of 2 is wanted"),
        ("concepts_chemistry.yaml", "panels.liver.tests.altt.names: 甲", "Did you mean 'alt'"),
    ],
)
def test_a_mistake_gets_one_message_with_its_file_place_and_fix(merged, name, text, message):
    with pytest.raises(UserError, match=f"content/{name}.*{message}"):
        merged(name, text)


def test_a_pattern_gains_alternatives_in_the_form_that_it_is_matched_in(merged):
    own = merged("sections.yaml", r"advice: 择期、Follow Up，第\d{1,2}周：|(甲、乙)|（丙）")[
        "advice"
    ]
    assert (
        own == built_in("sections.yaml")["advice"] + r"|择期|followup|第\d{1,2}周|(甲、乙)|\(丙\)"
    )


def test_a_test_gains_a_name_in_one_line(merged):
    name, alt = "concepts_chemistry.yaml", lambda file: file["panels"]["liver"]["tests"]["alt"]
    before = alt(built_in(name))
    own = merged(name, "panels.liver.tests.alt.names: 丙转，谷丙<酶|素>、2,3-丙酶(甲,乙)")
    assert alt(own) == before | {"names": before["names"] + "; 丙转; 谷丙<酶|素>; 2,3-丙酶(甲,乙)"}


def test_characters_are_added_to_a_string_of_them(merged):
    before = built_in("exam_alignment.yaml")["telling"]
    assert merged("exam_alignment.yaml", "telling: 厚、薄，左")["telling"] == before + "厚薄"


def test_a_studys_kind_of_exam_is_tried_before_the_built_in_ones(merged):
    kinds = list(built_in("exam_types.yaml")["types"])
    assert list(merged("exam_types.yaml", "types.心超: 心脏彩超")["types"]) == ["心超", *kinds]


def test_a_list_of_records_is_merged_by_name(merged):
    expected = built_in("synthetic/analytes.yaml")
    expected["panels"][0]["tests"][0]["median"] = 7
    text = "panels: [{name: 血常规, tests: [{id: wbc, median: 7}]}]"
    assert merged("synthetic/analytes.yaml", text) == expected


def test_a_word_that_a_study_gives_another_meaning_loses_the_built_in_one(merged):
    flags = merged("results.yaml", "flags.high: 危急")["flags"]
    assert "危急" in built_in("results.yaml")["flags"]["abnormal"]
    assert [flag for flag, words in flags.items() if "危急" in words] == ["high"]


def test_an_entry_is_removed_or_a_value_replaced_only_on_purpose(merged):
    expected = built_in("results.yaml")
    expected["not_done"].remove("延期")
    expected["not_done"].append("改期")
    expected["remarks"] = ["轻微"]
    del expected["qualitative"]["trace"]
    text = "not_done: [改期, !remove 延期]\nremarks: !replace [轻微]\nqualitative.trace: !remove\n"
    assert merged("results.yaml", text) == expected


def test_a_whole_file_is_replaced_on_purpose(merged):
    own = merged("exam_types.yaml", "!replace\ntypes: {超声: 彩超}\notherwise: 别的\n")
    assert own == {"version": 1, "types": {"超声": "彩超"}, "otherwise": "别的"}


def test_a_rubric_is_changed_field_by_field_or_removed(merged):
    name = "rubrics/change-pace.yaml"
    changes = {"version": 2, "weight": 9, "decided_by": {"fault": "arithmetic"}}
    assert merged(name, yaml.safe_dump(changes)) == built_in(name) | changes
    merged(name, "!remove\n")
    assert "change-pace" not in load_folder("rubrics/") and "change-order" in load_folder(
        "rubrics/"
    )


@pytest.mark.slow
def test_a_copy_of_any_released_file_with_its_keys_reordered_gives_the_built_in_one():
    with ZipFile(RELEASED) as archive:
        texts = {name: archive.read(name) for name in archive.namelist()}
    for name, text in texts.items():
        document = yaml.compose(text, content.YAML_LOADER)
        old, now = yaml.SafeLoader("").construct_document(document), built_in(name)
        document.value.reverse()
        assert merge(name, document, schema_of(name), now, old) == now, name


def test_an_edited_copy_keeps_its_edits_and_gains_what_the_built_in_file_has_gained(merged):
    text = released("results.yaml").replace("延期, 待查", "改期, 待查") + "flags.high: 甚高\n"
    expected = built_in("results.yaml")
    expected["flags"]["high"].append("甚高")
    expected["not_done"].remove("延期")
    expected["not_done"].append("改期")
    assert "not applicable" not in text and "not applicable" in expected["not_done"]
    assert merged("results.yaml", text) == expected

    text = released("sections.yaml").replace("|综述|总评|", "|综述|专家点评|")
    summary = "".join(merged("sections.yaml", text)["summary"].split())
    found = [word for word in ("专家点评", "健康评价", "总评") if re.fullmatch(summary, word)]
    assert found == ["专家点评", "健康评价"]


def test_a_label_that_a_copy_left_out_still_counts(merged):
    text = released("identifiers.yaml").replace("sure: [姓名, 名字,", "sure: [陪同人,")
    text = re.sub(r"  phone:\n.*\n.*\n", "", text)
    expected = built_in("identifiers.yaml")
    expected["labels"]["name"]["sure"].append("陪同人")
    assert merged("identifiers.yaml", text) == expected


@pytest.mark.slow
@pytest.mark.parametrize(
    ("text", "line"),
    [
        ("labels.staff.sure: 導檢員，陪检", "導檢員：阿凡提"),
        ("labels.name.sure: ＶＩＰ：", "VIP：阿凡提"),
        ("labels.name.sure: 备注", "备注：阿凡提"),
        ("kept.other: 姓名", "姓名：阿凡提"),
    ],
    ids=ascii,
)
def test_a_label_in_any_script_announces_an_identifier_whatever_is_kept(merged, text, line):
    folded = fold(line).lower()
    merged("identifiers.yaml", text)
    words = Vocabulary()
    assert words.meanings[words.label.match(folded)[0]].kind
