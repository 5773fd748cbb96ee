"""Report pages: rendered, read, aligned with the workbook, de-identified and edited."""
