# Parts of invented identifiers. Model-written. Places, firms and given names are made of words such
# as "example" and "fictitious"; county codes are unassigned. Random digits may be somebody's by chance.
# In a pattern, # is a digit, % a digit other than 0, and {list} one of that list's words.
version: 1
words:
  surname: [王, 李, 张, 刘, 陈, 杨, 黄, 赵, 吴, 周, 徐, 孙, 马, 朱, 胡, 郭, 何, 高, 林, 罗, 白, 钱, 覃, 邝, 欧阳, 司马]
  marker: [示, 拟, 样, 例, 虚, 某, 仿, 试]
  given: [明, 华, 宁, 安, 舟, 文, 平, 清, 远, 岚, 桐, 新, 禾, 晨]
  province: [示例省, 样例省, 假设省]
  city: [虚构市, 模拟市, 乌有市, 子虚市]
  district: [样本区, 演示区, 无名县, 假想新区]
  street: [测试路, 范例大道, 杜撰街, 虚拟东路]
  estate: [镜花小区, 水月花园, 蜃楼公寓, 南柯家园]
  brand: [子虚, 乌有, 镜花, 南柯, 蜃楼, 示例]
  trade: [科技, 机械制造, 物流, 建筑工程, 食品]
  province_code: ["11", "13", "21", "31", "32", "33", "37", "41", "44", "51"]
  network: ["130", "135", "139", "150", "158", "177", "186", "199"]
patterns:
  name: ["{surname}{marker}{given}", "{surname}{marker}{given}", "{surname}{given}{marker}", "{surname}{marker}"]
  county: ["{province_code}0199"]
  mobile: ["{network}0000####", "{network}0000####", "{network}-0000-####", "{network} 0000 ####"]
  landline: ["010-5550####", "021-5550####", "05%%-555####", "(07%%)555####"]
  address:
    - "{province}{city}{district}{street}%#号{estate}%栋%单元%0%室"
    - "{city}{district}{street}%##号{estate}%号楼%0%室"
    - "{province}{city}{district}无何镇槐安村%组%#号"
  employer: ["{city}{brand}{trade}有限公司", "{brand}{trade}集团", "{city}第%中学", "{city}{brand}研究所"]
  record_number: ["%#######", "00%#####", "MZ%######", "D%#########"]
  sample_number: ["%#####", "%###", "B%#######", "SH%##-###"]
  link: ["https://report.example/r/%#########"]
