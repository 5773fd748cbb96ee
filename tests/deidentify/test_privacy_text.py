import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from lumesage.pages.deidentify.identifiers import find_in_text, learn, scrub
from lumesage.pages.deidentify.known import Identifier, KnownIdentifiers

NOBODY = KnownIdentifiers()


def unmarked(marked):
    return marked.replace("«", "").replace("»", "")


def assert_finds_what_is_marked(marked, known):
    text = unmarked(marked)
    found = [text[span.start : span.end] for span in find_in_text(text, known)]
    assert found == re.findall("«(.*?)»", marked)


LABELLED = [
    "姓名：«张建国» 性别：男 年龄：58岁 门诊号：«20230615-1046» 样本类型：血清",
    "姓名:«张建国»性别:男年龄:58岁门诊号:«HX-20240518-0092»样本类型:血清",
    "姓　　名：«欧阳修远»　性　别：女",
    "姓名 «李 明» 性别 男",
    "姓名：«买买提·艾力» 民族：维吾尔",
    "姓名：«张*国» 年龄：45",
    "姓名：«禤琛» 男 45岁",
    "姓名：«王芳»送检目的：体检",
    "姓名(Name)：«赵磊» 性别(Sex)：男",
    "體檢編號：«A20231»",
    "⻔诊号:«20251105-2287»",
    "Name: «ZHANG Jianguo» Sex: M Age: 58",
    "Patient Name: «Mary-Jane O'Neil» DOB: «03/02/1965» MRN: «778812»",
    "ID:«26404703» No.«4138»",
    "送检«黄金海» 检验«江涛» 复核«闫妮» 检查方法",
    "客户经理：«Amy 张» 所属机构：«星河科技» 会员卡：«6225 **** **** 1234»",
    "Name: «Li Wei» 男 45岁",
    "Sample No. «A0231» Bed: «12»",
    "Reviewed by: «Dr. Smith» Date: 2023-05-06",
    "检验者：«周敏» 审核者：«李建»",
    "检验者：«周敏»/«禹强» 审核：«高明»",
    "送检医生 «陈曦» 报告时间 2023-05-06 10:05",
    "捡验员：«单雄»",
    "主检医师（签名）：«王涛»",
    "小结：未见异常。医生：«刘洋»",
    "床号：«7» 样本号：«0012» 科室：内科",
    "床号：«+12»床 标本：血清",
    "体检编号：«ＴＪ２３００１» 第1页，共9页",
    "导检单号：«88123» 批号：2301",
    "身份证号：«11010119650302123X» 电话：«138 0013 8000»",
    "联系电话：«(010) 6915 6114»",
    "家庭住址：«北京市东城区帅府园1号院3单元502室» 电话：«010-69156114»",
    "Address: «12 Garden Road, Springfield» Tel: «+1-555-010-9999»",
    "工作单位：«华为» 部门：«研发一部»",
    "单位：«东方红机械厂» 体检日期：2023-05-06",
    "出生日期：«1965-03-02» 体检日期：2023-05-06",
    "出生年月：«1965.03» 年龄：58",
    "生日 «1965年3月2日»",
    "检验者«古丽娜尔» 审核者«巴特尔» 采血人：«0427»",
    "体检人：«扎西达瓦次仁» 性别：男",
    "姓名：«爱新觉罗启骧» 性别：男",
    "检查技师：«负洁全欣然»",
    "Doctor: «Peter van der Berg»",
    "Patient: «Karen Tsang» Acc #: «24-88121» HKID: «Z123456(7)»",
    "地址：«滨江市中山北路218号» 咨询电话：«025-8330 4616»",
    "邮政编码：«518057» 微信：«karen_tsang» QQ：«84721993»",
    "E-mail: «karen_t81©example.com»",
]
UNLABELLED = [
    "尊敬的«张建国»先生：您好！",
    "尊敬的 «禤琛» 女士",
    "«王»女士，您好",
    "«李卫东» 男 45岁 第2页",
    "«邹韬» 女 45岁",
    "患者«陈嵩»，男，45岁，空腹血糖偏高",
    "已由«刘»医生电话告知",
    "«孙立新» 副主任医师",
    "Dear Mr. «Smith»,",
    "«Zhang Jianguo»",
    "请致电«13800138000»或写信至«jg.zhang@example.com»咨询",
    "«110101196503021234»",
    "«138****8000»",
    "现住«上海市徐汇区漕溪北路88号5栋301室»，无吸烟史",
    "就职于«远航物流有限公司»。",
    "«1965年3月2日»出生",
    "«TJ2305060012»",
    "«3201 0619 7702 1438 1X»",
    "已通知其妻«艾丽菲热»",
]
KEPT = [
    "项目名称 结果 提示 单位 参考范围",
    "序号 代号 项目 结果 单位 参考值 检验者",
    "单位：mmol/L",
    "单位： 个/HP",
    "单位：国际单位每升",
    '["血常规", "白细胞计数", "5.6", "10^9/L", "3.5-9.5", null]',
    "Name Result Unit Range",
    "Test Name: Glucose",
    "NO 45 umol/L",
    "NEUT# 3.2 10^9/L 1.8-6.3",
    "LYM#: 2 10^9/L",
    "HBV-DNA 1250000000 IU/mL <20",
    "CA125 12 CA199 30 B12 300",
    "参考值 成人：3.5-9.5 儿童：5-12",
    "正常人：阴性",
    "T1信号：T2高信号",
    "请咨询相关专科医生，或向医生说明，在主任医师指导下用药。",
    "主检医生建议：高血压，请于心内科随诊。",
    "主检医生：建议复查血脂",
    "受检者应空腹，请核对姓名及年龄。",
    "超声检查：肝内回声增强，余未见异常",
    "检查：黄斑区未见异常",
    "患者高血压病史十年，地址变更请告知本中心",
    "白细胞 黄疸 高密度脂蛋白 甘油三酯 叶酸 金黄色 方法 余正常",
    "尊敬的客户：您好！",
    "尊敬的先生/女士",
    "报告时间：20230506104512",
    "性别：男 年龄：58岁 体检日期：2023-05-06 第 1 页 共 9 页",
    "Total Protein 72 g/L, Anti Tg 20, Na Cl",
    "C13 DOB：12.65 阳性",
    "HBV DNA 13500000000 <20",
    "White Cell: 12500",
    "rs12345678 AA",
    "成人 男 130-175",
    "仪器：西门子",
    "杨梅 0.12 kU/L 花青素 阴性",
    "单位：每高倍视野",
    "患者曾住院，母亲阿尔茨海默病，父亲高血压",
    "检测：阿米巴",
    "阿莫西林 美托洛尔",
    "患牙牙号：36",
]
LEFT_BEHIND = [
    "姓名：",
    '"姓名： 性别：男 年龄：58岁 门诊号： 样本类型：血清"',
    "姓名：性别：男",
    "姓名： 男 45岁",
    "姓名： 送检目的：体检",
    "姓名 性别 年龄 体检编号 工作单位",
    "检验者： 审核者： 本报告仅对所检标本负责",
    "审核者： 2023-05-06 10:05",
    "样本号： 2023-05-06",
    "样本号： 2023年5月6日",
    "体检编号： 第1页，共9页",
    "体检编号： 1/9",
    "床号： 45岁",
    "床号： 08:30",
    "样本号： 1 白细胞 5.6",
    "工作单位： 血红蛋白 140",
    "工作单位： 电话：",
    "地址： 第1页",
    "出生日期： 体检日期：2023-05-06",
    "Name: Sex: M",
    "Name: Date of Birth: Sample No.: Page 1 of 2",
    "Address: Clinical Notes: none",
    "Reviewed by: Page 2",
    "姓名：[已隐去] 电话：[已隐去] 地址：[已隐去]",
    "尊敬的 先生：您好",
    "姓名：未提供",
]


@pytest.mark.slow
@pytest.mark.parametrize("marked", LABELLED + UNLABELLED)
def test_identifiers_are_found_and_nothing_beside_them(marked):
    assert_finds_what_is_marked(marked, NOBODY)


@pytest.mark.slow
@pytest.mark.parametrize("text", KEPT + LEFT_BEHIND)
def test_results_findings_and_emptied_labels_are_no_hit(text):
    assert_finds_what_is_marked(text, NOBODY)


@pytest.mark.parametrize(
    ("given_texts", "marked"),
    [
        (["邹韬"], "建议«邹韬»定期复查"),
        (["禤国琛"], "已告知«禤 国 琛»，«禤国探» 已知晓"),
        (["高明"], "回声增高明显，请«高明»复查；«高明»先生"),
        (["白雪", "黄平"], "蛋白雪花状，发黄平滑"),
        (["欧阳靖骞"], "«靖骞»先生，请注意饮食"),
        (["高小压"], "高血压 高密度"),
        (["Li Wei"], "«WEI, Li» likes «li wei»"),
        (["7", "0012", "12"], "7 白细胞 7 0.0012 0012 12"),
        (["S0001"], "«S0001»的报告 S00012 50001"),
        (["P001"], "«P001»-V02"),
        (["CA125"], "CA125 12"),
        (["230506"], "«230506» 1230506 2305061 0.230506 230506.5"),
        (["100000"], "HCG 100000 mIU/mL <100000 5000-100000"),
        (["130175"], "血红蛋白 140 130-175"),
        (["TJ23000121"], "«TJ23OOO121» «TJ 2300 0121» «TJ2300121» «TJ2300012l»"),
        (["230506001"], "«230506001» «230506O01» «230500001»"),
        (["2023050607"], "采样 2023-05-06 07:40"),
        (["20230507"], "体检日期 20230506"),
    ],
)
def test_known_identifiers_are_found_without_a_label_and_spare_their_lookalikes(
    given_texts, marked
):
    assert_finds_what_is_marked(marked, learn([], given_texts))


def test_a_known_employer_or_birth_date_is_found_in_another_spelling():
    known = KnownIdentifiers(
        [Identifier("青禾农业技术推广站", "employer"), Identifier("1965-03-02", "birth_date")]
    )
    assert_finds_what_is_marked(
        "«青禾农业技木推广站»团检 «1965年3月2日» 2023年3月2日 农业技术", known
    )


def test_each_identifier_has_its_kind():
    text = (
        "姓名：张三 审核者：李四 床号：7 13800138000 a@b.cn 出生日期：1965-03-02 单位：红星机械厂"
    )
    assert [span.kind for span in find_in_text(text, NOBODY)] == [
        *("name", "staff", "record_number", "phone", "email", "birth_date", "employer")
    ]


def test_scrubbing_leaves_the_rest_of_the_text_as_it_was():
    text = "张建国先生：血糖７.１ mmol/L，白细胞 5×10⁹/L。\n电话：13800138000"
    assert scrub(text, NOBODY) == "[已隐去]先生：血糖７.１ mmol/L，白细胞 5×10⁹/L。\n电话：[已隐去]"


FRAGMENTS = sorted(
    {part for line in LABELLED + UNLABELLED + KEPT for part in re.split("([«»：: ，])", line)}
    | {"[", "]", "已隐去", "\n", "İ", "㎎"}
)


@pytest.mark.slow
@settings(max_examples=600, derandomize=True, deadline=None, database=None)
@given(st.lists(st.sampled_from(FRAGMENTS) | st.sampled_from("：: "), max_size=12))
def test_scrubbed_text_has_no_hit(fragments):
    known = learn([], ["张建国", "高明", "TJ2305060012", "已隐去", "S0001"])
    assert find_in_text(scrub("".join(fragments), known), known) == []
