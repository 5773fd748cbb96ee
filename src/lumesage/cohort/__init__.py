"""A cohort from its workbook and report folder: visits, standardised facts and splits."""
