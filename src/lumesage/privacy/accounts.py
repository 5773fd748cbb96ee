"""Numbers and accounts that prose announces without a label, as in 家里座机是62785001."""

import re
from collections.abc import Iterator

from lumesage.privacy.cues import cues
from lumesage.privacy.date_spellings import date_at
from lumesage.privacy.shapes import MEASURE
from lumesage.privacy.spans import Kind, Span
from lumesage.privacy.vocabulary import HAN

_LINK = r"(?:号码?)?(?:后[四六4]位)?[已改留变更换填写的为是成作叫名:( ]{0,4}"
_QUOTED = re.compile(r"(?:昵称|名)?[是为叫: ]{0,2}[“\"「]([^”\"」\[]{1,20})[”\"」]")
_END = r"(?![\d年月日岁次]|[.:]\d)"
# Spelt as no test or result is, so a few words may stand between it and its cue.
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


def announced_numbers(text: str) -> Iterator[Span]:
    words = cues()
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
    yield from (Span(*handle.span(), "email") for handle in _BARE_HANDLE.finditer(text))
    for code in _CODE.finditer(text):
        is_kept = cues().kept_numbers.ending(text, len(text[: code.start()].rstrip(": 为")))
        # In PLT215000-300000 and CA125-1000, the letters name a test.
        if not is_kept and not MEASURE.match(text, code.end()) and not _TEST.match(code[0]):
            yield Span(*code.span(), "record_number")
