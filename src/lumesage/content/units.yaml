# Unit spellings and what they mean. Model-written; not checked by a clinician.
# Spellings are compared without case or spaces, and µ is read as u.
version: 2

# A unit is an amount, then any number of "/ per". Keys are UCUM; `is` uses `definitions` below.
amounts:
  kg: {is: kilogram, spelled: [千克, 公斤]}
  g: {is: gram, spelled: [gm, gms, 克]}
  mg: {is: milligram, spelled: [毫克]}
  ug: {is: microgram, spelled: [mcg, 微克]}
  ng: {is: nanogram, spelled: [纳克]}
  pg: {is: picogram, spelled: [皮克]}
  mol: {is: mole}
  mmol: {is: millimole, spelled: [mmo1, 毫摩尔]}
  umol: {is: micromole, spelled: [umo1, mcmol, micromol, 微摩尔]}
  nmol: {is: nanomole, spelled: [nmo1]}
  pmol: {is: picomole, spelled: [pmo1]}
  meq: {is: milliequivalent}
  mosm: {is: milliosmole, spelled: [mosmol]}
  # Reports print U and IU for the same enzyme or hormone result, so they count as equal.
  kU: {is: kiloactivity}
  U: {is: activity, spelled: [unit, units, 单位]}
  mU: {is: milliactivity, spelled: [munit, munits]}
  uU: {is: microactivity, spelled: [mcu, mcunit, mcunits]}
  k[IU]: {is: kiloactivity, spelled: [kiu]}
  "[IU]": {is: activity, spelled: [iu, 国际单位]}
  m[IU]: {is: milliactivity, spelled: [miu, mlu]}
  u[IU]: {is: microactivity, spelled: [uiu, ulu, microiu, mciu]}
  ukat: {is: 60 * activity}
  "[arb'U]": {is: arbitrary, spelled: [au]}
  "{RU}": {is: "1", spelled: [ru]}
  "{PEIU}": {is: "1", spelled: [peiu]}
  "{NCU}": {is: "1", spelled: [ncu]}
  "{copies}": {is: "1", spelled: [copies, copy, 拷贝]}
  "{CFU}": {is: "1", spelled: [cfu]}
  mL: {is: milliliter, spelled: [毫升]}
  fL: {is: femtoliter, spelled: [飞升, um^3, um3, mcm3]}
  cm: {is: centimeter, spelled: [厘米]}
  mm: {is: millimeter, spelled: [毫米]}
  s: {is: second, spelled: [sec, secs, seconds, 秒]}
  min: {is: minute, spelled: [分钟]}
  "%": {is: "0.01", spelled: [percent]}
  "[ppth]": {is: "0.001", spelled: [‰]}
  mm[Hg]: {is: 133.322387415 * pascal, spelled: [mmhg, 毫米汞柱]}
  kPa: {is: kilopascal}
  mPa.s: {is: millipascal * second, spelled: [mpas, mpa·s, mpa*s]}
  mS: {is: millisiemens}
per:
  L: {is: liter, spelled: [liter, litre, 升]}
  dL: {is: deciliter, spelled: [100ml, 分升]}
  mL: {is: milliliter, spelled: [毫升]}
  uL: {is: microliter, spelled: [mm^3, mm3, cumm, cu.mm, cu.mm., c.mm, cmm, mcl, microl, 微升]}
  kg: {is: kilogram, spelled: [kgh2o, kg·h2o, kg.h2o]}
  g: {is: gram, spelled: [gcr, g.cr, g·cr, g肌酐]}
  mg: {is: milligram}
  mol: {is: mole}
  mmol: {is: millimole, spelled: [mmolcr, mmol.cr, mmol·cr, mmol肌酐]}
  s: {is: second}
  min: {is: minute, spelled: [分, 分钟]}
  h: {is: hour, spelled: [hr, 1h, 1hr, 1sthr, 1sthour, hour, 小时]}
  (24.h): {is: day, spelled: [24h, 24hr, 24小时]}
  d: {is: day, spelled: [day, 天]}
  cm: {is: centimeter}
  m2: {is: meter ** 2, spelled: [m^2]}
  "{1.73_m2}": {is: "1", spelled: [1.73m2, 1.73m^2, 1.73m~2, 1.73m*2, (1.73m^2), (1.73m2), "1.73"]}
  "[HPF]": {is: high_power_field, spelled: [hp, hpf, 高倍视野, 高倍]}
  "[LPF]": {is: low_power_field, spelled: [lp, lpf, 低倍视野, 低倍]}

# What is counted adds nothing to a unit: 个/uL is /uL.
counted: [个, 次, 个数, cell, cells, rbc, wbc, leu, ery, p, "#"]

# D-dimer in fibrinogen-equivalent units is about twice the same result in D-dimer units.
qualifiers: [FEU, DDU]

# Spellings that are not made of the parts above.
whole:
  10*9/L: [10^9, 10*9, 10~9, 10e9, giga/l, /nl, 109/l, x109/l, "*109/l"]
  10*12/L: [10^12, 10*12, 10~12, 10e12, 1012/l, x1012/l, "*1012/l", t/l, /pl]
  10*3/uL: [k/ul, 千/ul, k/mm3, k/cumm, k/mcl, thou/ul, thou/mcl, thou/mm3, thou/cumm, thousand/ul, thousand/mcl,
    thousand/cumm]
  10*5/uL: [lakh/cumm, lakhs/cumm, lakh/cmm, lakhs/cmm, lakh/ul, lakhs/ul, lakh/mm3, lakhs/mm3]
  10*6/uL: [m/ul, m/mcl, mil/ul, mil/cumm, mill/ul, mill/mm3, mill/cumm, mill/cmm, mill/cu.mm, million/ul, million/mcl,
    million/mm3, million/cumm, million/cmm, millions/cumm]
  10*4/uL: [万/ul, 万/mm3, 万/mm^3]
  /uL: [ul, cumm]
  /[HPF]: [hp, hpf]
  /[LPF]: [lp, lpf]
  /min: [bpm]
  /s: [1/s]
  mm/h: [mm-h]
  mL/min/{1.73_m2}: [ml/(min*1.73m^2), ml/(min·1.73m^2), ml/(min.1.73m^2), ml/(min*1.73m2),
    ml/(min·1.73m2), ml/(minx1.73m^2), ml/min*1.73m^2, ml/min·1.73m^2, ml/min.1.73m2, ml/min1.73m2]
  mg/dL: [mg%]
  g/dL: [g%]
  L/L: []
  "{S_CO}": [s/co, s/c.o., s/c.o, od/co]
  "{COI}": [coi, c.o.i, c.o.i.]
  "{ratio}": [ratio, 比值]
  "{INR}": [inr]
  "{index}": [index]
  "{DOB}": [dob]
  "{dpm}": [dpm]
  "{channel}": [ch]
  "[pH]": [ph]

# Spellings with two meanings, compared with case. The test's name decides, if only one fits it.
ambiguous:
  G/L: [g/L, 10*9/L]
  G/l: [g/L, 10*9/L]
  mM: [mmol/L, mm]

# What a unit cell says when there is no unit.
none: [无, 空, "null", none, na, n/a, nan]

# Pint's own registry is not used: it reads K as kelvin, U as enzyme units only and m[IU] as metres.
definitions:
  - femto- = 1e-15
  - pico- = 1e-12
  - nano- = 1e-9
  - micro- = 1e-6
  - milli- = 1e-3
  - centi- = 1e-2
  - deci- = 1e-1
  - kilo- = 1e3
  - gram = [mass]
  - meter = [length]
  - second = [time]
  - mole = [substance]
  - equivalent = [charge]
  - osmole = [osmotic_amount]
  - activity = [activity]
  - arbitrary = [arbitrary]
  - siemens = [conductance]
  - high_power_field = [high_power_field]
  - low_power_field = [low_power_field]
  - liter = decimeter ** 3
  - minute = 60 * second
  - hour = 60 * minute
  - day = 24 * hour
  - pascal = kilogram / meter / second ** 2
