# A control. Says that all is normal, unchanged and in order, without reading a result.
always_normal:
  kind: control
  behaviour: always_normal
