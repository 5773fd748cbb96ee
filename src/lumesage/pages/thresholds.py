"""The page reader's hand-set weights and thresholds.

Lengths are in units of the page's median text height. A "fit" scores how well a text suits a kind
of column: about 3 is sure, and 0 says nothing. Costs are subtracted from fits, and so share their
scale. A "score" of OCR is its confidence, from 0 to 1.
"""

from typing import NamedTuple

# Parts of a page

# Lines nearer than this, middle to middle, may be one cell that wraps.
WRAPPED_LINE = 1.5
# Boxes nearer than this in level stand on one line.
LEVEL_WITH = 0.45
# The widest gap in a letter-spaced phrase, and the widest step in one written downward.
WIDEST_LETTER_SPACE, STACKED_LINE = 3.0, 1.8
# A gap wider than this separates two cells, and is not a space inside one.
CELL_GAP = 0.9
# If this share of a table's rows have rules between them, two with no rule between are one row.
MOSTLY_RULED = 0.6
# The tolerance when two edges are compared.
SLACK = 0.3
# A title that is written downward is narrower than this.
WIDEST_STACK = 1.2
# The fewest Chinese characters beside an exam's name that are its finding and not a lab result.
SHORTEST_FINDING = 4
# Print this much taller than the usual marks a title.
TITLE_HEIGHT = 1.25
# The most characters of a title, and of an item's name in a department's table.
LONGEST_TITLE, LONGEST_ITEM = 24, 14
# Text on a picture with this many Chinese characters is prose on a dark background, not a caption.
LONGEST_CAPTION = 8
# Text with this many wave-like letters, and more of them than of others, is a misread ECG tracing.
FEWEST_WAVES = 6
# A ruled column of signatures starts past this share of the page's width.
SIGNATURE_COLUMN = 0.8
# Its names stand within this distance of its left rule.
SIGNATURE_INSET = 3.0
# This share of its cells must be recognised as names or their labels.
MOSTLY_SIGNED = 0.6
# Two boxes are in type of one size if their heights differ by less than this share.
SAME_TYPE_SIZE = 0.15
# How many lines at the top and at the bottom of a page may be a running header or footer.
MARGIN_LINES = 3
# As shares of the page's height: where running headers end, and running footers start.
HEAD_BAND, FOOT_BAND = 0.08, 0.92
# A column of its own starts at least this far to the right of the one before.
NARROWEST_COLUMN = 8.0
# A vertical gap of more than this ends a conclusion or a transposed table, or sets off a footer.
CLOSING_GAP = 4.0
# A line that ends this near the right of its column, and is this long, had to wrap.
FULL_LINE_SLACK, SHORTEST_FULL_LINE = 2.0, 6.0
# Without rules, a row starts after the widest gap between lines. Wider gaps count as this wide.
WIDEST_ROW_GAP = 3.0
# The bonus, as a width of gap, for starting the row on the line of its label.
LABEL_LINE_BONUS = 0.15
# How far a label may stand from the middle of its cell and still be centred in it.
OFF_CENTRE = 0.6
# OCR's score under which a result that stands outside a table is doubted.
SURE_PAIR = 0.8

# Finding a workbook's rows on the pages. A likeness is from 0 to 100.

# The least likeness of two texts of the same exam, and of two names of the same test or exam.
LIKE_TEXT, LIKE_NAME = 80, 60
# A text of this many letters identifies an exam even without its name.
DISTINCTIVE_TEXT = 12
# The most lines from one piece of an exam's text to the next, where the reader cut it wrongly.
NEXT_PIECE = 4
# Up to this many non-clinical characters among the pieces are taken for a name or a stamp.
LONGEST_STRAY = 5
# A piece of an exam's text may have one misread letter in this many.
LETTERS_PER_MISREADING = 6
# At or above this OCR score, a line must match exactly. Below it, one character may be misread.
FLAWLESS_LINE = 0.98
# Below this OCR score, a run of up to this many characters may be misread.
SURE_LINE, LONGEST_MISREADING = 0.8, 4
# The share of its characters that a line has in common with a result, to be that result's row.
LIKE_ROW = 0.7

# Levels of fit: how well a text has to suit a kind of column

# A text that fits less than this is probably not of the kind.
POOR_FIT = 0.7
# Enough for a cell to count when its column is measured or compared.
FAIR_FIT = 1
# Enough to say that a row has the field.
GOOD_FIT = 1.5
# Enough to decide between two kinds.
CLEAR_FIT = 2
# A well-formed cell, which is not cut.
SURE_FIT = 2.5

# Fits that any kind can give

# A text that cannot be of the kind, is plainly of another, or probably is not.
IMPOSSIBLE = -3.0
OTHER_KIND = -1.0
UNLIKELY = -0.5
# A text that says nothing either way, and one that may be of the kind.
ANY_TEXT = 0.4
POSSIBLE = 1.0

# Fits as a name

# A name that is in the dictionary: written in words, and as a bare code.
KNOWN_NAME = 3.2
CODE_AS_NAME = 2.0
# A name that is not in the dictionary: written in words, and as a few letters.
UNKNOWN_NAME = 2.0
LETTERS_AS_NAME = 1.6
# Penalties for an unknown name that holds a row number, a result or a range.
NAME_WITH_NUMBER = 1.2
NAME_WITH_RESULT = 1.5
NAME_WITH_BOUNDS = 1.0
# Penalties for an unknown name with a colon, with an open bracket, or that ends like a method.
NAME_WITH_COLON = 2.0
NAME_UNCLOSED = 0.3
NAME_AS_METHOD = 1.2

# Fits as a result

# Results such as 5.2 or 阴性; such as 1:40 or 0-2; and such as 10-20 or 未查.
PLAIN_RESULT = 3.0
COMPOUND_RESULT = 2.6
RARE_RESULT = 2.0
# A dash where there was no earlier result.
DASH_AS_EARLIER = 2.5
# A small whole number, in a column of row numbers.
ROW_NUMBER = 2.2

# Fits as a range

# A range such as 3.5-9.5, and the bonus if both bounds have the same number of decimals.
PLAIN_RANGE = 3.1
EQUAL_DECIMALS = 0.2
# 阴性 or ranges by group; and 阳性, which is more often a result.
WORDED_RANGE = 2.8
POSITIVE_AS_RANGE = 2.0
# Bounds with a unit or a stray point.
RANGE_WITH_MORE = 2.2
# Other text with bounds in it, text without, and a result with its range in one box.
TEXT_WITH_BOUNDS = 1.3
TEXT_AS_RANGE = 0.6
ROW_AS_RANGE = 0.5

# Fits as a unit, a flag or a code

# A known unit; one letter, or an unknown unit's shape; and "(calc)".
KNOWN_UNIT = 3.0
UNIT_SHAPE = 1.8
CALCULATED_AS_UNIT = 2.5
# Flags such as ↑ or 偏高; such as H or Low; and such as * or !.
ARROW_AS_FLAG = 3.3
LETTER_AS_FLAG = 2.5
STAR_AS_FLAG = 1.7
# Flags such as 异常 or 危急, and such as Borderline or Critical.
VERDICT_AS_FLAG = 2.9
WARNING_AS_FLAG = 2.0
# Other text of up to two characters, and longer text.
SHORT_TEXT_AS_FLAG = 0.3
LONG_TEXT_AS_FLAG = -1.5
# A known code, an unknown code's shape, and digits alone.
KNOWN_CODE = 2.5
CODE_SHAPE = 1.8
DIGITS_AS_CODE = 0.8

# Cells and prose

# Text with more characters, Chinese characters or lower-case words than these is prose.
LONGEST_CELL = 120
MOST_CHINESE_CHARACTERS = 28
MOST_ENGLISH_WORDS = 7
# Prose starts at this many characters, or above this many words, if it is punctuated like a clause.
CLAUSE_CHARACTERS = 4
CLAUSE_WORDS = 3
# The most characters of a method in Chinese, and of a name with its code.
LONGEST_METHOD = 10
LONGEST_CODED_NAME = 80
# A table prints codes beside its names if one row in this many shows one.
ROWS_PER_CODE = 3
# A box that is taller, or wider for each character, is a stamp's or a watermark's.
TALLEST_CELL = 2.4
WIDEST_CHARACTER = 4
# Two boxes read one character if twice the distance between their readings is under this.
SAME_PLACE = 0.4
# Stray last characters count as paragraph marks if this many names and headings end in one.
FEWEST_MARKS = 3
# On a page with paragraph marks, a lone character with a lower OCR score is taken for one too.
SURE_CHARACTER = 0.7

# Cutting boxes into cells, and joining them

# The cost of a cut: beside an arrow, at a space, between kinds of character, and elsewhere.
CUT_AT_ARROW = 0.1
CUT_AT_SPACE = 0.3
CUT_AT_SCRIPT_CHANGE = 0.9
CUT_ELSEWHERE = 2.0
# A run of like characters is cut this near a column's edge, if that lies this far inside its box.
NEAR_BORDER = 1.2
INSIDE_A_BOX = 0.3
# The widest gap inside a cell, and the narrowest that is written as a space.
WIDEST_GAP = 2.5
SPACE_WIDTH = 0.1
# The cost of joining two boxes, and the cost per unit of gap between them.
JOIN = 0.3
JOIN_GAP = 0.8
# The cost per unit of gap in letter-spaced Chinese, and between a range's bounds.
JOIN_SPACED_GAP = 0.2
JOIN_RANGE_GAP = 0.1
# Without columns to go by: the cost of one more cell, and of a space in a cell that fits badly.
CELL_PRICE = 3.3
INNER_SPACE = 0.4

# Headers

# The most characters of a heading, and the most lines of a header.
LONGEST_HEADING = 20
MOST_HEADER_LINES = 3
# Two lines are one header up to this far apart, and headings one if they overlap by more than this.
HEADER_LINE_GAP = 1.5
HEADING_OVERLAP = 0.3
# The widest gap between the parts of one heading.
SAME_HEADING_GAP = 0.25
# The least share of a header's characters that are in known headings.
HEADING_SHARE = 0.5
# A header's least width, and its fewest kinds of heading if it lacks a name's or a result's.
NARROWEST_HEADER = 7
FEWEST_ROLES = 3

# Finding columns

# It takes this many rows to show where a column stands, or how a table is set.
FEWEST_ROWS = 3
# A cell within IN_COLUMN of a column stands in it. A result further off than IN_PLACE is doubted.
IN_COLUMN = 1
IN_PLACE = 1.5
# A column's spread is this quantile of its cells' offsets. An offset within SPREAD_LEEWAY spreads
# counts as zero.
SPREAD_QUANTILE = 0.7
SPREAD_LEEWAY = 1.5
# An edge whose spread is within this of the steadiest edge's also aligns the column.
AS_STEADY = 0.12
# The spread of a column with no cells, and the most for unheaded codes or remarks to be a column.
ASSUMED_SPREAD = 0.5
STEADY_SPREAD = 0.4
# A column that suits no kind this well gets the role "other".
LEAST_COLUMN_FIT = 1.2
# Numbers are row numbers if more than this share count up.
COUNTING_SHARE = 0.55
# A column in which less than this share of texts differ holds methods or the like.
DISTINCT_NAMES = 0.5
# A column is part of another that it overlaps by this much, if it has under this share of its
# cells.
COLUMN_OVERLAP = 0.5
STRAY_SHARE = 0.5
# Columns of one kind, on different lines, are one when nearer than this.
SAME_COLUMN_GAP = 1.5
# An unheaded column needs cells in this share of rows, and in this share if it is of no use.
THIN_COLUMN = 0.25
KEPT_COLUMN = 0.4
# A column of results has at least this share of the fullest one's cells.
FULL_COLUMN = 0.5
# After a break, rows start a new table if less than this share of their cells stand in the columns.
SAME_TABLE_SHARE = 0.55
# The step between the scales at which a table is matched with the page before.
SCALE_STEP = 1.03
# Cells within this of their column's edge line up. In a ragged table, at most this share do.
LINED_UP = 0.5
LINED_UP_SHARE = 0.6
# The least share of a ragged table's rows that have the usual number of cells.
USUAL_ROW_SHARE = 0.4

# Matching headings with columns

# Added to the fit of any heading to a column, and the extra for the result's heading.
HEADING_BASE = 0.5
RESULT_HEADING_BONUS = 0.3
# The fit of a heading that says nothing of its cells, and of 序号 over numbers that count
# up.
HEADING_OF_ANYTHING = 1.5
HEADING_OF_NUMBERS = 3.0
# The penalty for pairing a column of row numbers with another kind of heading that is not over it.
NUMBERS_UNDER_OTHER_HEADING = 1.5
# A pair's score is scaled by the share of rows that the column fills, to this power.
FULLNESS_POWER = 0.3
# The cost per unit of gap between heading and column, and between their best aligned edges.
HEADING_GAP = 0.15
HEADING_MISS = 0.12
# The share by which a heading favours one column of names over another.
HEADED_NAMES_BONUS = 0.3
# With no headings, the result comes before the range, unless the first column fits a range better.
# It must do so by the first margin if it looked like a range, and by the second if both columns
# looked like results.
RANGE_FIRST_MARGIN = 0.1
RESULT_SECOND_MARGIN = 0.25

# Assigning a line's text to the columns

# The furthest that a cell stands from its column: in a box of its own, and cut or joined.
REACH = 30
GLUED_REACH = 6
# A small cost for each unit of distance, with no cap, so that the nearer column wins a tie.
NEARER_COLUMN = 0.01
# The cost per unit of distance for a cell that was cut out of a box, and its cap.
GLUED_DISTANCE = 1.5
GLUED_DISTANCE_MOST = 5.0
# For other cells, the cap depends on whether the line is short, with up to this many words.
SHORT_LINE_WORDS = 3
SHORT_LINE_DISTANCE_MOST = 4.0
FULL_LINE_DISTANCE_MOST = 2.2
# The cost of text left in no column, and of each of its characters up to this many.
STRAY = 1.2
STRAY_CHARACTER = 0.25
STRAY_CHARACTERS_MOST = 12
# The cost of attaching a flag or unit to another cell, and what is added if it comes first.
ATTACHED = 0.6
LEADING = 0.1
# The cost per unit of gap between the flag or unit and that cell, and its cap.
ATTACHED_GAP = 0.15
ATTACHED_GAP_MOST = 1.0
# A letter or star flags the result after it if this near, and this much nearer than to the cell
# before. The last is its cost.
MARK_BEFORE_RESULT = 1.2
MARK_NEARER = 0.5
LEADING_MARK = 0.7
# The bonus for a row number that continues the sequence of the rows around it.
EXPECTED_NUMBER = 1.5
# No cell gains more than this by its fit, so assignments that are further behind are dropped.
MOST_GAIN = 3.7
# Text further than this outside the columns stands beside the table.
TABLE_MARGIN = 2.5

# Wrapped cells

# The pitch (the distance from row to row) to assume if it cannot be measured, and its maximum.
USUAL_PITCH = 1.6
WIDEST_PITCH = 2.5
# A line is inside a row within this share of the pitch, but no further than this.
NEAR_PITCH = 0.8
NEAR_MOST = 1.25
# A line within this share of the pitch is set tighter than rows are.
TIGHT_PITCH = 0.88
# A line can belong to a row within this multiple of the pitch, or within this length.
REACH_PITCH = 1.2
REACH_LEAST = 2.2
# A name had to wrap if it is within this of the widest, and wider than this.
FULL_SLACK = 1.2
NARROWEST_WRAPPED = 3.5
# A line goes to the row below at less than this share of its distance from the one above.
NEARER_BELOW = 0.85
# A line of a range is joined to a row below that has no range only if it is this near.
CENTRED_ON_ROW = 0.9
# A line that starts this much further left than the name below is a heading.
OUTDENT = 0.4
# Up to this many characters may be the mere end of a name, and up to this many capitals a code.
LONGEST_TAIL = 3
LONGEST_ABBREVIATION = 6
# The most lines that are looked through for the row of a centred range.
MOST_CELL_LINES = 6

# Ranges and methods under a row

# The furthest under its row that a method or a bare range stands, and a labelled range.
NEXT_LINE = 1.7
LABEL_BELOW = 3.0
# The furthest under its name that a result stands, where the range comes between them.
RESULT_BELOW = 4.5
# Cells nearer than this in level are one row, centred on a cell of two lines.
HALF_A_LINE = 1.0
# A word this near the height of a result is on its line, and not half a line under it.
LEVEL_WITH_RESULT = 0.25
# A method starts within this of its name.
SAME_INDENT = 1.2
# Small print is under this share of the name's height: in a PDF's own text, and by OCR.
SMALL_TYPE = 0.93
SMALL_AS_READ = 0.75
# Uncertain ranges under results count if one line of results in this many has one.
ROWS_PER_RANGE = 3

# Notes beside a table

# The fewest lower-case words or Chinese characters in a line of notes, and the fewest lines.
NOTE_WORDS = 3
NOTE_CHARACTERS = 10
FEWEST_NOTE_LINES = 3
# Lines of one note start within this of each other, and are less than this apart.
NOTE_MARGIN = 1.5
NOTE_GAP = 6.0
# How far its short lines may stand outside the long ones: sideways, and above or below.
NOTE_SLACK = 0.5
NOTE_OVERHANG = 2

# Accepting rows

# A row has fewer stray characters than the first, or the second if it is only a name and a result.
FEW_STRAYS = 4
FEWER_STRAYS = 3
# The name of such a row stands within this many times IN_PLACE of its column.
NAME_LEEWAY = 2
# A run of rows ends at a longer gap, or a step of more lines.
ROW_RUN_GAP = 6
ROW_RUN_LINES = 5

# Repairs and doubts. Scores are OCR's, from 0 to 1.

# A name with a lower OCR score may be corrected, if it has this many Chinese characters.
SURE_NAME = 0.95
SHORTEST_CORRECTED = 4
# A unit with a lower score is spelt like the same unit in other rows.
SURE_SPELLING = 0.9
# The score under which a name or a word that is not known is doubted.
SURE_UNKNOWN = 0.9
# The score under which a result, a range, or a unit that is unusual for the test is doubted.
SURE_NUMBER = 0.8
# The score under which a known name, its usual unit or a flag is doubted.
FAINT_READING = 0.5
# A result this many times beyond its range may have lost a point or a digit.
FAR_OUTSIDE = 5
# A missing unit is doubted if more than this share of the other rows have one.
ROWS_WITH_UNITS = 0.5
# A range is doubted if more than this share of the table's have another dash.
USUAL_DASH_SHARE = 0.8
# What a doubt multiplies a row's confidence by.
DOUBT_FACTOR = 0.5

# Limits on work. No real table comes near them.

# A page is refused with more boxes, a box of more characters, or more possible cells.
MOST_PAGE_WORDS = 3000
LONGEST_WORD = 600
MOST_CUTS = 50_000
# A page is also refused if a table's pieces times its columns are more than this.
MOST_PLACINGS = 40_000
# A line of more boxes is no row or header, and is not searched for what stands under a row.
MOST_LINE_WORDS = 100
MOST_STACKED_WORDS = 30
# The most pieces in a cell, columns in a table, and blocks of notes on one side of it.
MOST_PIECES = 24
MOST_COLUMNS = 40
MOST_NOTE_BLOCKS = 8


class Graphics(NamedTuple):
    """Thresholds for finding rules, fills and pictures. They are part of a stored reading's key."""

    # The least change of shade across a rule, as a share of the paper's brightness.
    faintest_rule: float = 0.03
    shortest_rule: float = 3.0
    # How much darker than paper a fill must be, and how much darker to count as dark.
    palest_fill: float = 0.055
    dark_fill: float = 0.3
    # The share of the rectangle around it that a fill or a picture covers.
    least_rectangular: float = 0.8
    # A fill up to this height may be a title bar. A dark one above it is a picture.
    tallest_bar: float = 3.5
    # Anything darker than paper that is taller than this is a shadow or a desk.
    tallest_picture: float = 30.0


GRAPHICS = Graphics()
