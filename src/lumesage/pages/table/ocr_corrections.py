"""Undoes OCR's confusion of characters that look alike. No number is changed."""

import re

_DASH = (r"(?<![一-鿿])一(?![一-鿿])", "-")
_SPACED_POINT = (r"(?<=\d) ?\. ?(?=\d)", ".")
# The number of the laboratory that did the test, raised after its name.
_FOOTNOTE = re.compile(r"(?<=[A-Za-z)])(?: ?⁰[¹²³⁴-⁹]| 0[1-9])$")
_RULES = {
    "name": [
        (_FOOTNOTE.pattern, ""),
        (r"(?<![A-Za-z])[yYvV](?=[-一—]?(?:谷氨|GT|GGT|球蛋白))", "γ"),
        (r"(?<=[A-Za-z0-9α-ω])一(?=[A-Za-z0-9]|[一-鿿]{2})", "-"),
        (r"(?<=(?<![A-Za-z])C)0(?=2(?!\d))|(?<=HC)0(?=3)|(?<=(?<![A-Za-z])E)0(?=S?[%#])", "O"),
        (r"(?<=蛋)[自臼]|[自臼](?=细胞|蛋白)", "白"),
        (r"^[“”\"](?=[^“”\"]+$)", "*"),
        (r"(?<=HbA)[lI](?=c)|(?<=[ 白]A)[lI](?=c)|(?<=[Aa]poA)l", "1"),
        (r"(氯(?:离子)? ?[(（\[【]C)[I1|](?![A-Za-z\d])", r"\1l"),
        (r"(?<=MON)0|(?<=BAS)0", "O"),
        (r"(?<=载脂蛋白)8(?!\d)|(?<=维生素)8(?=\d)", "B"),
        (r"I+ⅢI*|ⅢI+", "III"),
        # The thin brackets round a method.
        (r"(?<=[一-鿿])[↓↑|丨「]([一-鿿]{1,6}(?:法|发光))[↓↑|丨」\]]?$", r"[\1]"),
    ],
    "value": [
        _DASH,
        _SPACED_POINT,
        (r"(?<![一-鿿])十(?![一-鿿])", "+"),
        (r"木(?=[木*]*$)", "*"),
        (r"^[木本米水李来*]{3,}$", "****"),
    ],
    "range": [
        _DASH,
        (r"(?<=[<>]) ?0R ?(?==)", " OR "),
        ("[–−]", "-"),
        (r"(?<=\d)\.{3}(?=\d)", "--"),
        _SPACED_POINT,
    ],
    "unit": [
        (r"^([mμµuk]?)[l1|]U(?=/)", r"\1IU"),
        (r"(?<=m)[o0O][1I|]|(?<=m)[0O]l", "ol"),
        (r"(?<=/[mdμµuf])[1I|]$|(?<=[glU]/)[1I|]$|(?<=^f)[1I|]$", "l"),
        (r"^m[1I|](?=/)", "ml"),
        (r"^P(?=g(?:/|$))", "p"),
        # The foot of a capital L is read as a point.
        (r"(?<=[/mdμµuf])l[.,]$", "L"),
        (r"(?<=/[Ll])[.,]$|(?<=/[mdμµu][Ll])[.,]$|(?<=^f[Ll])[.,]$", ""),
        (r"^([×xX*]?10)[-~～+°'\"”](?=(?:[369]|12)/)", r"\1^"),
        (r"^P8$", "pg"),
        (r"^([×xX*]?10)9(?=/[Ll]$)", r"\1⁹"),
        (r"^([×xX*]?10)[1¹][2²](?=/[Ll]$)", r"\1¹²"),
    ],
    "flag": [(r"^[个†]$", "↑")],
}
_PATTERNS = {
    role: [(re.compile(pattern), spelling) for pattern, spelling in rules]
    for role, rules in _RULES.items()
}


def with_dash(reference: str) -> str:
    """The range with a dash between its bounds, where they stood in two columns with none."""
    # Fonts draw these look-alike dashes with one glyph, so a PDF may give the wrong character.
    reference = reference.replace("〜", "～").replace("\u2012", "\u2013")
    bounds = re.fullmatch(r"(-?\d+(?:\.\d+)?) (\d+(?:\.\d+)?)", reference)
    return (
        "-".join(bounds.groups()) if bounds and float(bounds[1]) < float(bounds[2]) else reference
    )


def without_footnote(name: str) -> str:
    return _FOOTNOTE.sub("", name)


def correct_lookalikes(role: str, text: str) -> str:
    """The text of a cell with this role, with OCR's usual confusions undone."""
    for pattern, spelling in _PATTERNS.get(role, ()):
        text = pattern.sub(spelling, text)
    return text
