"""Kinds of table that laboratories print, each with the rows that a person reads. All invented."""

from pathlib import Path

import pytest
from pages.simulated_boxes import page, typed

from lumesage.pages.lines.report import rebuild_lines
from lumesage.pages.rendering import page_sources

pytestmark = pytest.mark.slow

# Rows are name|value|unit|range|flag.
FILES = {
    "notes-beside-table": """Glucose|131|mg/dL|65-99|H  Creatinine|0.91|mg/dL|0.60-1.35|
        Sodium|139|mmol/L|135-146|  Potassium|3.1|mmol/L|3.5-5.3|L  Calcium|9.4|mg/dL|8.6-10.3|
        Albumin|4.4|g/dL|3.6-5.1|""",
    "ragged-columns": """Total Protein|68|g/L|64 - 83|Normal  LDH|171|U/L|135 - 225|Normal
        Magnesium|0.84|mmol/L|0.66 - 1.07|Normal  Creatine Kinase, Total|96|U/L|39 - 308|Normal
        Amylase|61|U/L|28 - 100|Normal  ALT|22|U/L|10 - 50|Normal
        Phosphate|1.12|mmol/L|0.81 - 1.45|Normal""",
    "unit-L-as-flag": """Hemoglobin|13.9|g/dL|11.7-15.5|  Erythrocytes|4.4|million/mcL|3.8-5.1|
        Hematocrit|41.2|%|35.0-45.0|""",
    "method-under-name": """MCV|90.1|fL|83-101|  MCH|29.4|pg|27-32|  MCHC|33.6|g/dL|32-35|
        RDW|12.9|%|11.6-14.0|""",
    "long-range": """总胆固醇|4.80|mmol/L|<5.2|
        低密度脂蛋白胆固醇|3.10|mmol/L|一般人群:<3.4中危人群:<3.0很高危人群:<1.8|
        甘油三酯|1.20|mmol/L|<1.7|  尿酸|300|umol/L|155-357|""",
    "last-name-wraps": """丙氨酸氨基转移酶|24|U/L|9-50|  天冬氨酸氨基转移酶|21|U/L|15-40|
        总蛋白|72|g/L|65-85|  比值AST/ALT|0.88|||""",
    "dates": "肌酐|58|umol/L|41-73|  尿酸|300|umol/L|155-357|",
}

TABLES = {
    "a labelled range under each result": (
        """
        检测项目          结果 / 参考范围          单位
        白细胞计数        5.3                      10^9/L
                          参考范围：3.5-9.5
        血红蛋白          108 ↓                   g/L
                          参考范围：115-150
        尿白细胞          阳性(1+) *
                          参考范围：阴性
        """,
        "白细胞计数|5.3|10^9/L|3.5-9.5|  血红蛋白|108|g/L|115-150|↓  尿白细胞|阳性(1+)||阴性|*",
    ),
    "a bare range under each result": (
        """
        项目              结果            单位
        白细胞计数        5.3             10^9/L
                          3.5-9.5
        总胆固醇          4.8             mmol/L
                          <5.2
        白球比            1.5
        尿蛋白            阴性
                          阴性
        """,
        """白细胞计数|5.3|10^9/L|3.5-9.5|  总胆固醇|4.8|mmol/L|<5.2|  白球比|1.5|||
        尿蛋白|阴性||阴性|""",
    ),
    "a phone's screen, with range and unit under the name": (
        """
        丙氨酸氨基转移酶                       62 ↑
        参考值：9-50    单位：U/L
        总胆红素                               12.1
        参考值：0-26    单位：umol/L
        尿酸                                   402
        参考值：208-428    单位：umol/L
        """,
        "丙氨酸氨基转移酶|62|U/L|9-50|↑  总胆红素|12.1|umol/L|0-26|  尿酸|402|umol/L|208-428|",
    ),
    "a patient portal": (
        """
        Sodium                               139 mmol/L
        Reference range: 135 - 145 mmol/L
        Potassium                            5.6 mmol/L     High
        Reference range: 3.5 - 5.1 mmol/L
        Creatinine                           0.9 mg/dL
        Reference range: 0.6 - 1.2 mg/dL
        """,
        """Sodium|139|mmol/L|135 - 145|  Potassium|5.6|mmol/L|3.5 - 5.1|High
        Creatinine|0.9|mg/dL|0.6 - 1.2|""",
    ),
    "ranges under results in two lanes": (
        """
        项目        结果         单位        项目        结果         单位
        血钾        4.1          mmol/L      尿素        5.1          mmol/L
                    (3.5-5.3)                            (2.9-8.2)
        血钠        141          mmol/L      肌酐        70           umol/L
                    (137-147)                            (44-133)
        """,
        """血钾|4.1|mmol/L|(3.5-5.3)|  血钠|141|mmol/L|(137-147)|  尿素|5.1|mmol/L|(2.9-8.2)|
        肌酐|70|umol/L|(44-133)|""",
    ),
    "results that are limits, and no ranges": (
        """
        项目            结果      单位
        总IgE           45.2      IU/mL
        户尘螨          <0.35     IU/mL
        猫毛皮屑        1.20      IU/mL
        狗毛皮屑        <0.35     IU/mL
        """,
        "总IgE|45.2|IU/mL||  户尘螨|<0.35|IU/mL||  猫毛皮屑|1.20|IU/mL||  狗毛皮屑|<0.35|IU/mL||",
    ),
    "paragraph marks": (
        """
        项目↵        结果↵      单位↵       参考值↵
        白细胞↵      11.2↑↵    10`9/L↵     4-10↵      ↵
        尿胆原¶       3.4¶        mcmol/L¶     0-17¶
        尿蛋白↩      阴性↩      ↩           阴性↩
        ↵
        """,
        "白细胞|11.2|10`9/L|4-10|↑  尿胆原|3.4|mcmol/L|0-17|  尿蛋白|阴性||阴性|",
    ),
    "paragraph marks as OCR reads them": (
        """
        项目e        结果←      单位e       参考值」
        白细胞e      6.2e        10^9/L←    4-10」
        血红蛋白」   140」       g/Le        130-175e
        尿隐血e      2+←                    阴性e
        """,
        "白细胞|6.2|10^9/L|4-10|  血红蛋白|140|g/L|130-175|  尿隐血|2+||阴性|",
    ),
    "stars for a result, and microscopy with no range": (
        """
        项目名称          结果      单位      参考范围
        血小板分布宽度    ****      fL        9-17
        大血小板比率      ****      %
        镜检:红细胞       未检出    /HP
        镜检：白细胞      0-2       /HP
        镜检:草酸钙结晶   少量      /LP
        镜检:其他         未检出
        """,
        """血小板分布宽度|****|fL|9-17|  大血小板比率|****|%||  镜检:红细胞|未检出|/HP||
        镜检：白细胞|0-2|/HP||  镜检:草酸钙结晶|少量|/LP||  镜检:其他|未检出|||""",
    ),
    "units inside ranges": (
        """
        名称            结果       参考范围
        凝血酶原时间    14.0       11-14.5秒;以INR结果
                                   作临床判断依据
        D-二聚体        0.97 ↑    ≤0.5μg/mlFEU
        抗凝血酶III     97.0       80%-120%
        """,
        """凝血酶原时间|14.0|秒|11-14.5;以INR结果作临床判断依据|  D-二聚体|0.97|μg/mlFEU|≤0.5|↑
        抗凝血酶III|97.0|%|80-120|""",
    ),
    "methods, headings and a key to the results": (
        """
        Test Name                     Results    Units      Bio. Ref. Interval
        THYROID PROFILE, TOTAL, SERUM
        T3, Total                     1.02       ng/mL      0.60 - 1.81
        (CLIA)
        Iron                          71.00      ug/dL      65.00 - 175.00
        Method: Ferrozine
        Platelet Count                2.4        lakh/cumm  1.5 - 4.1
        Electrical Impedance
        Vitamin D, 25 Hydroxy         38.45      nmol/L     75.00 - 250.00
        (Tandem MS)
        Deficient                     <50        nmol/L
        Insufficient                  50 - 74    nmol/L
        Sufficient                    75 - 250   nmol/L
        """,
        """T3, Total|1.02|ng/mL|0.60 - 1.81|  Iron|71.00|ug/dL|65.00 - 175.00|
        Platelet Count|2.4|lakh/cumm|1.5 - 4.1|
        Vitamin D, 25 Hydroxy|38.45|nmol/L|75.00 - 250.00|""",
    ),
    "English names and ranges that wrap": (
        """
        Investigation            Observed Value    Unit      Biological Reference Interval
        Mean Corpuscular         33.1              g/dL      31.5-34.5
        Hemoglobin Concentration
        Total Cholesterol        182               mg/dL     Desirable: <200
                                                             Borderline High: 200-239
                                                             High: >=240
        Triglycerides            96                mg/dL     <150
        Erythrocyte              12                mm/hr     0-15
        Sedimentation Rate
        """,
        """Mean Corpuscular Hemoglobin Concentration|33.1|g/dL|31.5-34.5|
        Total Cholesterol|182|mg/dL|Desirable: <200 Borderline High: 200-239 High: >=240|
        Triglycerides|96|mg/dL|<150|  Erythrocyte Sedimentation Rate|12|mm/hr|0-15|""",
    ),
    "a surgery's printout, with no columns": (
        """
        Serum sodium    140 mmol/L    (133 - 146)
        Serum potassium level    4.2 mmol/L    (3.5 - 5.3)
        Serum urea    5.1 mmol/L    (2.5 - 7.8)
        Serum alanine aminotransferase level    61 U/L    (0 - 41)    H
        Serum creatinine    80 umol/L    (59 - 104)
        """,
        """Serum sodium|140|mmol/L|(133 - 146)|  Serum potassium level|4.2|mmol/L|(3.5 - 5.3)|
        Serum urea|5.1|mmol/L|(2.5 - 7.8)|  Serum alanine aminotransferase level|61|U/L|(0 - 41)|H
        Serum creatinine|80|umol/L|(59 - 104)|""",
    ),
    "a surgery's printout, with each row in one box": (
        """
        Total white cell count 6.2 10*9/L [4.0 - 11.0]
        Haemoglobin estimation 138 g/L [130.0 - 180.0]
        Platelet count 250 10*9/L [150.0 - 400.0]
        Mean corpuscular volume (MCV) 88.1 fL [80.0 - 100.0]
        """,
        """Total white cell count|6.2|10*9/L|[4.0 - 11.0]|
        Haemoglobin estimation|138|g/L|[130.0 - 180.0]|  Platelet count|250|10*9/L|[150.0 - 400.0]|
        Mean corpuscular volume (MCV)|88.1|fL|[80.0 - 100.0]|""",
    ),
    "bounds under Low and High": (
        """
        Test            Result    Units     Low      High     Flag
        Sodium          140       mmol/L    135      145
        Potassium       5.9       mmol/L    3.5      5.1      [H]
        Chloride        101       mmol/L    98       107
        """,
        """Sodium|140|mmol/L|135-145|  Potassium|5.9|mmol/L|3.5-5.1|[H]
        Chloride|101|mmol/L|98-107|""",
    ),
    "ragged Chinese rows, some with a cell missing": (
        """
        项目    结果    单位    参考范围    提示
        钾    4.1    mmol/L    3.5-5.3
        丙氨酸氨基转移酶    62    U/L    9-50    ↑
        白球比    1.5    1.2-2.4
        总胆红素    12.1    umol/L    0-26
        低密度脂蛋白胆固醇    2.9    mmol/L    <3.4
        尿酸    402    umol/L    208-428
        """,
        """钾|4.1|mmol/L|3.5-5.3|  丙氨酸氨基转移酶|62|U/L|9-50|↑  白球比|1.5||1.2-2.4|
        总胆红素|12.1|umol/L|0-26|  低密度脂蛋白胆固醇|2.9|mmol/L|<3.4|
        尿酸|402|umol/L|208-428|""",
    ),
    "comments between rows, and a laboratory's number": (
        """
        TESTS                    RESULT     FLAG     UNITS        REFERENCE INTERVAL    LAB
        Comp. Metabolic Panel (14)
          Glucose                104        High     mg/dL        65 - 99               01
          eGFR If NonAfricn Am   86                  mL/min/1.73  >59                   01
             Values of less than 60 for three months may indicate disease.
          BUN/Creatinine Ratio   14                               9 - 20                01
          Protein                Negative                         Negative/Trace        01
          Hemoglobin A1c         5.9        High     %            4.8 - 5.6             02
             Prediabetes: 5.7 - 6.4
             Diabetes: >6.4
          Vitamin B12            1,204               pg/mL        232 - 1245            01
        """,
        """Glucose|104|mg/dL|65 - 99|High  eGFR If NonAfricn Am|86|mL/min/1.73|>59|
        BUN/Creatinine Ratio|14||9 - 20|  Protein|Negative||Negative/Trace|
        Hemoglobin A1c|5.9|%|4.8 - 5.6|High  Vitamin B12|1,204|pg/mL|232 - 1245|""",
    ),
    "marks before results": (
        """
        Investigation          Result    Units      Normal range
        Creatine Kinase         * 312    IU/L       38 - 204
        Ferritin                  188    ug/L       30 - 400
        Haemoglobin             L 104    g/L        130 - 170
        LDL Cholesterol          *3.6    mmol/L     Up to 3.0
        """,
        """Creatine Kinase|312|IU/L|38 - 204|*  Ferritin|188|ug/L|30 - 400|
        Haemoglobin|104|g/L|130 - 170|L  LDL Cholesterol|3.6|mmol/L|Up to 3.0|*""",
    ),
    "colons between names and results": (
        """
        TEST                      RESULT          UNIT           NORMAL VALUES
        Haemoglobin           :   13.2            gm/dl          12.0 - 15.0
        Total Leucocyte Count :   7,800           /cumm          4,000 - 11,000
        Neutrophils           :   62              %              40 - 75
        Colour                :   Pale Yellow
        Pus Cells             :   2-4             /hpf           0-5
        """,
        """Haemoglobin|13.2|gm/dl|12.0 - 15.0|  Total Leucocyte Count|7,800|/cumm|4,000 - 11,000|
        Neutrophils|62|%|40 - 75|  Colour|Pale Yellow|||  Pus Cells|2-4|/hpf|0-5|""",
    ),
    "two lanes with codes, wrapped names and units in ranges": (
        """
        序号 项目名称          结果    参考值        序号 项目名称        结果   参考值
        1    白细胞(WBC)       6.2     4-10 10^9/L   5    红细胞分布宽度  12.5   11-16%
        2    中性粒细胞百分    61.2    50-70%             (RDW-CV)
             比(NEUT%)                               6    血小板(PLT)     210    100-300 10^9/L
        3    血红蛋白(HGB)     108↓   110-150g/L    7    血小板压积      0.21   0.11%-0.28%
        4    红细胞(RBC)       4.1     3.5-5.5 10^12/L
        """,
        """白细胞|6.2|10^9/L|4-10|  中性粒细胞百分比|61.2|%|50-70|  血红蛋白|108|g/L|110-150|↓
        红细胞|4.1|10^12/L|3.5-5.5|  红细胞分布宽度|12.5|%|11-16|
        血小板|210|10^9/L|100-300|  血小板压积|0.21|%|0.11-0.28|""",
    ),
    "units typed with a backtick, or with mc for micro": (
        """
        项目        结果      参考值
        白细胞      6.2       4.0-10.0 10`9/L
        红细胞      4.5       3.5-5.5×10`12/L
        血小板      210       100-30010`9/L
        肌酐        70mcmol/L   44-133
        """,
        """白细胞|6.2|10`9/L|4.0-10.0|  红细胞|4.5|×10`12/L|3.5-5.5|
        血小板|210|10`9/L|100-300|  肌酐|70|mcmol/L|44-133|""",
    ),
    "an analyser's stars": (
        """
        WBC     6.5    10^9/L    4-10
        LYM%    ****   %         20-40
        MID%    ***.*  %         3-9
        GRA#    **.*   10^9/L
        PDW     ----   fL        9-17
        PLT     210    10^9/L    100-300
        """,
        """WBC|6.5|10^9/L|4-10|  LYM%|****|%|20-40|  MID%|***.*|%|3-9|  GRA#|**.*|10^9/L||
        PDW|----|fL|9-17|  PLT|210|10^9/L|100-300|""",
    ),
    "a bracketed range under each name": (
        """
        项目                     结果      单位
        丙氨酸氨基转移酶         62↑      U/L
        (9-50)
        总胆红素                 12.1      umol/L
        (0-26)
        乙肝表面抗原             阴性
        (阴性)
        """,
        """丙氨酸氨基转移酶|62|U/L|(9-50)|↑  总胆红素|12.1|umol/L|(0-26)|
        乙肝表面抗原|阴性||(阴性)|""",
    ),
    "a heading for results over one for ranges": (
        """
        项目                     结果          单位
                                 参考范围
        丙氨酸氨基转移酶         62            U/L
                                 9~50
        总胆红素                 <1.7          umol/L
                                 0~26
        尿酸                     300           umol/L
                                 男208~428
        """,
        """丙氨酸氨基转移酶|62|U/L|9~50|  总胆红素|<1.7|umol/L|0~26|
        尿酸|300|umol/L|男208~428|""",
    ),
    "a portal that prints the result after the range": (
        """
        Sodium
        Normal range: 135 - 145 mmol/L          139
        Potassium
        Normal range: 3.5 - 5.1 mmol/L          4.1
        Chloride
        Normal range: 98 - 107 mmol/L           101
        """,
        """Sodium|139|mmol/L|135 - 145|  Potassium|4.1|mmol/L|3.5 - 5.1|
        Chloride|101|mmol/L|98 - 107|""",
    ),
    "an English name that wraps in the last row": (
        """
        Test                   Result   Unit     Range
        Total Cholesterol      180      mg/dL    <200
        Triglycerides          90       mg/dL    <150
        Cholesterol/HDL        3.9               <5.0
        Ratio
        """,
        """Total Cholesterol|180|mg/dL|<200|  Triglycerides|90|mg/dL|<150|
        Cholesterol/HDL Ratio|3.9||<5.0|""",
    ),
    "a range that wraps inside its numbers": (
        """
        项目名称      结果    单位      参考范围
        总胆固醇      4.80    mmol/L    <5.2
        雌二醇        48      pg/mL     卵泡期：12.4-2
                                        33，排卵期：41
                                        -398，黄体期：
                                        22.3-341，绝经
                                        期：<138。
        甘油三酯      1.20    mmol/L    <1.7
        """,
        """总胆固醇|4.80|mmol/L|<5.2|
        雌二醇|48|pg/mL|卵泡期：12.4-233，排卵期：41-398，黄体期：22.3-341，绝经期：<138。|
        甘油三酯|1.20|mmol/L|<1.7|""",
    ),
    "units that end in L, beside a flag": (
        """
        Test            Result               Reference Range
        Platelets       250 Thousand/uL      140-400
        Neutrophils     3100 cells/mcL       1500-7800
        Lymphocytes     700 cells/mcL L      850-3900
        Ferritin        20 mcg/L             16-154
        Insulin         8 mcIU/mL            2-19
        Osmolality      290 mOsmol/L         275-295
        Viral load      40 kcopies/mL        <50
        """,
        """Platelets|250|Thousand/uL|140-400|  Neutrophils|3100|cells/mcL|1500-7800|
        Lymphocytes|700|cells/mcL|850-3900|L  Ferritin|20|mcg/L|16-154|
        Insulin|8|mcIU/mL|2-19|  Osmolality|290|mOsmol/L|275-295|
        Viral load|40|kcopies/mL|<50|""",
    ),
    "two ragged rows under a header": (
        """
        Test Name     Result     Unit     Reference Range     Status
        Alkaline Phosphatase Total     96     U/L     39 - 308     Normal
        LDH     171     U/L     135 - 225     Normal
        """,
        """Alkaline Phosphatase Total|96|U/L|39 - 308|Normal  LDH|171|U/L|135 - 225|Normal""",
    ),
    "notes on the left": (
        """
        请妥善保管本报告，复诊时携带。      项目        结果    单位      参考范围
        采血前请空腹八小时以上，避免        血钾        4.1     mmol/L    3.5-5.3
        剧烈运动，以免影响检验结果。        血钠        141     mmol/L    137-147
        如有疑问，请在七日内联系本科。      血氯        102     mmol/L    99-110
        """,
        "血钾|4.1|mmol/L|3.5-5.3|  血钠|141|mmol/L|137-147|  血氯|102|mmol/L|99-110|",
    ),
    "a first row made of the words of headings": (
        """
        Test            Result    Normal
        Urobilinogen    Normal    Normal
        pH              6.0       5.0-8.0
        Ketones         Trace     Negative
        """,
        "Urobilinogen|Normal||Normal|  pH|6.0||5.0-8.0|  Ketones|Trace||Negative|",
    ),
    "ranges by sex, and a method in Chinese": (
        """
        项目名称          结果     单位       参考范围
        血红蛋白          140      g/L        男：130-175
        比色法                                女：115-150
        前列腺特异抗原    1.69     ng/mL      <50岁 0.11-
        [电化学发光]                          0.52;>=50岁
                                              0.27-0.83
        fPSA/PSA          0.17
        """,
        """血红蛋白|140|g/L|男：130-175 女：115-150|
        前列腺特异抗原[电化学发光]|1.69|ng/mL|<50岁 0.11-0.52;>=50岁0.27-0.83|  fPSA/PSA|0.17|||""",
    ),
}


def spelled(lines):
    fields = ((r.name, r.value, r.unit, r.range, r.flag) for r in lines if r.name)
    return ["|".join(text or "" for text in row) for row in fields]


def listed(rows):
    return [cell for _, _, cell in typed(rows)]


@pytest.mark.parametrize("name", FILES)
def test_a_pdf_gives_its_rows_with_confidence(name):
    lines = list(rebuild_lines(page_sources(Path(__file__).parent / "faults" / f"{name}.pdf")))
    assert spelled(lines) == listed(FILES[name])
    assert not any(line.doubt for line in lines)


@pytest.mark.parametrize("pose", [{}, {"turn": 2, "noise": 0.03}], ids=["flat", "scanned"])
@pytest.mark.parametrize("kind", TABLES)
def test_a_table_gives_its_rows_and_loses_no_word(kind, pose):
    text, rows = TABLES[kind]
    boxes = page(typed(text), **pose)
    lines = list(rebuild_lines([boxes]))
    assert spelled(lines) == listed(rows)
    assert {word for line in lines for word in line.words} == set(range(len(boxes.texts)))
