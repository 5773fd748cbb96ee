# The copy of the PP-OCRv6 small weights in the rapidocr package, for the offline demo and tests.
defaults:
  - official
  - _self_

weights: bundled
