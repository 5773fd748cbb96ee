import json
from datetime import date
from decimal import Decimal

import pytest
from built_in_languages import LANGUAGES
from hypothesis import given, settings
from hypothesis import strategies as st

from lumesage.core.content import load_content
from lumesage.tasks import answers
from lumesage.tasks.answers import prose_around, read_answer
from lumesage.tasks.notation import plain_digits

ANSWER = '{"status": "answered", "value": "5.2", "page": 2}'
READ = {"status": "answered", "value": "5.2", "page": "2"}
REFUSAL = '{"status": "insufficient"}'
seeded = settings(derandomize=True, deadline=None, max_examples=150)


def field(written, language):
    return read_answer(f'{{"status": "answered", "x": {written}, "page": 2}}', language)["x"]


@pytest.mark.parametrize(
    "reply",
    [
        f"```json\n{ANSWER}\n```",
        f"根据 {{报告 2}}，答案如下：{ANSWER} 希望对您有帮助。",
        f'{{"result": {ANSWER}}}',
        f"[{ANSWER}]",
        f"初稿：{REFUSAL}\n更正：{ANSWER}",
        f'格式是 {{"status": "answered" 或 "insufficient"}}，所以：{ANSWER}',
        f'{ANSWER} follows {{"status": "answered", "value": ...}}',
        f'An unclosed {{"quote, then {ANSWER}',
        f"<think>{REFUSAL}</think>{ANSWER}",
        f"{ANSWER}<thinking>{REFUSAL}</thinking>",
        f"{ANSWER}\n<think>or else {REFUSAL}",
        '{"status": "answered", "value": "5.2", "page": 2,}',
        '{ // found\n"status": "answered", /* row 3 */ "value": "5.2",\n"page": 2 # physical\n}',
        '{"status": "answered"\n"value": 5.2\n"page": 2}',
        "{'status': 'answered', 'value': '5.2', 'page': 2}",
        "{status: answered, value: 5.2, page: 2}",
        "｛“status”：“已回答”，“value”：５．２，“page”：２｝",
        '{"Status": "Répondu", "Value": "5.2", "page": 2}',
        '\u202b{\u200f"status": "answered"، "value": \u2066٥٫٢\u2069، "page": ٢}\u202c',
    ],
)
def test_an_answer_is_found_however_it_is_wrapped_or_typed(reply):
    assert read_answer(reply) == READ


@pytest.mark.parametrize(
    "reply",
    [
        "138 g/L",
        '{"value": "138"}',
        '{"status": "answered", "value": "13',
        f"<think>{ANSWER}</think>I cannot say.",
        f"<think>{ANSWER}",
        f"{ANSWER}</think>I cannot say.",
        f"<|channel|>analysis<|message|>{ANSWER}<|channel|>final<|message|>No.",
    ],
)
def test_reasoning_and_unfinished_objects_are_no_answer(reply):
    assert read_answer(reply) is None


@pytest.mark.slow
@pytest.mark.parametrize("unit", ['{"a":', "{“", "{'a'b", '{"a":[', "{/*", "{a", "<think>", "1,"])
def test_an_answer_before_a_flood_is_still_read(unit):
    assert read_answer(ANSWER + unit * 5000) == READ


def test_quotes_inside_free_text_survive_and_its_digits_are_left_alone():
    reply = "{'status': 'answered', 'explanation': 'l'analyse dit \"5,2\"', 'x': None}"
    assert read_answer(reply, "fr") == {
        "status": "answered",
        "explanation": 'l\'analyse dit "5,2"',
        "x": None,
    }


def test_prose_is_what_stands_around_the_answer_outside_the_reasoning():
    reply = f"<think>139?</think>It is 5.2.\n```json\n{ANSWER}\n```\nSee a doctor."
    assert prose_around(reply).split() == ["It", "is", "5.2.", "See", "a", "doctor."]
    assert prose_around(ANSWER) == ""
    assert "stop" in prose_around(f'{{"advice": "stop", "result": {ANSWER}}}')


@pytest.mark.parametrize(
    ("written", "language", "plain"),
    [
        ("de 5,2 à 6,10, puis 0,125", "fr", "de 5.2 à 6.10, puis 0.125"),
        ("1,020", "pt", "1.020"),
        ("1,020", "en", "1020"),
        ("250,000", "zh", "250000"),
        ("1.020", "es", "1.020"),
        ("1.234,5 y 1.234.567", "es", "1234.5 y 1234567"),
        ("1\u202f234,5 et 250 000", "fr", "1234.5 et 250000"),
        ("२,५०,००० और १२,३४,५६७.५", "hi", "250000 और 1234567.5"),
        ("−০.৭", "bn", "-0.7"),
        ("\u200f١٬٢٣٤٫٥ و٧٪ و۴۲ و٥،٢", "ar", "1234.5 و7% و42 و5.2"),
        ("１３．８％，１４２，１３８", "zh", "13.8%，142，138"),
    ],
)
def test_numbers_are_read_by_the_languages_convention(written, language, plain):
    assert plain_digits(written, language) == plain


@pytest.mark.parametrize(
    ("written", "language"),
    [
        ("1,020", "ar"),
        ("142,138", "zh"),
        ("142,138,141", "en"),
        ("142,138,141", "fr"),
        ("pages 2,3", "en"),
        ("page 2 138 g/L", "fr"),
        ("3,5,9,5", "es"),
        ("15.09.2024", "fr"),
    ],
)
def test_an_ambiguous_number_is_left_as_written(written, language):
    assert plain_digits(written, language) == written


@pytest.mark.parametrize(
    ("written", "language", "read"),
    [
        ("5,2", "fr", "5.2"),
        ("-0,7 %", "es", "-0.7 %"),
        ("1,020", "en", "1020"),
        ('"6 100 /µL"', "fr", "6100 /µL"),
        ('"٠٫٧٪-"', "ar", "-0.7%"),
        ("[5,2]", "fr", ["5", "2"]),
        ('[{"value": 5,2}]', "pt", [{"value": "5.2"}]),
    ],
)
def test_a_field_is_read_bare_or_quoted(written, language, read):
    assert field(written, language) == read


@pytest.mark.parametrize(
    ("written", "language"),
    [
        ("2024年4月3日", "zh"),
        ("2024-04-03T08:30:00Z", "en"),
        ("April 3rd, 2024", "en"),
        ("3 Apr. 2024", "en"),
        ("03-Apr-2024", "en"),
        ("Wed, April 3rd, 2024 8:05 AM", "en"),
        ("৩ এপ্রি ২০২৪", "bn"),
        ("३ अप्रैल २०२४", "hi"),
        ("3 de abril de 2024", "es"),
        ("٣ نيسان ٢٠٢٤ م", "ar"),
        ("٢٠٢٤/٠٤/٠٣", "ar"),
        ("le 3 avril 2024", "fr"),
        ("03.04.2024", "fr"),
        ("৩রা এপ্রিল, ২০২৪", "bn"),
        ("03/04/2024", "pt"),
    ],
)
def test_a_date_is_read_in_each_language(written, language):
    assert answers.day(field(f'"{written}"', language)) == date(2024, 4, 3)


@pytest.mark.parametrize("written", ["20240403", "1.5-2000", "12 5 2024", "24-04-03", "3 Apr 24"])
def test_a_number_a_range_or_a_short_year_is_not_taken_for_a_date(written):
    assert answers.day(field(f'"{written}"', "fr")) is None


def test_english_day_and_month_are_read_only_in_the_one_order_that_fits():
    days = [answers.day(field(d, "en")) for d in ("03/04/2024", "15/04/2024", "04/15/2024")]
    assert days == [None, date(2024, 4, 15), date(2024, 4, 15)]


@pytest.mark.parametrize(
    "written", [2, [2], ["2"], "第 2 页", "p. 2", "Página 2", "صفحة ٢", "পৃষ্ঠা ২"]
)
def test_a_page_is_read_with_its_word(written):
    assert answers.page(written) == 2


@pytest.mark.parametrize("written", [[2, 3], "2-3", "2 3", "2,3", "2.5", True], ids=str)
def test_several_pages_are_no_page(written):
    assert answers.page(written) is None


def test_each_spelling_of_a_word_means_that_word_alone():
    for term, spellings in load_content("tasks/answers.yaml")["words"].items():
        assert {spelling: answers.word(spelling) for spelling in spellings} == dict.fromkeys(
            spellings, term
        )


DIGITS = {"zh": "０１２３４５６７８９", "ar": "٠١٢٣٤٥٦٧٨٩", "hi": "०१२३४५६७८९", "bn": "০১২৩৪৫৬৭৮৯"}
POINTS = {"ar": "٫", "es": ",", "fr": ",", "pt": ","}
GROUPS = {"ar": "٬", "es": ".", "fr": "\u202f", "pt": ".", "en": ","}


@seeded
@given(
    st.integers(-99_999_999, 99_999_999),
    st.integers(1, 3),
    st.sampled_from(LANGUAGES),
    st.booleans(),
)
def test_any_number_written_the_native_way_is_read_back(whole, places, language, is_bare):
    amount = Decimal(whole).scaleb(-places)
    native = str.maketrans("0123456789", DIGITS.get(language, "0123456789"))
    marks = {".": POINTS.get(language, "."), ",": GROUPS.get(language, ""), "-": "−"}
    written = f"{amount:,f}".translate(native | str.maketrans(marks))
    assert answers.number(field(written if is_bare else f'"{written}"', language), None) == amount


TEXTS = st.text("\"'\\{}[],:#/* \n\ta“”，。😀", max_size=12)
TREES = st.recursive(
    st.none() | st.booleans() | TEXTS,
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(TEXTS, inner, max_size=3),
    max_leaves=6,
)


@pytest.mark.slow
@seeded
@given(TREES, st.booleans(), st.sampled_from([None, 1]))
def test_valid_json_is_read_as_a_strict_parser_reads_it(tree, ensure_ascii, indent):
    answer = {"status": "answered", "explanation": tree}
    assert read_answer(json.dumps(answer, ensure_ascii=ensure_ascii, indent=indent)) == answer


@pytest.mark.slow
@seeded
@given(st.text(max_size=30) | TEXTS, st.sampled_from(LANGUAGES))
def test_any_text_in_a_reply_is_read_without_an_error(junk, language):
    for reply in (junk, ANSWER.replace("5.2", junk), ANSWER.replace("2}", junk + "}")):
        for value in (read_answer(reply, language) or {}).values():
            answers.number(value, "g/L"), answers.day(value), answers.page(value)
        assert len(prose_around(reply)) <= len(reply)
