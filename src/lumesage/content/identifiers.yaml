# The words that identifiers are recognised by. Model-written.
# Labels are compared without spaces or letter case.
version: 1
# Stands where an identifier was removed from text.
placeholder: "[已隐去]"

# A `sure` label announces its value with or without a colon. A `loose` one has other uses too, so
# it needs a colon or a cell of its own, and a value of the right shape. A loose label may be the
# end of a longer one. Each of `stems` joins each of `endings` to make a sure label.
labels:
  name:
    sure: [姓名, 名字, 曾用名, 受检者, 受检人, 被检者, 被检人, 体检者, 体检人, 参检人, 就诊人, 就诊者,
      持卡人, 联系人, 监护人, 紧急联系人, patient name, full name, first name, last name, given name,
      family name, client name, examinee, surname, emergency contact]
    loose: [患者, 病人, 客户, 用户, 会员, 家属, 配偶, 致, name, patient, client, customer]
    stems: [患者, 病人, 客户, 受检者, 受检人, 体检人, 体检者, 家属, 英文, 拼音]
    endings: [姓名, 名称]
  staff:
    sure: [签名, 签字, 签章, 医生签名, 医师签名, 医生签字, 医师签字, signature, signed by, reviewed by,
      reported by, verified by, approved by, checked by, tested by, performed by, collected by,
      ordered by, requested by, referred by, authorized by, authorised by, examined by, prepared by,
      referring doctor, referring physician, ordering physician, attending physician]
    loose: [医生, 医师, 大夫, 技师, 护士, 护士长, 护师, 主任, 专家, 顾问, 经理, 检验, 检测, 检查, 审核, 核对, 复核, 审签,
      签发, 批准, 报告, 录入, 操作, 主检, 总检, 初检, 终检, 初审, 终审, 复审, 送检, 采样, 者, 人, 员, 师,
      doctor, physician, technician, technologist, reviewer, operator, examiner, pathologist,
      radiologist, sonographer, analyst, nurse, by]
    stems: [检验, 检查, 检测, 化验, 审核, 核对, 校对, 复核, 审签, 审定, 签发, 批准, 报告, 录入, 记录, 操作,
      主检, 总检, 初检, 终检, 初审, 终审, 复审, 送检, 申请, 开单, 采样, 采集, 采血, 接收, 签收, 打印, 登记,
      诊断, 超声, 阅片, 主治, 经治, 责任, 负责, 汇总, 小结]
    endings: [者, 人, 员, 师, 人员, 医生, 医师, 技师, 护士, 专家, 者签名, 人签名, 医生签名, 医师签名]
  id_number:
    sure: [身份证, 身份证号, 身份证号码, 公民身份号码, 证件号, 证件号码, 护照号, 护照号码, 社保号, 医保号,
      id number, id no, id card, id card no, national id, passport no, passport number, hkid, nric]
    loose: [证件, 护照, passport, ssn]
  phone:
    sure: [电话, 电话号码, 联系电话, 联系方式, 手机, 手机号, 手机号码, 传真, 热线, telephone, phone, mobile]
    loose: [座机, tel, fax, contact]
  email:
    sure: [邮箱, 电子邮箱, 电子邮件, 微信号, qq号, email, e-mail, wechat]
    loose: [微信, qq, 账号, 帐号, 用户名]
  record_number:
    sure: [床号, 床位, 床位号, 病床号, 卡号, 会员卡, 体检卡, 就诊卡, 医保卡, 工号, 学号, 条码, 条形码, 条码号, 条形码号, 流水号, 查询码,
      验证码, 邮编, 邮政编码, id号, mrn, barcode]
    loose: [号, 号码, 编号, 码, 床, 病床, 密码, id, "no", number, bed, accession, "#"]
    stems: [体检, 档案, 病历, 病案, 门诊, 住院, 就诊, 登记, 样本, 标本, 样品, 检验, 检查, 检测, 报告, 申请,
      患者, 病人, 客户, 个体, 会员, 员工, 人员, 健康, 医保, 社保, 影像, 超声, 放射, 病理, 实验, 预约, 诊疗,
      patient, sample, specimen, record, medical record, visit, lab, report, accession, acc, bed, card,
      case, order, exam, checkup, check-up, member, file, chart]
    endings: [号, 编号, 号码, 单号, 卡号, 序号, 条码, 条码号, 流水号, id, "no", number, "#"]
  address:
    sure: [地址, 住址, 现住址, 现居地, 居住地, 家庭住址, 家庭地址, 联系地址, 通讯地址, 通信地址, 户籍地址,
      单位地址, 邮寄地址, 籍贯, 出生地, address, home address]
    loose: [addr, residence]
  employer:
    sure: [工作单位, 单位名称, 所在单位, 所属单位, 体检单位, 受检单位, 任职单位, 就职单位, 团体名称, 团检单位,
      公司名称, 企业名称, 所在部门, 所属部门, 所属机构, 体检团队, 部门/科室, employer, workplace, work unit]
    loose: [单位, 公司, 团体, 团队, 部门, 车间, 班组, 企业, 学校, company, organization, organisation]
  birth_date:
    sure: [出生日期, 出生年月, 出生年月日, 出生时间, 出生年份, 生日, date of birth, birth date, birthday,
      dob, d.o.b]
    loose: [出生, 生于, born]

# Labels of what is kept. They end the value before them.
kept:
  person: [性别, 年龄, sex, gender, age]
  other: [民族, 婚姻, 婚否, 婚姻状况, 职业, 国籍, 科室, 科别, 病区, 病房, 费别, 类别, 类型, 备注, 诊断,
    临床诊断, 申请科室, 送检科室, 标本, 样本, 标本类型, 样本类型, 标本种类, 标本状态, 样本状态, 患者类型,
    病人类型, 体检类型, 体检类别, 证件类型, 套餐, 体检套餐, 检查部位, 检查项目, 检验项目, 项目名称, 项目,
    结果, 参考值, 参考范围, 参考区间, 提示, 小结, 结论, 建议, 所见, 身高, 体重, 血压, 仪器, 方法, 页码,
    既往史, 过敏史, 家族史, 现病史, 文化程度, 工种, 职务, 职称, 学历, 血型, 序号, 型号, 批号, 牙号, 代号, 信号, 代码, 编码, 计量单位, department, dept, ward, specimen,
    sample type, diagnosis, page, test name, item name, result]
  date: [日期, 时间, 日期时间, date, time, collected, received, reported, printed]
  date_stems: [体检, 检查, 检验, 检测, 报告, 采样, 采集, 接收, 签收, 审核, 打印, 登记, 申请, 送检, 总检,
    exam, report, collection]

# In front of, or behind, a name that has no label.
before_name: [尊敬的, 亲爱的, 患者, 病人, 客户, 受检者, 体检者, 家属, 建议, 通知, 告知, 联系, 电告, 请, 嘱,
  由, 经, 致]
relatives: [其妻, 其夫, 其子, 其女, 其父, 其母, 妻子, 丈夫, 儿子, 女儿, 父亲, 母亲, 配偶, 家属]
courtesies: [先生, 女士, 小姐, 同志, 同学, 您好, 你好, 本人, 的体检, 的健康, 的报告]
titles: [副主任医师, 主任医师, 主治医师, 住院医师, 主管技师, 医生, 医师, 大夫, 主任, 教授, 技师, 护士]

address_marks: [省, 市, 区, 县, 镇, 乡, 村, 路, 街, 大道, 巷, 弄, 胡同, 号, 栋, 幢, 座, 楼, 室, 单元, 花园,
  公寓, 大厦, 苑, road, street, avenue, lane, district, building, room, apt]
employer_marks: [公司, 集团, 厂, 局, 银行, 支行, 分行, 大学, 学院, 学校, 中学, 小学, 幼儿园, 研究所, 研究院,
  设计院, 事务所, 委员会, 政府, 法院, 检察院, 办事处, 协会, 合作社, 出版社, 酒店, 商场, 超市, 有限, 股份,
  ltd, inc, corp, company, group, bank, university, school]
# A year in a line with one of these heads a column.
column_headers: [项目, 指标, 名称, 年份, 年度, 单位, 参考, 趋势, 对比, item, test, year, unit, reference]

# How things that are not a person's name, address or employer begin.
not_values: [无, 未, 不详, 暂无, 男, 女, 本人, 本报告, 本结果, 本次, 此, 仅, 请, 第, 共, 您, 的, 同上, 见,
  签名, 签字, 签章, 盖章, 建议, 提示, 结果, 结论, 正常, 异常, 阴性, 阳性, 自述, 自诉, 主诉, 个人, 合成, 声明,
  毫米, 厘米, 毫克, 毫升, 毫摩, 微摩, 微克, 千克, 公斤, 国际单位, 每, 次每, 百分, 摄氏, 千帕, 拷贝,
  成人, 成年, 范围, 常模, 高龄, 高峰, 高年, 祝健康, 向您, 阿米巴, 西门子, 罗氏, 何杰金,
  白细胞, 白蛋白, 白球, 白带, 白内障, 白色, 白斑, 高血, 高密, 高尿, 高脂, 高回声, 高度, 高值, 高危, 高倍, 高于,
  高敏, 高压, 高切, 高级, 黄色, 黄疸, 黄斑, 黄体, 甘油, 甘胆, 叶酸, 方法, 方式, 方可, 常规, 常见, 单位, 单核,
  项目, 时间, 年龄, 费别, 周岁, 周期, 周围, 左侧, 左眼, 左耳, 左肾, 左叶, 石蜡, 金额, 全血, 全科, 全部, 管型,
  包膜, 包块, 房颤, 房性, 余未, 余无, 康复, 严重, 任何, 关于, 关节, 申请, 谷丙, 谷草, 谷氨, 齐全, 曾经, 尤其,
  陈旧, 毛糙, 颜色, 尿, 血, 胡萝卜, 唐氏, 梅毒, 雷诺, 罗音, 温馨, 谢谢, 祝您, 窦性, 宫颈, 宫腔, 卫生,
  none, unknown, pending, normal, negative, positive, male, female, "n/a", not, this, the, see]

surnames: >-
  王李张刘陈杨黄赵吴周徐孙马朱胡郭何林高罗郑梁谢宋唐许韩邓冯曹彭曾肖田董潘袁蔡蒋余于杜叶程魏苏吕丁任卢姚沈钟姜崔谭陆范汪廖石金韦贾夏付傅方邹熊白孟秦邱侯江尹薛闫阎段雷龙黎史陶贺毛郝顾龚邵万覃武钱戴严欧莫孔向常汤康易乔赖文施洪辛柯庄
  温季俞鲁葛伍申尤毕聂丛焦柳邢岳齐梅涂祁耿关牛樊兰殷颜倪詹翟安芦纪盛童霍裴成苗甘包舒曲阮靳凌单左游房柴蒙鲍华喻蒲滕屈饶解牟艾穆卓古吉缪简车项连麦褚娄窦戚岑景党宫费卜冷晏席卫米柏宗瞿桂佟臧闵苟邬卞姬仇栾隋刁沙荣巫寇桑郎甄仲虞敖巩佘池苑迟邝匡鞠荆储冀胥楚谷宁萧蓝管祝符庞尚翁路骆郁乐冉卿练廉花奚嵇诸惠粟燕郜蔺屠谈茅
  郇阚宓逄芈乜亓贠仝禤邰郗郦酆鄢邴邸郅邬邵昝缑訾禹戎莘雍濮扈浦晁庾廖匡寇殳夔厍聂敖辛蒯竺逯桓
  耿湛於荀裘解杭钮崔龚隗宓蓬仉钭厉詹韶黎蓟蒲鄂卓蔚冼麦岑
double_surnames: [欧阳, 司马, 上官, 诸葛, 东方, 皇甫, 尉迟, 公孙, 慕容, 司徒, 令狐, 夏侯, 长孙, 宇文, 端木, 南宫,
  赫连, 亓官, 闻人, 澹台, 呼延, 独孤, 轩辕, 申屠, 钟离, 鲜于, 司空, 濮阳, 淳于, 万俟, 爱新觉罗]
# The commonest surnames in pinyin.
romanised_surnames: [wang, li, zhang, liu, chen, yang, huang, zhao, wu, zhou, xu, sun, ma, zhu, hu, guo,
  he, lin, gao, luo, zheng, liang, xie, song, tang, han, deng, feng, cao, peng, zeng, xiao, tian, dong,
  pan, yuan, cai, jiang, yu, du, ye, cheng, wei, su, lu, lv, ding, ren, yao, shen, zhong, cui, tan, fan,
  liao, shi, jin, jia, xia, fu, fang, zou, xiong, bai, meng, qin, qiu, hou, yin, xue, yan, duan, lei,
  long, tao, mao, hao, gu, gong, shao, wan, qian, dai, ouyang, mi, mo, kong, xiang, chang, kang,
  yi, qiao, lai, wen, hong, xin, ke, zhuang, ji, ge, bi, nie, cong, jiao, xing, yue, qi, mei, tu, geng,
  guan, niu, lan, ni, zhan, zhai, sheng, tong, huo, pei, miao, bao, shu, qu, ruan, ling, zuo, chai, hua,
  teng, rao, mou, mu, zhuo, lian, chu, dou, jing, ning, pang, shang, weng, sima, zhuge, shangguan]
# Typical of given names. A surname and these, standing alone, are a name without any label.
given_name_characters: >-
  伟芳娜敏静丽强磊军洋勇艳杰娟涛明超秀霞平刚桂英建国华文玉兰红梅萍玲燕鹏辉飞鑫波斌宇浩凯健俊帆旭宁龙林欣颖婷雪琳晶倩慧莹洁佳嘉怡涵轩梓子晨曦阳博思雨志永春海晓小丹凤云珍莉峰东亮成荣新民忠德福祥庆瑞振家立学世光天金美淑惠翠雅芝萌琪瑶璐薇蕾露婧妍媛娇琴芬菊香花月秋冬夏松柏山江河彬锋钢毅豪昊然泽睿哲航铭诚信义仁礼智宏鸿洪兵卫爱贵富财宝生元长兴良友才坤雷震威鸣岚悦诗梦瑾瑜珊璇琦玮蓉菲茜芸蓓彤馨楠桐若一凡远清青素君贤群力利胜向少承启景致书安康宜静雯婉晴昕皓骏腾翔
  妮畅欢甜晗萱妤姝娅婕钰琼瑛蕊淼磊焱晖昱煜炜烨楷栋彪锐凌恒逸澜沁涓潇滢茹蔚芮娥嫣姗姣娴韵璟珂玥珏琛瑄
# Uyghur, Kazakh, Mongolian and Tibetan names are spelt with these. So are drugs, so they need a cue.
transliterating_characters: >-
  阿艾依伊古丽娜尔买卖麦提木姆穆拉力热合曼吐图逊孜则再克库哈汗罕江迪蒂努奴帕巴比布沙萨赛斯苏塔特瓦娃乌吾西希夏亚娅牙叶玉尤扎札达次仁旺卓玛洛桑丹增格央珍措吉多杰顿珠尼平朗德勒日其琪那纳朝鲁菲妮莎米买明马别肯恩都杜海兰白贡嘎列加甫娜仁花高赞
# Common in findings. A name of two of these needs a word beside it that shows it to be a name.
everyday_characters: >-
  一二三上下不与中主于云交产亮代以任伴位低体何余作供侧俱保信值偏健像元充光全关兴其具内冠冬减凝凡出分切列利别到前力功加动包化区升华单卫危厚原双反发变口可史右叶号各合同后向含周和品善囊四回团围国图圆在均型基增声处复外多大天央失头好孔学安完定宜实宫家容密富对导小少尖局层展山左差已布带常平年床应底度康建异张弱强录形彩影径律微心志快态急性总恶情意感慢成房扁手扩护持指排控描支收改放敏散数整文斑断新方施无日时明易星春显晰智暗曲更曾月有期未本杂条松板极林果染查柱标样根格梅检正段毛民气水永江沙河油治法波泽洁活流浅测海消润液淡深混清温游源滑满灰点热然片物状环现球理甘生用田由甲电界疑病白的皮盈监目直相眼石硬确示祝神离秋种科积称移程稍稳空突窦立端等管米类粗糖系素索紫红约级纹线细组经结续维绿缘缺置群老肝肥肾胆胜能脂腔腹自致舒良色节花若英范药荣菌薄血行表见规视角解言计许诊试详谢谷象质超越足路车转轻较边达过运近进远连迟适透通速造道部酸采重量金钙钟铁锐长门闭间防阳阴阶阻际陈降限随隐集雪雷需震霍露青静非面音项顺顾预颜风飞食饮香马骨高黄黑鼻齐龙严万丁付唐申尤毕焦纪盛童苗蒙屈古简连景冷储宁符尚郁乐练武莫罗胡夏雨

# Other forms of characters in labels: traditional ones, and the radicals that some PDFs use.
variants:
  from: 號檢體醫師電話單證編審報齡別歲驗條碼樣標門診歷檔機聯絡簽戶員時間錄請對複⻔⻅⻄⻓⻩⻢⻰⻋⻚⻝⺠⻘⻬⻜⻉⻨
  to: 号检体医师电话单证编审报龄别岁验条码样标门诊历档机联络签户员时间录请对复门见西长黄马龙车页食民青齐飞贝麦
