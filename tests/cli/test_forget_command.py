"""`lumesage forget`, on a study whose results and stores are written by hand."""

import hashlib
import json
import shutil
import sqlite3
import subprocess
from contextlib import closing
from pathlib import Path

import pytest
import yaml
from stored_bytes import places_of

from lumesage.cli.init import create_study
from lumesage.cohort.report_files import read_documents
from lumesage.cohort.withdrawn import Withdrawn
from lumesage.cohort.workbook.reader import read_cohort
from lumesage.core import paths
from lumesage.core.errors import UserError
from lumesage.core.files import digest, write_csv, write_text
from lumesage.core.locks import locked
from lumesage.core.pseudonyms import pseudonym
from lumesage.core.records.calls import Call, Outcome
from lumesage.core.records.cohort_tables import save_cohort
from lumesage.core.records.items import Prompt
from lumesage.core.records.labels import Person, Topic, write_labels
from lumesage.core.records.pages import PageText
from lumesage.core.records.scores import OpenCriterion
from lumesage.core.settings.compose import configure
from lumesage.core.settings.study import load_current_study
from lumesage.core.settings.systems import Role
from lumesage.core.store import Store
from lumesage.core.tables import write_table
from lumesage.core.xlsx import write_workbook as write_sheets
from lumesage.pipeline.forget import removal
from lumesage.pipeline.forget.owners import record_owners
from lumesage.pipeline.forget.removal import removals_due, remove_again
from lumesage.pipeline.roster import roster
from lumesage.pipeline.written_files import record_written
from lumesage.protocol.locks import hidden_side, may_use_hidden, write_lock
from lumesage.protocol.studies.languages import ERROR_COLUMNS, read_annotations
from lumesage.review.database import ReviewDatabase
from lumesage.systems.call_store import CallStore
from lumesage.systems.imported import Imported

pytestmark = pytest.mark.slow

KEY = "k" * 32
PEOPLE = {
    "HZ0001": ("欧阳锦", "41.731"),
    "HZ0002": ("司马岚", "52.846"),
    "HZ0003": ("端木青", "63.957"),
}
ALIAS = {each: pseudonym(KEY.encode(), each) for each in PEOPLE}
GRADER = Person("Dr Grader", ("grader",))


def traces(patient):
    return [patient, ALIAS[patient], *PEOPLE[patient]]


def write_workbook(patients):
    rows = (f"{p},{PEOPLE[p][0]},TJ{p[2:]}77,2024-05-06,ALT,{PEOPLE[p][1]}\n" for p in patients)
    write_text(Path("data/labs.csv"), "patient_id,姓名,visit_id,date,test,result\n" + "".join(rows))


def messages(patient):
    return [{"role": "user", "parts": [{"text": f"Answer in JSON.\nALT {PEOPLE[patient][1]}"}]}]


def call(patient, model="m", said=None):
    system = {"base_url": "http://127.0.0.1:9/v1", "model": model}
    request = {"system": system, "messages": said or messages(patient), "repeat": 0}
    outcome = json.dumps(Outcome("ok", f"It is {PEOPLE[patient][1]}.", raw="{}")._asdict())
    return Call("s", "B", model, ALIAS[patient], 0, digest(request), json.dumps(request), outcome)


def store_as_0_1_0(made):
    value = {"request": json.loads(made.request), "outcome": json.loads(made.outcome)}
    path = paths.STATE / f"store/calls/{made.key[:2]}/{made.key}.json"
    write_text(path, json.dumps({"format": 1, "value": value}))


def is_stored(made):
    return CallStore(paths.STATE).get(made.key) is not None


def write_results(patients=tuple(PEOPLE), model="m"):
    write_text(paths.PSEUDONYM_KEY, KEY)
    write_workbook(patients)
    save_cohort(paths.INTAKE, read_cohort(Path("data/labs.csv"), load_current_study().reading))
    write_table(paths.calls("s"), Call, [call(each, model) for each in patients])
    graded = ("s", "B", 6, "i"), ("zh", 0), (9, "c", "v", False, False, None, None)
    rows = [
        OpenCriterion(*graded[0], ALIAS[p], *graded[1], digest(p), *graded[2]) for p in patients
    ]
    write_table(paths.OPEN_CRITERIA, OpenCriterion, rows)
    for each in patients:
        text = PageText(each, "1.pdf", 1, digest("page", each), 9, 9, [*PEOPLE[each]], [], [], [])
        write_table(paths.page_texts(ALIAS[each]), PageText, [text])
        write_text(paths.PAGES / ALIAS[each] / "1.jpg", PEOPLE[each][0])
    write_text(paths.REPORT, " ".join(PEOPLE[each][1] for each in patients))
    write_text(paths.METRICS, json.dumps({"patients": len(patients), "model": model}))


def git(*arguments):
    author = "-c", "user.name=Test", "-c", "user.email=test@localhost"
    subprocess.run(["git", *author, *arguments], check=True, capture_output=True)


def cached(content, suffix=""):
    md5 = hashlib.md5(content).hexdigest() + suffix
    path = Path(".dvc/cache/files/md5", md5[:2], md5[2:])
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(content)
    return md5, path


def pin(commit=True):
    """As `dvc commit` does, in a fraction of its time. Returns the files in the cache."""
    outs, objects = [], {}
    for out in sorted(set(paths.RESULTS.iterdir()) - {paths.RESULTS / "README.md"}):
        files = [path for path in (out, *out.rglob("*")) if path.is_file()]
        found = {path: cached(path.read_bytes()) for path in files}
        listing = [{"md5": m, "relpath": str(p.relative_to(out))} for p, (m, _) in found.items()]
        md5, _ = cached(json.dumps(listing).encode(), ".dir") if out.is_dir() else found[out]
        outs.append({"path": str(out), "md5": md5})
        objects |= {path: stored for path, (_, stored) in found.items()}
    write_text(Path("dvc.lock"), yaml.safe_dump({"stages": {"pipeline": {"outs": outs}}}))
    if commit:
        git("add", "--all")
        git("commit", "--message", "Work")
    return objects


def grade(patient):
    topic = Topic("grade", digest(patient), "v")
    return GRADER.label(topic, "grader", "met", f"The reply quotes {PEOPLE[patient][1]}")


@pytest.fixture(scope="module")
def empty_study(tmp_path_factory):
    create_study(root := tmp_path_factory.mktemp("forget") / "study", demo=False)
    configure(root, ["cohort.workbook=data/labs.csv"])
    return root


@pytest.fixture
def root(empty_study, tmp_path, lumesage, monkeypatch):
    shutil.copytree(empty_study, root := tmp_path / "study")
    monkeypatch.chdir(root)
    monkeypatch.setenv("DVC_SITE_CACHE_DIR", str(tmp_path / "site"))
    for each in PEOPLE:
        write_text(Path(f"data/reports/{each}/1.jpg"), f"A report of {each}")
    write_results()
    ReviewDatabase(root).add(map(grade, PEOPLE))
    return root


@pytest.fixture
def forget(lumesage):
    def run(patient):
        done = lumesage("forget", patient, "--yes")
        assert not done.failed, done.err
        return done.out

    return run


def kept_notes():
    return sorted(label.note[-6:] for label in ReviewDatabase(Path()).labels())


def test_no_byte_of_them_stays_and_nothing_of_the_others_or_the_user_is_lost(root, forget):
    pin()
    write_results(model="replaced before it was committed")
    pin(commit=False)
    shutil.copytree(paths.RESULTS, ".dvc/tmp/exps/standalone/tmpabc/results")
    write_results(model="last")
    last = pin()
    write_text(paths.LOGS / "rows.log", "HZ0002/1.jpg was not read")
    write_text(paths.RESULTS / "report/mine.txt", "My own notes")
    write_text(Path("data/visit-dates.csv"), "file,answer\nHZ0002/1.jpg,skip\nHZ0003/1.jpg,skip\n")
    md5, own = cached(b"The user's own data")
    write_text(Path("mine.dvc"), yaml.safe_dump({"outs": [{"path": "mine", "md5": md5}]}))
    with closing(sqlite3.connect(paths.REVIEW_DATABASE)) as app:
        app.execute("PRAGMA journal_mode = WAL")
        app.execute("SELECT * FROM labels").fetchall()
        ReviewDatabase(root).add([grade("HZ0002")])
        workbook = Path("data/labs.csv").read_bytes()
        told = forget("HZ0002")
        assert places_of(traces("HZ0002"), root) == {}
    assert "data/labs.csv" in told and "data/reports/HZ0002/1.jpg" in told
    assert Path("data/labs.csv").read_bytes() == workbook
    assert Path("data/reports/HZ0002/1.jpg").exists()
    assert Path("data/visit-dates.csv").read_text("utf-8-sig") == "file,answer\nHZ0003/1.jpg,skip\n"
    assert kept_notes() == ["41.731", "63.957"]
    models = "m", "replaced before it was committed", "last"
    assert all(is_stored(call(each, m)) for each in ("HZ0001", "HZ0003") for m in models)
    assert digest("page", "HZ0001") in Store(paths.STATE / "store/ocr")
    assert own.exists() and last[paths.METRICS].exists()
    assert paths.PSEUDONYM_KEY.read_text() == KEY
    assert list(places_of(["My own notes"], root))
    with (
        pytest.raises(sqlite3.IntegrityError),
        closing(sqlite3.connect(paths.REVIEW_DATABASE)) as c,
    ):
        c.execute("DELETE FROM labels")


def test_results_that_they_were_never_in_stay_in_the_cache(root, forget):
    write_results(["HZ0001"])
    for path in (paths.page_texts(ALIAS[each]) for each in ("HZ0002", "HZ0003")):
        path.unlink()
        shutil.rmtree(paths.PAGES / path.stem)
    before_they_joined = pin()
    write_results()
    pin()
    forget(ALIAS["HZ0002"].lower())
    assert all(path.exists() for path in before_they_joined.values())
    assert places_of(traces("HZ0002"), root) == {}


def test_a_call_that_names_no_owner_is_told_by_its_prompt_and_stays_only_if_anothers(root, forget):
    earlier = {each: call(each, "an earlier model") for each in PEOPLE}
    text = json.dumps({"evidence": messages("HZ0001")[0]["parts"][0]["text"] + "\nGrade it."})
    judged = call("HZ0001", "judge", [{"role": "user", "parts": [{"text": text}]}])
    untold = call("HZ0002", "x", [{"role": "user", "parts": [{"text": "A replaced report: 7.5"}]}])
    for made in (*earlier.values(), judged, untold, *map(call, PEOPLE)):
        store_as_0_1_0(made)
    assert "may be theirs" in forget("HZ0002")
    assert [is_stored(made) for made in (*earlier.values(), judged)] == [True, False, True, True]
    assert places_of(traces("HZ0002"), root) == {}


def test_a_call_that_no_result_has_is_told_by_its_owner(root, forget):
    stopped = [
        call(p, "x", [{"role": "user", "parts": [{"text": f"{n}.5"}]}])
        for n, p in enumerate(PEOPLE)
    ]
    for made in stopped:
        CallStore(paths.STATE).keep(made, made.decoded())
    assert "may be theirs" not in forget("HZ0002")
    assert list(map(is_stored, stopped)) == [True, False, True]
    assert places_of([stopped[1].key], root) == {}


def test_a_second_person_can_be_forgotten_before_the_next_run(root, forget):
    for each in PEOPLE:
        store_as_0_1_0(call(each))
    forget("HZ0002")
    forget(ALIAS["HZ0003"])
    assert places_of([*traces("HZ0002"), *traces("HZ0003")], root) == {}
    assert kept_notes() == ["41.731"] and is_stored(call("HZ0001"))


def test_a_label_is_still_found_after_its_answer_has_left_the_results(root, forget):
    record_owners(load_current_study())
    paths.OPEN_CRITERIA.unlink()
    ReviewDatabase(root).add([GRADER.label(Topic("grade", "lost", "v"), "grader", "met", "unsure")])
    assert "whose patient cannot be told: 1" in forget("HZ0002")
    assert kept_notes() == ["41.731", "63.957", "unsure"]


@pytest.mark.parametrize("files_removed", [0, 3, 9, 14])
def test_a_removal_that_is_broken_off_can_be_run_again(root, lumesage, forget, files_removed):
    for each in PEOPLE:
        store_as_0_1_0(call(each))
    pin()
    left = iter(range(files_removed))

    def unlink(paths):
        for path in paths:
            if next(left, None) is None:
                raise KeyboardInterrupt
            path.unlink()

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(removal, "_unlink", unlink)
        assert lumesage("forget", "HZ0002", "--yes").failed
    write_workbook(["HZ0001", "HZ0003"])
    forget(ALIAS["HZ0002"])
    assert places_of(traces("HZ0002"), root) == {}
    assert is_stored(call("HZ0001")) and len(list(paths.WITHDRAWALS.iterdir())) == 1


def test_removing_an_experiments_folder_takes_no_lock_away_from_the_command(
    root, lumesage, monkeypatch
):
    """A process whose lease disappears exits, which would break the removal off half done."""
    folder, leases, remove = Path(".dvc/tmp/exps/tmpabc"), [], shutil.rmtree
    with locked(folder / paths.RUN_LOCK):
        assert "run is under way" in lumesage("forget", "HZ0002", "--yes").err

    def note_leases_and_remove(path, **options):
        leases.extend(Path(path).rglob("*.lease"))
        remove(path, **options)

    monkeypatch.setattr(shutil, "rmtree", note_leases_and_remove)
    assert not lumesage("forget", "HZ0002", "--yes").failed
    assert not folder.exists() and leases == []


def test_nothing_is_removed_unasked_or_of_a_stranger_or_during_a_run(root, lumesage, monkeypatch):
    before = places_of(traces("HZ0002"), root)
    unasked = lumesage("forget", "HZ0002")
    assert unasked.failed and "--yes" in unasked.err and "Reviewers' labels" in unasked.out
    assert "is no patient's id" in lumesage("forget", "HZ0009", "--yes").err
    with locked(paths.RUN_LOCK):
        assert "run is under way" in lumesage("forget", "HZ0002", "--yes").err
    monkeypatch.setattr("sys.stdin.isatty", lambda: True)
    monkeypatch.setattr("builtins.input", lambda _: "")
    assert lumesage("forget", "HZ0002").failed
    assert places_of(traces("HZ0002"), root) == before and not paths.WITHDRAWALS.exists()
    monkeypatch.setattr("builtins.input", lambda _: "y")
    assert not lumesage("forget", "HZ0002").failed and not places_of(traces("HZ0002"), root)


def test_older_results_that_are_pulled_are_cleared_of_them_again(root, forget, tmp_path):
    write_labels(paths.ANSWER_LABELS, ReviewDatabase(root).labels())
    shutil.copytree(paths.RESULTS, tmp_path / "remote")
    forget("HZ0002")
    study = load_current_study()
    assert removals_due(study) == []
    shutil.rmtree(paths.PROTOCOL)
    shutil.copytree(tmp_path / "remote", paths.RESULTS, dirs_exist_ok=True)
    pin()
    ReviewDatabase(root).restore_pinned()
    assert ReviewDatabase(root).add([grade("HZ0002")]) == 0
    assert kept_notes() == ["41.731", "63.957"]
    (withdrawal,) = removals_due(study)
    assert remove_again(study, withdrawal)
    assert places_of(traces("HZ0002"), root) == {} and removals_due(study) == []


def test_a_clone_that_has_only_later_results_loses_none_of_them(root, forget):
    forget("HZ0002")
    write_results(["HZ0001", "HZ0003"])
    pinned = pin()
    write_workbook(PEOPLE)
    shutil.rmtree(paths.STATE)
    (withdrawal,) = removals_due(study := load_current_study())
    assert not remove_again(study, withdrawal)
    assert all(path.exists() and stored.exists() for path, stored in pinned.items())


def test_no_one_is_drawn_in_their_place(root, forget):
    study = configure(root, ["cohort.max_patients=2"])
    leaver, other = roster(study.cohort, study.split, [])
    forget(leaver)
    assert list(roster(study.cohort, study.split, [])) == [other]
    write_workbook(PEOPLE.keys() - {leaver})
    assert list(roster(study.cohort, study.split, [])) == [other]


def test_they_stay_out_however_the_workbook_and_the_reports_change(root, forget):
    forget("HZ0002")
    study = load_current_study()
    Path("data/reports/HZ0002").rename("data/reports/moved")
    write_text(Path("data/reports/HZ0002/new.jpg"), "A later report")
    write_text(
        Path("data/book/visits.csv"), "patient_id,visit_id,date\nHZ0001,TJ000177,2024-05-06\n"
    )
    rows = "HZ0001,TJ000177,ALT,1\nhz2,TJ9,ALT,2\n"
    write_text(Path("data/book/more.csv"), "visit_id,test,result\nTJ000277,AST,3\n")
    write_text(Path("data/book/labs.csv"), f"patient_id,visit_id,test,result\n{rows}")
    withdrawn = Withdrawn(study.cohort)
    cohort = withdrawn.without(read_cohort(Path("data/book"), study.reading, withdrawn))
    assert [row.raw_value for row in cohort.labs] == ["1"]
    documents = read_documents(Path("data/reports"), cohort.visits)
    kept = withdrawn.documents_without(documents, Path("data/reports"))
    assert [each.document_id for each in kept] == ["HZ0001/1.jpg", "HZ0003/1.jpg"]
    assert withdrawn.count([]) == {"patients": 1, "visits": 1}


def test_a_patient_whose_id_differs_only_by_zeros_stays(root, lumesage, forget):
    rows = "007,男,2024-05-06,ALT,1\n7,女,2024-05-06,ALT,2\n"
    write_text(Path("data/labs.csv"), f"patient_id,性别,date,test,result\n{rows}")
    assert "may be 007 or 7" in lumesage("forget", "07", "--yes").err
    forget("007")
    study = load_current_study()
    assert list(roster(study.cohort, study.split, [])) == ["7"]


@pytest.mark.parametrize("is_override", [False, True])
def test_their_id_leaves_the_settings_and_the_hidden_split_is_not_taken_for_new(
    root, forget, is_override
):
    file, fixed = Path("config/split/prototype.yaml"), "{hidden_test: [HZ0002, HZ0003]}"
    if not is_override:
        write_text(file, file.read_text("utf-8").replace("fixed: {}", f"fixed: {fixed}"))
    old = configure(root, [f"+split.fixed={fixed}"] * is_override)
    write_lock(root, {"cohort": "own", "made_by.hidden_side": hidden_side(old.split)}, "")
    pin()
    assert "Git's history" in forget("HZ0002")
    assert places_of(traces("HZ0002"), root) == {} and "places patients by hand" in file.read_text()
    for study in (load_current_study(), configure(root, [])):
        assert study.split.fixed == {"hidden_test": ["HZ0003"]}
    assert not may_use_hidden(root, "own", study.split)
    assert may_use_hidden(root, "own", study.split.model_copy(update={"salt": "new"}))
    assert list(roster(old.cohort, old.split, [])) == ["HZ0001"]


def test_what_is_out_of_reach_is_named_and_a_products_replies_still_load(root, forget):
    from calling import connect

    from lumesage.pipeline.jobs.asking import ask_all
    from lumesage.systems.imported import exchange_id

    prompts = [Prompt(p, ALIAS[p], "B", json.dumps(messages(p))) for p in PEOPLE]
    write_table(paths.PROMPTS, Prompt, prompts)
    lines = [json.dumps({"id": exchange_id(messages(p), 0), "text": "?"}) + "\n" for p in PEOPLE]
    for path in ("exports/vendor/prompts.jsonl", "data/replies.jsonl"):
        write_text(Path(path), "".join(lines))
    Path("calls to make.txt").write_bytes("司马岚".encode("gb18030"))
    write_text(Path(".dvc/config.local"), "['remote \"archive\"']\n    url = ../../archive\n")
    told = forget("HZ0002").partition("Out of reach")[2]
    assert all(name in told for name in ("exports/", "'archive'", "calls to make.txt"))
    product = Imported(kind="imported", model="m", replies="data/replies.jsonl", host="a.example")
    write_table(paths.PROMPTS, Prompt, prompts[::2])
    assert len(list(ask_all("vendor", product, None, Role(), connect(root)))) == 2
    write_table(paths.PROMPTS, Prompt, prompts[:1])
    with pytest.raises(UserError, match="no prompt's: 1"):
        list(ask_all("vendor", product, None, Role(), connect(root)))


def test_forms_lose_their_rows_and_keep_what_was_filled_in_for_others(root, forget):
    items = {each: f"t1-en-{digest('item', each)[:16]}" for each in PEOPLE}
    write_table(paths.PROMPTS, Prompt, [Prompt(items[p], ALIAS[p], "B", "[]") for p in PEOPLE])
    errors = [["s", "B", items[p], "cultural", "ALT?", f"It is\n{PEOPLE[p][1]}"] for p in PEOPLE]
    offered = paths.FORMS / "language-errors-0a1b2c.xlsx"
    for path in (offered, paths.LANGUAGE_ERRORS):
        write_sheets(path, {"errors": (ERROR_COLUMNS, [])})
        record_written([path])
        write_sheets(path, {"errors": (ERROR_COLUMNS, errors)})
    write_csv(named := Path("causes.csv"), [ERROR_COLUMNS, *errors])
    configure(root, ["study=languages", "languages=[zh,en]", f"study.annotations={named}"])
    forget("HZ0002")
    for folder in (root, paths.FORMS):
        assert places_of([*traces("HZ0002"), items["HZ0002"]], folder) == {}
    kept = {("s", "B", items[each]): "cultural" for each in ("HZ0001", "HZ0003")}
    for path in (offered, named, paths.SET_ASIDE / "study/language-errors.xlsx"):
        assert read_annotations(path) == kept


def test_the_users_copies_of_what_is_theirs_are_named_and_stay(root, forget):
    Path("mine").mkdir()
    for each in ("HZ0002", "HZ0003"):
        shutil.copy(f"data/reports/{each}/1.jpg", f"mine/scan-{each[-1]}.jpg")
        shutil.copy(paths.page_texts(ALIAS[each]), f"mine/text-{each[-1]}.parquet")
        write_sheets(
            Path(f"mine/packet-{each[-1]}.xlsx"), {"s": (["key"], [[f"k-{digest(each)}"]])}
        )
    told = forget("HZ0002")
    assert "theirs: mine/packet-2.xlsx, mine/scan-2.jpg, mine/text-2.parquet." in told
    assert "cannot be searched for them: mine/scan-3.jpg." in told
    assert len(list(Path("mine").iterdir())) == 6


def test_a_result_that_the_user_edited_is_set_aside_and_named(root, forget):
    for path in (paths.REPORT, paths.UNRESOLVED, paths.ORPHANS):
        write_text(path, "HZ0002")
        record_written([path])
    write_text(paths.UNRESOLVED, "concept: glucose")
    write_text(paths.ORPHANS, "HZ0002: ask the clinic")
    write_text(paths.LOGS / "mine.txt", "What I ran")
    assert "theirs: results/facts/orphans.txt." in forget("HZ0002")
    assert list(places_of(traces("HZ0002"), root)) == ["set-aside/facts/orphans.txt"]
    assert Path("set-aside/facts/unresolved.yaml").read_text() == "concept: glucose"
    assert (paths.LOGS / "mine.txt").exists() and not paths.UNRESOLVED.exists()
