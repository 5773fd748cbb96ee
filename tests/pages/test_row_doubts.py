"""A lab row is doubted for a fault in any of its fields. All rows are invented."""

import pytest
from pages.simulated_boxes import page, typed

from lumesage.pages.lines.report import rebuild_lines


def among_sound_rows(line):
    text = f"""
        项目              结果      单位       参考范围
        血钠              141       mmol/L     137-147
        血氯              102       mmol/L     99-110
        血钙              2.3       mmol/L     2.1-2.6
        尿素              5.1       mmol/L     2.9-8.2
        肌酐              70        umol/L     44-133
        {line}
        """
    return [row for row in rebuild_lines([page(typed(text))]) if row.name]


@pytest.mark.slow
@pytest.mark.parametrize(
    ("line", "doubt"),
    [
        ("碱性磷酒酸酶      93        U/L        45-125", "the name is hard to read"),
        ("比值AST/          0.88", "the name is cut short"),
        ("血钾              4.1       mmoI/I4    3.5-5.3", "the unit is not understood"),
        ("血钾              4.1       mm/L       3.5-5.3", "not one that the test has"),
        ("血钾              4.1                  3.5-5.3", "the unit may have been missed"),
        ("血钾              4.1       mmol/L     35-5.3", "the range is not well formed"),
        ("血钾              4.1       mmol/L     3.5-53", "lost a point"),
        ("血钾              4.1       mmol/L     3.5--5.3", "the range is hard to read"),
        ("维生素D           24        ng/mL      不足:<30 充足:", "the range is cut short"),
        ("血钾              6.1↑     mmol/L", "the range may have been missed"),
    ],
)
def test_a_row_is_doubted_for_any_of_its_fields(line, doubt):
    *sound, row = among_sound_rows(line)
    assert [other.doubt for other in sound] == [None] * 5
    assert doubt in row.doubt
