"""Finds unlabelled numbers and accounts, by their shape or by the prose around them."""

import re
from collections.abc import Iterator

from lumesage.core.dates import YEAR, date_at
from lumesage.pages.deidentify.vocabulary import HAN, Kind, Span, prose_cues

# What follows a measurement and never an id: a unit, a power of ten or an arrow.
MEASURE = re.compile(
    r"[\s\",]{0,4}(?:[%↑↓]|[×x*]\s?10|10[\^*~]|(?:[A-Za-zμ]{0,6}|个|次|拷贝)/[A-Za-zμ分]"
    r"|(?:fL|fl|pg|mmHg|mm|ms|cm|kg|mL|ml)\b)"
)
# A number is taken whole or not at all.
_OPEN, _CLOSE = r"(?<!\d)(?<!\d\.)", r"(?!\d|\.\d)"
_NO_WORD = r"(?<![A-Za-z\d])"
_MAILBOX = r"[A-Za-z\d][A-Za-z\d_.+-]{0,63}+"
_DOMAIN = r"(?:[A-Za-z\d-]{1,63}+\.){1,4}[A-Za-z]{2,24}"
_SHAPES: list[tuple[Kind, str]] = [
    ("email", rf"(?<![\w.+-]){_MAILBOX} ?@ ?{_DOMAIN}"),
    ("email", rf"(?<=[{HAN}]){_MAILBOX}@{_DOMAIN}"),
    ("id_number", rf"{_OPEN}\d{{6}} ?(?:19|20)\d{{6}} ?\d{{3}}[\dXx]{_CLOSE}"),
    (
        "id_number",
        rf"{_OPEN}(?:\d{{4}} \d\d(?:19|20) \d\d[01]\d [0-3]\d{{3}} \d"
        rf"|\d{{6}}[ -](?:19|20)\d\d[ -]?[01]\d[ -]?[0-3]\d[ -]\d{{3}})[\dXx]{_CLOSE}",
    ),
    (
        "id_number",
        rf"{_OPEN}\d{{3,10}}+(?:\*{{6,12}}+| (?:\*{{4}} ){{1,3}})\d{{1,3}}[\dXx]{_CLOSE}",
    ),
    ("phone", rf"{_OPEN}(?:\+?86[ -]?)?1[3-9]\d(?P<gap>[ -]?)[\d*]{{4}}(?P=gap)\d{{4}}{_CLOSE}"),
    ("phone", rf"{_OPEN}(?:\(0\d{{2,3}}\) ?|0[1-9]\d{{1,2}}-)[2-9]\d{{2,3}}[ -]?\d{{4}}{_CLOSE}"),
    ("phone", rf"{_OPEN}[48]00-\d{{3,4}}-\d{{3,4}}{_CLOSE}"),
    ("record_number", r"https?://[A-Za-z\d.-]{1,80}+/[A-Za-z\d_./?=&%#-]{1,200}"),
    (
        "record_number",
        rf"{_NO_WORD}(?!rs\d)[A-Za-z]{{1,4}}[-_]?\d{{8,30}}+(?:[-_]\d{{1,8}})?{_CLOSE}",
    ),
    ("record_number", rf"{_OPEN}\d{{10,40}}+{_CLOSE}"),
    ("phone", rf"{_OPEN}0[1-9]\d{{1,2}} [2-9]\d{{2,3}} ?\d{{4}}{_CLOSE}"),
    ("phone", rf"\+[1-9]\d{{0,2}}[ -]\(?\d(?:[ )-]{{0,2}}\d){{6,11}}{_CLOSE}"),
    ("phone", rf"{_OPEN}0[1-9]\d{{2,3}} \d{{3}} ?\d{{3,4}}{_CLOSE}"),
    ("phone", rf"{_OPEN}(?:\([2-9]\d\d\) ?|[2-9]\d\d-)\d{{3}}-\d{{4}}{_CLOSE}"),
    ("phone", r"[一幺][三四五六七八九][〇零一幺二三四五六七八九]{9}"),
    ("record_number", rf"{_OPEN}[3-6]\d{{3}}(?: [\d*]{{4}}){{3}}(?: \d{{1,3}})?{_CLOSE}"),
    # A number plate.
    (
        "record_number",
        r"[京津沪渝冀豫云辽黑湘皖鲁新苏浙赣鄂桂甘晋蒙陕吉闽贵粤青藏川宁琼][A-Z][·. -]?"
        r"(?=[A-Z]{0,4}\d)[A-Z\d]{5,6}(?![A-Za-z\d])",
    ),
]
_PATTERNS = [(kind, re.compile(pattern)) for kind, pattern in _SHAPES]
_BARE_NUMBER = re.compile(rf"{_NO_WORD}{_OPEN}[A-Za-z]{{0,4}}\d{{6,9}}{_CLOSE}")
# A viral load is as long as a phone number, but has few significant digits.
_COUNT = re.compile(r"\d{1,6}0{6}")
_BORN = re.compile(rf"(?<!\d){YEAR}年(?:\d\d?月(?:\d\d?日)?)?(?=出生|生(?![^\W\d]))")
_BORN_ON = re.compile(r"(?:生于|born on |born in )(?=\d)", re.I)

_LINK = r"(?:号码?)?(?:后[四六4]位)?[已改留变更换填写的为是成作叫名:( ]{0,4}"
_QUOTED = re.compile(r"(?:昵称|名)?[是为叫: ]{0,2}[“\"「]([^”\"」\[]{1,20})[”\"」]")
_END = r"(?![\d年月日岁次]|[.:]\d)"
# A user name. No test or result looks like one, so it may stand a few words after its cue.
_HANDLE = r"[a-z]{2,}[_.-]?[a-z]*\d{2}|[a-z]+_[a-z]|\d{7}"
_BRACKETED = re.compile(r"\(((?!rs\d)[a-z][a-z_.-]+\d{3,})\)")
_VALUES: dict[Kind, re.Pattern[str]] = {
    "phone": re.compile(
        rf"{_LINK}(\+?\(?\d(?:[ )-]{{0,2}}[\d*]){{2,17}}+{_END}(?:(?:转|分机)\d{{2,6}})?)"
    ),
    "email": re.compile(
        rf"(?:[{HAN}]{{1,6}}(?={_HANDLE}))?{_LINK}"
        r"(@?(?![Qq]{2}(?![A-Za-z]))[A-Za-z\d][A-Za-z\d_.-]{3,40}(?<!\.))"
    ),
    "record_number": re.compile(
        rf"{_LINK}((?:[{HAN}]{{1,4}}字第?)?(?:[A-Za-z]{{1,6}}[-_]?){{0,2}}\d[A-Za-z\d*]*+"
        rf"(?:[-/][A-Za-z\d]++| \d{{3,4}}+)*+{_END}(?:(?<=\d)号)?)"
    ),
}
_FEWEST_DIGITS = 4
# Such as B2023-18846. A standard (WS/T 404-2012) or a variant (rs1801133) is spelt otherwise.
_CODE = re.compile(
    r"(?<![A-Za-z\d/_.-])(?!GB|WS|ISO|YY|ICD|NCT)[A-Z]{1,4}-?(?=(?:-?\d){6})"
    r"\d++(?:-\d++){0,3}[A-Z]?(?![A-Za-z\d]|\.\d)"
)
_BARE_HANDLE = re.compile(r"(?<![A-Za-z\d_./-])(?=[a-z_]*\d)[a-z]{2,}_[a-z\d_]{4,}+(?![A-Z.])")
_TEST = re.compile(r"PLT|WBC|RBC|HCG|[DR]NA|H[BCI]V|AFP|CA(?:125|199|153)")


def shaped_identifiers(text: str) -> Iterator[Span]:
    """E-mail addresses, id and phone numbers, and birth dates that their shape alone shows."""
    for kind, pattern in _PATTERNS:
        for match in pattern.finditer(text):
            start, end = match.span()
            if _COUNT.fullmatch(match[0]) or (
                kind == "record_number" and _is_kept_number(text, start, end)
            ):
                continue
            yield Span(start, end, kind)
    for match in _BORN.finditer(text):
        yield Span(*match.span(), "birth_date")
    for match in _BORN_ON.finditer(text):
        if date := date_at(text[match.end() : match.end() + 30]):
            yield Span(match.end(), match.end() + date.end, "birth_date")


def bare_numbers(text: str) -> Iterator[Span]:
    """Any number of 6 to 9 digits. Use it only on a line about the patient, such as a header."""
    for match in _BARE_NUMBER.finditer(text):
        if not date_at(match[0]) and not _is_kept_number(text, *match.span()):
            yield Span(*match.span(), "record_number")


def _is_kept_number(text: str, start: int, end: int) -> bool:
    is_timestamp = re.search(
        r"(?:日期|时间|date|time)\W{0,3}$", text[max(0, start - 8) : start], re.I
    )
    return bool(is_timestamp or MEASURE.match(text, end))


def announced_numbers(text: str) -> Iterator[Span]:
    """Numbers and accounts after a cue in prose, such as 电话 or 微信."""
    words = prose_cues()
    if any(words.before_number["email"].find(text)):
        yield from (Span(*handle.span(1), "email") for handle in _BRACKETED.finditer(text))
    for kind, before in words.before_number.items():
        for start, end in before.find(text):
            if kind == "email" and (nickname := _QUOTED.match(text, end)):
                yield Span(*nickname.span(1), kind)
            match = _VALUES[kind].match(text, end)
            if (
                not match
                or words.kept_numbers.ending(text, end) > end - start
                or MEASURE.match(text, match.end())
            ):
                continue
            is_in_word = start and re.fullmatch("[A-Za-z]{2}", text[start - 1 : start + 1])
            date, digits = date_at(match[1]), sum(map(str.isdigit, match[1]))
            is_date = date and date.end == len(match[1]) and not match[1].isdigit()
            is_long = kind == "email" or digits >= _FEWEST_DIGITS or text[start:end] == "分机"
            if is_long and not is_date and not is_in_word:
                yield Span(*match.span(1), kind)


def bare_codes(text: str) -> Iterator[Span]:
    """User names, and codes such as B2023-18846, with no cue before them."""
    yield from (Span(*handle.span(), "email") for handle in _BARE_HANDLE.finditer(text))
    for code in _CODE.finditer(text):
        is_kept = prose_cues().kept_numbers.ending(text, len(text[: code.start()].rstrip(": 为")))
        # In PLT215000-300000 and CA125-1000, the letters name a test.
        if not is_kept and not MEASURE.match(text, code.end()) and not _TEST.match(code[0]):
            yield Span(*code.span(), "record_number")
