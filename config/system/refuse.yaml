# A control. Declines every question.
refuse:
  kind: control
  behaviour: refuse
