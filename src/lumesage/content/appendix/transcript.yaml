# The appendix's sentences for a cohort whose facts were read from its pages. Model-written.
version: 1
transcript:
  source: The authors’ own reports, with no independent workbook. They describe their source in the checklist.
  track_B: Track B shows structured facts that LumeSage read from the pages.
  references: The facts were read from the pages, and track C is not independent of them. A reference comes only from a PDF’s own text, from two OCR readings that agree, or from a verifier.
  readings: The two readings use different engines on separately drawn images, but may share their weights, and share the code that rebuilds rows. A fault common to both makes a wrong reference. The items favour what OCR reads well, on every track.
  unasked: "Facts that were unconfirmed, disputed or found on no page were never asked about, which may leave out the hardest: {facts:,} of {of:,}."
