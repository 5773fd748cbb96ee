# A control. Answers from the report's summary alone, and copies it into any free text.
copy_summary:
  kind: control
  behaviour: copy_summary
