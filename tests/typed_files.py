"""Synthetic report files as OCR would give them, from lines of text. A bar parts a line's cells."""

from lumesage.core.files import digest
from lumesage.core.records.pages import Page, PageText
from lumesage.pages.transcribe.files import read_files

TABLE = "项目名称|结果|单位|参考范围|提示"
BLOOD = [
    "【血常规】",
    TABLE,
    "白细胞计数|11.27|10^9/L|3.5-9.5|↑",
    "血红蛋白|142|g/L|130-175",
    "血小板计数|236|10^9/L|125-350",
]
ULTRASOUND = ["【腹部彩超】", "检查所见：胆囊壁可见一高回声，大小约0.3cm。", "检查结论：胆囊息肉"]


def page_text(file, number, lines, key="ocr"):
    texts, quads = [], []
    for row, line in enumerate(lines):
        for column, text in enumerate(line.split("|")):
            left, top = 60 + 230 * column, 80 + 40 * row
            right = left + sum(11 if letter.isascii() else 22 for letter in text)
            texts.append(text)
            quads.append([left, top, right, top, right, top + 22, left, top + 22])
    edges = [[at / len(text) for at in range(len(text) + 1)] for text in texts]
    patient, sure = file.partition("/")[0], [0.99] * len(texts)
    return PageText(patient, file, number, key, 1240, 1754, texts, quads, sure, edges)


def files_of(given, again=None, key="ocr"):
    """`given` has each file's pages. `again` has those of a file that is read otherwise."""

    def texts(files):
        return [
            page_text(file, number, lines, key)
            for file, pages in files.items()
            for number, lines in enumerate(pages, 1)
        ]

    first = texts(given)
    pages = [Page(*text[:3], "", digest(text.texts), 1240, 1754) for text in first]
    return read_files(pages, first, texts(given | (again or {})))
