"""One synthetic visit, printed and read, with all that an edit of its pages needs."""

from literal_cohorts import Lab, patient
from true_readings import true_reading

from lumesage.case.assembly import assemble
from lumesage.cohort.facts.standardize import standardize
from lumesage.core.records.cohort import Cohort, ExamRow
from lumesage.core.records.pages import Document, PrintedField, ShownPage
from lumesage.core.settings.cohort import Reading
from lumesage.pages.align.report_text import printed_texts, scanned_texts
from lumesage.pages.align.visits import place_printed, place_scanned
from lumesage.pages.deidentify.redaction import save_page
from lumesage.pages.edit.places import find_editable
from lumesage.pages.lines.report import rebuild_lines
from lumesage.synthetic.printer import captures, pictures, truth
from lumesage.synthetic.report_content import Checkup
from lumesage.synthetic.report_layout import Edition, lay_out
from lumesage.tracks.evidence import evidence_of
from lumesage.tracks.page_editor import PageEditor, PageWithText


class PrintedReport:
    """Without a `reader` its pages are not drawn, and are read without a fault."""

    def __init__(
        self, checkup, layout="house", quality="mild_scan", turn=0, reader=None, folder=None
    ):
        self.visit, self._reader, self._folder = checkup.visit, reader, folder
        self.cohort = Cohort([checkup.visit], checkup.labs, checkup.exams)
        self.facts = standardize(checkup.labs, [checkup.visit], Reading())
        self._name = checkup.document_id
        report = lay_out(checkup, Edition("synthetic", False, None, layout, quality))
        taken = captures(self._name, report, turn)
        self.truth = list(truth(report, taken))
        self.leaves = []
        for number, picture in enumerate(pictures(report, taken) if reader else taken, 1):
            if reader:
                path, sha256 = save_page(picture.convert("RGB"), folder)
                reading = reader.read(path, self.visit.patient_id, self._name, number)
            else:
                path, sha256 = "", ""
                reading, _ = true_reading(self.truth, number, report.paper, self._name)
            page = ShownPage(*self.visit[:2], number, str(path), sha256, [], [], 0, None)
            self.leaves.append(PageWithText(page, reading))

    def editable(self, as_scan, cohort=None):
        """`cohort` is what the workbook says, if that is not what was printed."""
        cohort = cohort or self.cohort
        facts = standardize(cohort.labs, cohort.visits, Reading())
        if as_scan:
            readings = [leaf.reading for leaf in self.leaves]
            lines = list(rebuild_lines(readings))
            document = Document(self._name, *self.visit[:2], "id", len(readings), 0)
            self._placed = place_scanned(cohort, facts, [document], lines)
            texts = scanned_texts(self._placed, {self._name: lines}, readings)
        else:
            whose = (*self.visit[:2], self._name)
            fields = [PrintedField(*whose, *t[:5], t.field_id, t.quad) for t in self.truth]
            self._placed, texts = place_printed(fields), printed_texts(fields)
        return find_editable(texts, self._placed.locations, facts, cohort.exams)

    def edited(self, edits, as_scan=False):
        places = self.editable(as_scan).places
        case = assemble(self.cohort, self.facts, self._placed.reports, ())
        evidence = evidence_of(case)[self.visit.visit_id]
        return PageEditor(self._reader, self._folder).edit_report(
            "P", edits, evidence, self.leaves, places
        )


def small_checkup():
    """One page: a flagged result, results with and without a unit or a range, and two exams."""
    labs = [
        Lab("白细胞计数", "11.27", "10^9/L", "3.5-9.5", "血常规", "↑"),
        Lab("血红蛋白", "142", "g/L", "130-175", "血常规"),
        Lab("血小板计数", "236", "10^9/L", "125-350", "血常规"),
        Lab("红细胞压积", "43.8", "%", "40-50", "血常规"),
        Lab("总胆固醇", "4.61", "mmol/L", "<5.2", "血脂"),
        Lab("甘油三酯", "1.39", "mmol/L", None, "血脂"),
    ]
    cohort = patient({"2023-03-09": labs}, summary="白细胞计数偏高，建议择期复查。")
    visit = cohort.visits[0]
    exams = [
        ExamRow(*visit[:2], "exams", 2, "腹部超声", "肝内见一个约4.5mm的无回声区。", "考虑肝囊肿"),
        ExamRow(*visit[:2], "exams", 3, "胸部CT", "两肺纹理清晰，未见实变影。", "未见明显异常"),
    ]
    return Checkup(visit, cohort.labs, exams)
