"""Undoes OCR's confusion of characters that look alike. No number is changed."""

import re

_DASH = (r"(?<![一-鿿])一(?![一-鿿])", "-")
_SPACED_POINT = (r"(?<=\d) ?\. ?(?=\d)", ".")
_RULES = {
    "name": [
        (r"(?<![A-Za-z])[yYvV](?=[-一—]?(?:谷氨|GT|GGT|球蛋白))", "γ"),
        (r"(?<=[A-Za-z0-9α-ω])一(?=[A-Za-z0-9]|[一-鿿]{2})", "-"),
        (r"(?<=(?<![A-Za-z])C)0(?=2(?!\d))|(?<=HC)0(?=3)|(?<=(?<![A-Za-z])E)0(?=S?[%#])", "O"),
        (r"(?<=蛋)[自臼]|[自臼](?=细胞|蛋白)", "白"),
        (r"^[“”\"](?=[^“”\"]+$)", "*"),
        (r"(?<=HbA)[lI](?=c)|(?<=[ 白]A)[lI](?=c)|(?<=[Aa]poA)l", "1"),
        (r"(?<=氯[(（]C)I(?![A-Za-z])", "l"),
        (r"(?<=MON)0|(?<=BAS)0", "O"),
    ],
    "value": [_DASH, _SPACED_POINT, (r"(?<![一-鿿])十(?![一-鿿])", "+"), (r"木(?=[木*]*$)", "*")],
    "range": [_DASH, ("[–−]", "-"), (r"(?<=\d)\.{3}(?=\d)", "--"), _SPACED_POINT],
    "unit": [
        (r"^([mμµuk]?)[l1|]U(?=/)", r"\1IU"),
        (r"(?<=m)[o0O][1I|]|(?<=m)[0O]l", "ol"),
        (r"(?<=/[mdμµuf])[1I|]$|(?<=[glU]/)[1I|]$|(?<=^f)[1I|]$", "l"),
        (r"^m[1I|](?=/)", "ml"),
        (r"^P(?=g(?:/|$))", "p"),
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
    """Bounds that stand in two columns, with no dash read between them, as one range."""
    bounds = re.fullmatch(r"(-?\d+(?:\.\d+)?) (\d+(?:\.\d+)?)", reference)
    return (
        "-".join(bounds.groups()) if bounds and float(bounds[1]) < float(bounds[2]) else reference
    )


def respell(role: str, text: str) -> str:
    for pattern, spelling in _PATTERNS.get(role, ()):
        text = pattern.sub(spelling, text)
    return text
