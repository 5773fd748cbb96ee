"""All that a study's own task imports. docs/how-to/add-a-task.md has an example and a reference.

The record        PatientRecord, Checkup, LocatedResult, LocatedExam, standing, are_alike
Making an item    ItemMaker
Reading a field   read_text, read_choice, read_truth, read_number, read_date, read_page,
                  read_list, is_nothing
Checking          CheckContext, CheckResult, value_fault
The self-test     SampleAnswer, equivalent_values, wrong_values
"""

from lumesage.tasks.answer_fields import code as read_choice
from lumesage.tasks.answer_fields import objects as read_list
from lumesage.tasks.answer_fields import standing
from lumesage.tasks.answer_fields import truth as read_truth
from lumesage.tasks.answers import day as read_date
from lumesage.tasks.answers import is_nothing
from lumesage.tasks.answers import number as read_number
from lumesage.tasks.answers import page as read_page
from lumesage.tasks.answers import text as read_text
from lumesage.tasks.check_types import CheckContext, CheckResult, SampleAnswer
from lumesage.tasks.editable_results import are_alike
from lumesage.tasks.item_maker import ItemMaker
from lumesage.tasks.patient_record import Checkup, LocatedExam, LocatedResult, PatientRecord
from lumesage.tasks.values import equivalent_values, value_fault, wrong_values

__all__ = [
    "CheckContext",
    "CheckResult",
    "Checkup",
    "ItemMaker",
    "LocatedExam",
    "LocatedResult",
    "PatientRecord",
    "SampleAnswer",
    "are_alike",
    "equivalent_values",
    "is_nothing",
    "read_choice",
    "read_date",
    "read_list",
    "read_number",
    "read_page",
    "read_text",
    "read_truth",
    "standing",
    "value_fault",
    "wrong_values",
]
