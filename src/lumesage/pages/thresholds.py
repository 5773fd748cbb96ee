"""The reader's hand-set figures. Lengths are in the page's usual height of a text box."""

# Rules, fills and pictures

# The least change of shade across a rule, as a share of the paper's brightness.
FAINTEST_RULE = 0.03
SHORTEST_RULE = 3.0
# How much darker than paper a fill is at the least, and from where it is dark rather than a tint.
PALEST_FILL, DARK_FILL = 0.055, 0.3
# The share of the rectangle around it that a fill or a picture covers.
LEAST_RECTANGULAR = 0.8
# A fill up to this height may be a title bar. A dark one above it is a picture.
TALLEST_BAR = 3.5
# Anything darker than paper that is taller than this is a shadow or a desk.
TALLEST_PICTURE = 30.0

# Parts of a page

# Lines nearer than this, middle to middle, may be one cell that wraps.
WRAPPED_LINE = 1.5
# Boxes nearer than this in level stand on one line.
LEVEL_WITH = 0.45
# The characters of a letter-spaced phrase are nearer than this, and those of an upright one.
WIDEST_LETTER_SPACE, STACKED_LINE = 3.0, 1.8
# A gap that parts two cells, and is not a space inside one.
CELL_GAP = 0.9
# The share of a table's rows that are ruled apart, from which two with no rule between are one.
MOSTLY_RULED = 0.6
# Edges that are this near may be the same, and no one character is wider than the second.
SLACK, WIDEST_CHARACTER = 0.3, 1.2
# The fewest Chinese characters beside an exam's name that are its finding and not a lab result.
SHORTEST_FINDING = 4
# Print this much taller than the usual marks a title.
TITLE_HEIGHT = 1.25
# The most characters of a title, and of an item's name in a department's table.
LONGEST_TITLE, LONGEST_ITEM = 24, 14
# Text in a picture with this many Chinese characters is prose on a dark ground.
LONGEST_CAPTION = 8
# The lines at the head and at the foot of a page that may be running ones.
MARGIN_LINES = 3
# A column of its own starts at least this far to the right of the one before.
NARROWEST_COLUMN = 8.0
# After this much blank paper, a conclusion is over.
CLOSING_GAP = 4.0
# A line that ends this near the right of its column, and is this long, had to wrap.
FULL_LINE_SLACK, SHORTEST_FULL_LINE = 2.0, 6.0
# Without rules, a cell starts after the widest gap. A gap counts up to this width, and has to be
# this much wider than another to prevail over a label that stands on its cell's first line.
WIDEST_ROW_GAP, WIDER_GAP = 3.0, 0.15
# How far a label may stand from the middle of its cell and still be centred in it.
OFF_CENTRE = 0.6
# OCR's score under which a result that stands outside a table is doubted.
SURE_PAIR = 0.8

# Finding a workbook's rows on the pages. A likeness is from 0 to 100.

# The likeness from which two texts are one exam's, and two names may be one test's or exam's.
LIKE_TEXT, LIKE_NAME = 80, 60
# A text of this many letters tells an exam without its name.
TELLING_TEXT = 12
# OCR's score for a line from which no character of it is taken for a slip, and under which a run
# of up to so many characters is.
FLAWLESS_LINE, SURE_LINE, LONGEST_SLIP = 0.98, 0.8, 4
# The share of its characters that a line has in common with a result, to be that result's row.
LIKE_ROW = 0.7
