"""Finds identifiers for the leakage check, independently of the de-identification code.

It shares no rule, word list or model with that code. A name is a surname and what follows it, in
a place where people are named, that a general dictionary does not know as a word. A hit stops the
run, so these rules need more evidence than those of de-identification.
"""

import re
import unicodedata
from collections.abc import Iterable, Iterator
from datetime import date
from functools import cache
from typing import NamedTuple

_HAN = "[一-鿿]"
_COMPOUND_SURNAMES = "欧阳|司马|上官|诸葛|司徒|东方|皇甫|慕容|夏侯|令狐|公孙|端木|尉迟|南宫"
_SURNAMES = (
    "王李张刘陈杨黄赵吴周徐孙马朱胡郭何林罗郑梁谢宋唐许韩冯邓曹彭肖田董袁潘蒋蔡杜叶程苏魏吕丁沈姚卢"
    "姜崔钟谭陆汪范金石廖贾夏韦傅付方白邹孟熊秦邱江尹薛闫阎段雷侯龙史陶黎贺顾毛郝龚邵万钱严覃武戴莫"
    "孔汤温康施文牛樊葛邢安齐易乔伍庞颜倪庄聂章鲁岳翟殷詹申耿关兰焦俞柳甘祝包宁尚符舒阮柯纪梅童凌毕"
    "季裴霍涂苗谷盛曲翁冉骆蓝路游辛靳管柴蒙鲍华喻祁蒲房滕屈饶解牟艾尤穆卓古吉缪简项芦麦褚娄窦戚岑景"
    "费卜冷晏席卫米柏宗瞿桂佟臧闵苟邬卞姬仇栾隋刁沙荣巫寇桑郎甄丛仲虞敖巩佘池麻苑迟邝封匡鞠惠荆冀郁胥"
)
# These are also common words in a sentence, so they count only after a label.
_DOUBTFUL_SURNAMES = "高于曾余任向常左单成时阳连全应边明查"
_SURNAME = f"(?:{_COMPOUND_SURNAMES}|[{_SURNAMES}])"
_ANY_SURNAME = f"(?:{_COMPOUND_SURNAMES}|[{_SURNAMES}{_DOUBTFUL_SURNAMES}])"
_TITLE = "医生|医师|大夫|[副]?主任|教授|护士|技师|先生|女士|小姐|同志"
_PERSON = (
    "患者|受检者|家属|配偶|丈夫|妻子|爱人|父亲|母亲|[儿侄孙]子|[侄孙]女|女儿|女婿|儿媳"
    "|同事|朋友|邻居|其[父母子女妻夫兄弟姐妹]|医生|医师|护士|技师|[主总]检|尊敬的"
)
_DOES = "陪|代[为述诉领签]|一同|同来|来电|自?[诉述]|护送|复[核阅]|会诊|接诊|签字|本人"
_LABEL = "姓 ?名|医 ?[生师]|技师|护士|大夫|签 ?[名字]|[者人员]|[审复] ?核|[主总初终]检|检验|录入"
_LABELLED = re.compile(
    rf"(?:{_LABEL}) *:(?P<gap> *)(?P<name>{_ANY_SURNAME}{_HAN}{{1,2}})(?!{_HAN}| *:)"
)
# The dictionary lacks the words for a doctor's or nurse's duty, as in 管床医生.
_NAME = f"(?!管[床段房组])(?P<name>{_SURNAME}{_HAN}{{1,2}}?)"
_IN_PROSE = (
    re.compile(rf"(?:{_PERSON}) ?{_NAME}(?=[,。;、( \d]|{_DOES}|{_TITLE}|$)"),
    re.compile(rf"(?:(?<!{_HAN})|[经由请与找的科交知]){_NAME} ?(?:{_TITLE}|{_DOES})"),
)
_LATIN_NAME = re.compile(
    r"(?:\b(?:Dr|Mrs?|Ms)\. ?|\b(?:Patient Name|Physician|Doctor|[A-Za-z]+ed [Bb]y) *: ?)"
    r"(?P<name>(?:[A-Z][a-z]+|[A-Z]{2,}),? [A-Z][A-Za-z]+)\b(?! *:)"
)
_SHAPES = {
    "a citizen id": r"(?<![\d.])[1-8]\d{5} ?(?:19|20)\d\d[01]\d[0-3]\d ?\d{3}[\dXx](?!\d)",
    "a phone number": r"(?<![\d.])(?:1[3-9]\d[ -]?\d{4}[ -]?\d{4}|0\d{2,3}-\d{7,8})(?![\d.])",
    "an e-mail address": r"(?<![A-Za-z\d._-])[A-Za-z\d._-]{2,64}@[A-Za-z\d-]{1,63}\.[a-z]{2,}",
    "a record number": r"(?:(?<![序型代符信批])号|号码|条码|QQ) *[: ] *([A-Za-z]{0,4}\d{6,})",
    "an address": rf"{_HAN}{{2}}(?:(?<!通)路|街|巷|弄|大道)\d+号|\d+(?:栋|幢|号楼|单元)\d+",
    "a village or street": rf"{_HAN}{{2}}[市县区]{_HAN}{{2,4}}(?:街道|[镇乡]{_HAN}{{1,4}}村)",
    "an employer": rf"{_HAN}{{4}}有限公司",
}
_SHAPE_PATTERNS = {kind: re.compile(shape) for kind, shape in _SHAPES.items()}
# A viral load can be as long as a phone number.
_ROUND_NUMBER = re.compile(r"\d+0{6}")
_DATE = re.compile(r"(?<!\d)((?:19|20)\d\d) ?[-/.年] ?([01]?\d) ?[-/.月] ?([0-3]?\d)")
# The least length of an identifier that is searched for. A shorter one could be a lab value.
_SHORTEST_NUMBER, _SHORTEST_CODE = 7, 5


class Found(NamedTuple):
    text: str
    kind: str


@cache
def _dictionary() -> dict[str, str]:
    """Words that start like a name, with their part of speech. `nr` is a person's name."""
    import jieba

    starts = re.compile(_ANY_SURNAME)
    with jieba.get_dict_file() as file:
        entries = (line.decode().split() for line in file)
        return {word: tag for word, _, tag in entries if starts.match(word)}


def _starts_with_a_word(text: str) -> bool:
    return any(text[:end] in _dictionary() for end in (2, 3, 4, 5))


def _plain(text: str) -> str:
    return unicodedata.normalize("NFKC", text)


def _names(text: str, clinical: str) -> Iterator[Found]:
    for match in _LABELLED.finditer(text):
        # After a gap, the match may be the next cell, with the signature's own cell empty.
        is_next_cell = match["gap"] and match["name"] in clinical
        if not is_next_cell and _dictionary().get(match["name"], "nr")[:2] == "nr":
            yield Found(match["name"], "a name after its label")
    for match in (match for pattern in _IN_PROSE for match in pattern.finditer(text)):
        if not _starts_with_a_word(text[match.start("name") :]):
            yield Found(match["name"], "a name in a sentence")
    yield from (Found(match["name"], "a name") for match in _LATIN_NAME.finditer(text))


def _shapes(text: str) -> Iterator[Found]:
    for kind, pattern in _SHAPE_PATTERNS.items():
        for match in pattern.finditer(text):
            if not _ROUND_NUMBER.fullmatch(match[0]):
                yield Found(match[match.lastindex or 0], kind)


def _spellings(identifier: str) -> str | None:
    """A pattern for the identifier, unless it is too short to be told from a result."""
    letters = "".join(identifier.split())
    spaced = " ?".join(map(re.escape, letters))
    if not letters.isascii():
        # 高峰 is a doctor, and 高峰流速 a measurement.
        apart = rf"(?<!{_HAN}){spaced}(?!{_HAN})|{spaced}(?= ?(?:{_TITLE}))"
        return spaced if len(letters) > 2 else apart if len(letters) == 2 else None
    if len(letters) < (_SHORTEST_NUMBER if letters.isdigit() else _SHORTEST_CODE):
        return None
    spelt = spaced if letters.isalpha() else re.escape(letters)
    return rf"(?<![a-z\d.]){spelt}(?![a-z\d]|\.\d)"


def dates_in(text: str) -> Iterator[date]:
    for match in _DATE.finditer(_plain(text)):
        try:
            yield date(*map(int, match.groups()))
        except ValueError:
            continue


class Detector:
    """Finds identifiers in one patient's prompts.

    `given` are the workbook's ids and names. `originals` are the patient's texts before
    de-identification: what is found in them is sought in the prompts without its label.
    `clinical` are the names of the patient's tests, panels and exams.
    """

    def __init__(
        self, given: Iterable[str] = (), originals: Iterable[str] = (), clinical: Iterable[str] = ()
    ) -> None:
        self._clinical = "\n".join(map(_plain, clinical))
        own = set(map(_plain, given))
        for text in map(_plain, originals):
            found = (*_names(text, self._clinical), *_shapes(text))
            own |= {each.text for each in found if each.text not in self._clinical}
        patterns = filter(None, map(_spellings, sorted(own, key=lambda text: (-len(text), text))))
        self._own = re.compile("|".join(patterns) or "(?!)", re.IGNORECASE)

    def is_own(self, text: str) -> bool:
        return bool(self._own.search(_plain(text)))

    def find(self, text: str, is_wording: bool = False) -> list[Found]:
        """The identifiers in a text.

        A prompt's own wording may speak of names, so with `is_wording` only the patient's own
        identifiers and unmistakable patterns count.
        """
        text = _plain(text)
        found = [Found(match[0], "one of this patient's") for match in self._own.finditer(text)]
        return [*found, *_shapes(text), *(() if is_wording else _names(text, self._clinical))]
