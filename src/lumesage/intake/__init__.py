"""Workbooks and report folders in; the audit."""
