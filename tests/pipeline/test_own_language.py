"""docs/how-to/add-a-language.md, followed in a new study, and the mistakes of a translator."""

import json
import sys
from datetime import date
from zipfile import ZipFile

import pytest
import yaml
from doc_examples import commands, save_files
from report_pages import english_on_chinese_pages
from workspaces import Workspace

from lumesage.cli.language import add_or_check_language
from lumesage.core.content import RELEASED, load_content
from lumesage.core.errors import UserError
from lumesage.core.files import write_text
from lumesage.core.language_files import leaves
from lumesage.core.languages import cldr_row, read_languages
from lumesage.pipeline.content_check import check_content
from lumesage.pipeline.language_check import entries, missing_entries, require_complete
from lumesage.review.signoffs import signoff_texts

pytestmark = pytest.mark.slow

PAGE = "how-to/add-a-language.md"
GERMAN = "content/languages/de.yaml"
# Answers as a German speaker would, from the baseline's reading of the prompt.
SPEAKER = """
import json, re
from pathlib import Path
from lumesage.core.settings.ocr import Ocr
from lumesage.pages.ocr.reader import PageReader
from lumesage.systems.baseline.system import BaselineSystem

def answer(messages):
    def text(content):
        return content if isinstance(content, str) else "".join(p["text"] for p in content)
    prompt = [{"role": m["role"], "parts": [{"text": text(m["content"])}]} for m in messages]
    if "[问题]" not in str(prompt):
        return "ok"
    reply = BaselineSystem(PageReader(Ocr(), Path())).reply(prompt)
    if "Vorsorgeberichte" not in str(prompt):
        return reply
    for english, german in (("null", '"nicht angegeben"'), ('"detail"', '"Einzelbefund"')):
        reply = reply.replace(english, german)
    reply = re.sub(r'"page": (\\d+)', r'"page": "Seite \\1"', reply).replace("阴性", "negativ")
    return re.sub(r"(?<=\\d)\\.(?=\\d)", ",", reply) + " Falls er 987,6 g/L ist: zum Arzt."
"""
READING = """
import json
from lumesage.scoring.claims import unsupported
from lumesage.scoring.grounds import Grounds
from lumesage.tasks import answers
from lumesage.tasks.values import is_same_range, value_fault

reply = '{"status": "beantwortet", "value": 5,2, "unit": "Millimol pro Liter", '
reply += '"a": "3. März 2024", "b": "03.04.2024", "range": "3,9 bis 6,1"}'
read = answers.read_answer(reply, "de")
advice = "Falls er 70 g/L erreicht, gehen Sie zum Arzt."
print(json.dumps([
    [value_fault(read["value"], read["unit"], right, "mmol/L") for right in ("5.2", "52")],
    [str(answers.day(read[key])) for key in "ab"],
    is_same_range(read["range"], "3.9-6.1", "mmol/L", None, "de"),
    answers.is_nothing("k. A."),
    [answers.page(text) for text in ("Seite 3", "S. 3")],
    [[f for f, _ in unsupported(advice, Grounds([], "", []), own)] for own in ("de", "en")],
]))
"""


@pytest.fixture
def german(study_folder):
    write_text(study_folder / "content/languages.yaml", "de: {}\n")
    save_files(PAGE, study_folder)
    return Workspace(study_folder)


def refusal(action, *arguments):
    with pytest.raises(UserError) as refused:
        action(*arguments)
    return str(refused.value)


def line_of(study, text):
    lines = (study.root / GERMAN).read_text(encoding="utf-8").split("\n")
    return next(number for number, line in enumerate(lines, 1) if text in line)


@pytest.mark.pipeline
@pytest.mark.long
def test_the_documented_language_is_asked_scored_and_named(tmp_path):
    Workspace(tmp_path).run("lumesage", "init", "my-study", "--demo")
    study = Workspace(tmp_path / "my-study")
    form, run = commands(PAGE)
    study.run("sh", "-ec", form)
    save_files(PAGE, study.root)
    write_text(study.root / "speaker.py", SPEAKER)
    system = "speaker: {kind: python, target: 'speaker:answer', host: localhost}"
    write_text(study.root / "config/system/speaker.yaml", system)
    study.run("sh", "-ec", run.replace("[baseline]'", "[baseline,speaker]' items.translated=null"))
    correct = study.table("scores").query("metric == 'correct' and language == 'de'")
    assert set(correct["system"]) == {"baseline", "speaker"} and set(correct["value"]) == {1}
    self_test = json.loads((study.root / "results/scoring/self-test.json").read_bytes())
    assert self_test["failed"] == 0 and self_test["equivalent"]["decimal commas"]["passed"] > 0
    report = study.root / "results/report"
    assert ">German<" in (report / "tasks.html").read_text(encoding="utf-8")
    assert ">德语<" in (report / "tasks.zh.html").read_text(encoding="utf-8")
    assert english_on_chinese_pages(study.root) == []


def test_a_german_reply_is_read_by_its_own_conventions_and_cues(german):
    values, days, is_same_range, is_nothing, pages, faults = json.loads(
        german.run(sys.executable, "-c", READING)
    )
    assert values == [None, "decimal_point"] and is_same_range and is_nothing and pages == [3, 3]
    assert days == [str(date(2024, 3, 3)), str(date(2024, 4, 3))]
    # In English, "falls" makes no supposition.
    assert "invented_value" not in faults[0] and faults[1] == ["invented_value"]


def test_only_the_selected_tasks_need_translating_and_the_wording_can_be_signed_off(german):
    check_content()
    require_complete("de", [1])
    assert "tasks/answers.yaml > words > up: give" in refusal(require_complete, "de", [1, 3])
    assert "de" not in load_content("tasks/change.yaml")
    assert load_content("prompt.yaml")["de"]["visibility"]["summary_masked"].startswith(" Zus")
    listed = {each.name for each in signoff_texts([1], ["zh", "de"]) if each.language == "de"}
    assert listed == {"de/prompt", "de/locate"}


@pytest.mark.parametrize(
    ("old", "new", "at", "says"),
    [
        ("Bericht vom {date}", "Bericht vom {datum}", " locate:", "nothing fills {datum}"),
        ("Bericht vom {date}", "Bericht", " locate:", "it lacks {date}"),
        ('"unit": string', '"Einheit": string', "answer_format", 'keep "unit" exactly'),
        ("[回答格式]", "[Format]", "instructions", "keep [回答格式] exactly"),
        ("date_fillers", "date_filers", "date_filers", "Did you mean 'date_fillers'?"),
        ("[Seite, S]", "Seite", "page: Seite", "a list is wanted"),
        ("[beantwortet]", "[beantwortet, below]", "beantwortet", "already a word for `low`"),
        (
            "Dies sind die Seitenbilder der Berichte. Die Seiten können in beliebiger Reihenfolge "
            "stehen.",
            "These are the page images of the reports. Pages may come in any order.",
            " A:",
            "it is not translated",
        ),
    ],
)
def test_a_mistake_is_named_with_its_line(german, old, new, at, says):
    german.edit(GERMAN, old, new)
    message = refusal(check_content)
    assert f"{GERMAN}, line {line_of(german, at)}, " in message and says in message


def test_a_word_list_that_scoring_needs_is_required(german):
    german.edit(GERMAN, "[Seite, S]", "[TODO]")
    message = refusal(require_complete, "de", [1])
    assert f"line {line_of(german, 'TODO')}, at tasks/phrases.yaml > page: give the" in message


def test_the_form_is_valid_has_every_entry_and_never_overwrites(study_folder):
    add_or_check_language(study_folder, "no", [1])
    assert read_languages()["no"].en == "Norwegian"
    path = study_folder / "content/languages/no.yaml"
    begun = path.read_text(encoding="utf-8").replace("page: [TODO]", "page: [side, no] # mine")
    path.write_bytes(b"\xef\xbb\xbf" + begun.replace("\n", "\r\n").encode())
    check_content()
    assert load_content("tasks/phrases.yaml")["page"][-2:] == ["side", "no"]
    assert "no" not in load_content("prompt.yaml")
    assert "prompt.yaml > instructions: not translated" in refusal(require_complete, "no", [1])
    add_or_check_language(study_folder, "no", [])
    form = path.read_text(encoding="utf-8")
    assert form.startswith(begun) and "# zh: 请查找" in form and "# en: Look up" in form
    written = {keys for keys, _ in leaves(yaml.load(form, yaml.BaseLoader))}
    assert written == {entry.keys for entry in entries("no")}


def test_a_file_without_a_row_and_a_row_without_a_file_are_refused(german):
    write_text(german.root / "content/languages.yaml", "ja: {}\nqaa: {en: Ours}\n")
    assert "line 2: CLDR does not know 'qaa'. Give zh, comma" in refusal(check_content)
    write_text(german.root / "content/languages.yaml", "ja: {}\n")
    assert "has no row for 'de'" in refusal(check_content)
    assert "`lumesage language ja`" in refusal(require_complete, "ja", [1])


@pytest.mark.parametrize(
    ("code", "comma", "day_first", "direction"),
    [
        ("de", "decimal", True, "ltr"),
        ("ja", "thousands_or_list", False, "ltr"),
        ("he", "thousands", True, "rtl"),
        ("fa", "either", False, "rtl"),
        ("pt-BR", "decimal", True, "ltr"),
    ],
)
def test_a_rows_conventions_come_from_cldr(code, comma, day_first, direction):
    row = cldr_row(code)
    assert (row["comma"], row["day_first"], row["direction"]) == (comma, day_first, direction)


def test_the_conventions_in_a_released_copy_of_the_phrases_still_count(study_folder):
    with ZipFile(RELEASED) as archive:
        text = archive.read("tasks/phrases.yaml").decode()
    text = text.replace("es: decimal", "es: either").replace("day_first: [hi,", "day_first: [en,")
    write_text(study_folder / "content/tasks/phrases.yaml", text)
    rows = read_languages()
    assert (rows["es"].comma, rows["fr"].comma, rows["ar"].direction) == (
        "either",
        "decimal",
        "rtl",
    )
    assert [rows[code].day_first for code in ("en", "hi", "fr")] == [True, False, True]


def copy_of(language, study):
    """Saves a built-in language's texts as those of `de`, with no word of its own."""
    sections, files = {}, {}
    for entry in entries("de"):
        name, *keys = entry.keys
        files[name] = files.get(name) or dict(leaves(load_content(name)))
        paths = ((*keys[:at], language, *keys[at:]) for at in range(len(keys) + 1))
        own = next((files[name][path] for path in paths if path in files[name]), None)
        if entry.english is None and own is None:
            own = files[name][tuple(keys)] if name.startswith("baseline") else []
        inner = sections
        for key in entry.keys[:-1]:
            inner = inner.setdefault(key, {})
        inner[entry.keys[-1]] = own
    del sections["studies.yaml"]
    write_text(study.root / GERMAN, yaml.safe_dump(sections, allow_unicode=True, width=9999))


@pytest.mark.parametrize("language", ["ar", "fr"])
def test_a_built_in_translation_passes_the_checks_for_all_tasks(german, language):
    copy_of(language, german)
    check_content()
    assert missing_entries("de", range(1, 9)) == []


@pytest.mark.long
def test_a_wording_that_misleads_the_baseline_is_refused(german):
    copy_of("fr", german)
    sections = yaml.safe_load((german.root / GERMAN).read_bytes())
    sections["prompt.yaml"]["instructions"] = "Bitte: " + sections["prompt.yaml"]["instructions"]
    sections["baseline_change.yaml"]["down"] = ["gesunken"]
    write_text(german.root / GERMAN, yaml.safe_dump(sections, allow_unicode=True))
    trial = """
from lumesage.pipeline.trial_patient import UserError, try_baseline
try:
    try_baseline("de", 3)
except UserError as error:
    print(error)
"""
    assert "the baseline misreads task 3 in 'de'" in german.run(sys.executable, "-c", trial)
