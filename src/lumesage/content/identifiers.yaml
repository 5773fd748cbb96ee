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
      记录, 读片, 阅片, 校对, 审定, 化验, 分析, 采血, 抽血, 护理, 导检, 陪检,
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
  成人, 成年, 范围, 常模, 高龄, 高年, 祝健康, 向您, 阿米巴, 西门子, 罗氏, 何杰金,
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
  耿湛於荀裘解杭钮崔龚隗宓蓬仉钭厉詹韶黎蓟蒲鄂卓蔚冼麦岑章封栗谌漆狄芮辜檀晋帅尉璩昌郦酆慕阙戈茹逄蹇禚眭芶邗佴笪谯訚綦郄
double_surnames: [欧阳, 司马, 上官, 诸葛, 东方, 皇甫, 尉迟, 公孙, 慕容, 司徒, 令狐, 夏侯, 长孙, 宇文, 端木, 南宫,
  赫连, 亓官, 闻人, 澹台, 呼延, 独孤, 轩辕, 申屠, 钟离, 鲜于, 司空, 濮阳, 淳于, 万俟, 爱新觉罗,
  完颜, 拓跋, 太史, 东郭, 闾丘, 左丘, 宗政, 公冶, 百里]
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
  梅朵云孟雅伦诺夫万维奇莉丝索科里安约翰密冈雷森威廉杰瑞宗曲卜尕旦仓
# Common in findings. A name of two of these needs a word beside it that shows it to be a name.
everyday_characters: >-
  一二三上下不与中主于云交产亮代以任伴位低体何余作供侧俱保信值偏健像元充光全关兴其具内冠冬减凝凡出分切列利别到前力功加动包化区升华单卫危厚原双反发变口可史右叶号各合同后向含周和品善囊四回团围国图圆在均型基增声处复外多大天央失头好孔学安完定宜实宫家容密富对导小少尖局层展山左差已布带常平年床应底度康建异张弱强录形彩影径律微心志快态急性总恶情意感慢成房扁手扩护持指排控描支收改放敏散数整文斑断新方施无日时明易星春显晰智暗曲更曾月有期未本杂条松板极林果染查柱标样根格梅检正段毛民气水永江沙河油治法波泽洁活流浅测海消润液淡深混清温游源滑满灰点热然片物状环现球理甘生用田由甲电界疑病白的皮盈监目直相眼石硬确示祝神离秋种科积称移程稍稳空突窦立端等管米类粗糖系素索紫红约级纹线细组经结续维绿缘缺置群老肝肥肾胆胜能脂腔腹自致舒良色节花若英范药荣菌薄血行表见规视角解言计许诊试详谢谷象质超越足路车转轻较边达过运近进远连迟适透通速造道部酸采重量金钙钟铁锐长门闭间防阳阴阶阻际陈降限随隐集雪雷需震霍露青静非面音项顺顾预颜风飞食饮香马骨高黄黑鼻齐龙严万丁付唐申尤毕焦纪盛童苗蒙峰屈古简连景冷储宁符尚郁乐练武莫罗胡夏雨章封

# Cues in prose. Each counts for or against a name beside it, and none decides alone.
# People: what they are to the patient, and what they do for them.
kin: [小姨, 小姑, 小叔, 小舅, 小弟, 小妹, 老爸, 老妈, 老父, 老母, 小孩, 妻, 夫, 父, 母, 兄, 弟, 姐, 妹, 儿, 孙, 侄, 甥,
  婿, 媳, 其子, 其女, 之子, 之女, 独子, 独女, 长子, 次子, 幼子, 三子, 长女, 次女, 幼女, 小女, 养子, 养女, 继子, 继女,
  妻子, 丈夫, 儿子, 女儿, 父亲, 母亲, 爸, 妈, 爷, 奶奶, 外公, 外婆, 姥姥, 孙子, 孙女, 侄子, 侄女, 甥女, 哥, 嫂, 嫂子,
  叔, 伯, 舅, 姑, 姨, 婶, 公公, 婆婆, 岳丈, 亲家, 配偶, 爱人, 老伴, 老公, 老婆, 太太, 夫人, 先生, 伴侣, 对象, 男友,
  女友, 朋友, 好友, 战友, 工友, 室友, 舍友, 病友, 闺蜜, 同学, 同事, 同乡, 老乡, 邻居, 房东, 家属, 家人, 亲属, 亲戚,
  孩子, 宝宝, 保姆, 护工, 阿姨, 司机, 秘书, 助理, 翻译, 领导, 老板, 上司, 徒弟, 学生, 师傅, 班主任, 陪同人, 陪同者,
  陪检人, 陪护, 陪护人, 代述人, 代诉人, 陈述者, 供史者, 代领人, 委托人, 代理人, 联系人, 监护人, 见证人, 收件人, 经办人,
  负责人, 介绍人, 推荐人, 投保人, 受益人, 对接人, 随访人, 接听人, 接收人, 供者, 男方, 女方, 经手人, 持卡人, 取件人,
  寄件人, 申请人, 签收人, 知情人, 搭档, 发小, 前任, 养父]
roles: [患者, 病人, 患儿, 受检者, 受检人, 体检者, 体检人, 客户, 会员, 本人, 孕妇, 产妇, 老人, 员工, 职工, 居民, 村民,
  医生, 医师, 大夫, 主任, 教授, 专家, 院长, 护士, 护士长, 护师, 技师, 技术员, 检验员, 检验师, 药师, 营养师, 管理师,
  治疗师, 康复师, 咨询师, 麻醉师, 助产士, 健管师, 理疗师, 教练, 顾问, 管家, 客服, 导医, 导检, 专员, 经理, 主管, 社工,
  村医, 中医, 名医, 术者, 助手, 主刀, 操作者, 实习生, 志愿者, 联络员, 随访员, 老师, 会计, 名叫, 叫做, 名为, 姓名, 名字,
  曾用名, 原名, 又名, 小名, 乳名, 昵称, 别名, 英文名, 拼音, 人称, 自称, 署名, 签名, 落款, 组长, 队长, 班长, 人事,
  业务员, 行政, 工会, 前台, 门卫, 保安, 带教, 经手, 改名, 院士, 博士, 规培生, 研究生, 进修生, 文员, 出纳, 快递员,
  收费员, 采血员]
before_person: [由, 经, 请, 找, 与, 同, 和, 及, 跟, 给, 向, 转, 嘱, 交, 让, 据, 按, 遵, 问, 致, 替, 帮, 陪, 随, 系, 代,
  被, 经由, 交给, 转给, 发给, 寄给, 转交, 转告, 告知, 告诉, 通知, 电告, 报告, 联系, 提醒, 建议, 叮嘱, 嘱咐, 咨询, 请教,
  邀请, 委托, 预约, 约了, 随访, 回访, 感谢, 恭喜, 祝, 尊敬的, 亲爱的, 对比, 鉴于, 关于, 根据, 按照, 询问, 陪同, 协助,
  指导, 致电, 呼叫, 汇报, 照顾, 照看, 就诊于, 写成, 误写为, 标注为, "--", 你好, 您好, 师从, 反馈给, 交班给, 麻烦, 劳驾,
  联系上, 联系到, 转介, 转给了, 借给, 还给, 送给, 留给, 退回, 考虑到, 接手, 那位, 这位, 问过, 找过, 见到, 遇到, 抄送,
  同步给, 约, 换, 叫, 托, 已经, 谢谢, 拜托, 派, 指定, 安排, 转至, 挂, 换成, 改由, 通过, 听, 科, 室, 部, 员, 师, 长,
  来自, 读片, 阅片, 触诊, 实为, 核保员, 待, 联系不上, 找不到]
informal_titles: [老师, 师傅, 阿姨, 叔叔, 伯伯, 大爷, 大妈, 大娘, 大姐, 大哥, 大叔, 大伯, 爷爷, 奶奶, 婆婆, 太太, 夫人,
  老太, 老太太, 老先生, 老伯, 老汉, 经理, 老板, 院长, 校长, 局长, 处长, 科长, 厂长, 所长, 书记, 博士, 律师, 会计, 警官,
  教练, 主管, 护士长, 护师, 药师, 营养师, 健管师, 管理师, 副主任, 副教授, 老中医, 小朋友, 医助, 秘书, 顾问, 队长, 主治]
# Taken with the surname, as in 王总 and 李姐.
familiar_titles: [某某, 某, 总, 工, 姐, 哥, 叔, 婶, 姨, 伯, 嫂, 老, 妈, 爷, 董, 局, 处, 科, 队, 师]
after_person: [诉, 述, 说, 称, 讲, 自述, 自诉, 主诉, 代述, 代诉, 反映, 表示, 认为, 回忆, 提到, 提供, 否认, 拒绝, 同意,
  要求, 希望, 担心, 询问, 咨询, 知情, 知晓, 确认, 陪同, 陪诊, 陪检, 陪护, 陪伴, 代取, 代领, 代签, 代为, 签署, 签字,
  签名, 签收, 签发, 审核, 复核, 核对, 审阅, 复阅, 阅片, 读片, 会诊, 接诊, 主刀, 操作, 执行, 完成, 负责, 查体, 查房,
  采血, 录入, 记录, 出具, 开具, 解读, 讲解, 随访, 回访, 跟进, 接听, 来电, 致电, 电话, 通知, 告知, 提醒, 嘱, 叮嘱, 建议,
  介绍, 推荐, 指导, 安排, 协助, 照顾, 照料, 照看, 翻译, 沟通, 商量, 讨论, 联系, 同住, 来院, 来检, 来诊, 前来, 到院,
  到场, 在场, 就诊, 复诊, 门诊, 团队, 本人, 夫妇, 一家, 的意见, 的建议, 的号, 的门诊, 的报告, 的体检, 的电话, 的手机,
  的母亲, 的父亲, 的妻子, 的丈夫, 的儿子, 的女儿, 体健, 健在, 去世, 已故, 病故, 死于, 患有, 确诊, 患, 今年, 既往, 平素,
  去电, 取材, 镜检, 看过, 值班, 开的, 开方, 转介, 转诊, 记载, 描述, 帮忙, 送检, 接到, 缴费, 同行, 陪, 搀扶, 送来, 代,
  交代, 答复, 回复, 评估, 诊治, 诊断为, 调整, 制定, 处理, 出诊, 坐诊, 发出, 上门, 留言, 补做, 重做, 复扫, 复测, 扫查,
  看护, 护送, 陪送, 代收, 垫付, 上机, 报出, 配合, 口译, 知悉, 接手, 觉得, 补充, 没来, 的名字, 的标本, 的结果, 三位,
  三人, 两人, 看了, 写的, 打的, 转告, 回电, 休假, 请假, 同志, 两位, 二人, 医, 退休, 吸烟, 饮酒, 进行, 做的, 管, 转交,
  转达, 那里, 那边, 那儿, 手里, 办公室, 诊室, 出差, 拿错, 捎, 加您, 列入]
after_person_weakly: [的, 于, 在, 和, 与, 及, 是, 系, 为, 也, 将, 处, 等, 有, 对, 给, 把, 带, 来, 到, 从, 做, 每, 近,
  最近, 去年, 上周, 今日, 昨日, 本次, 目前, 共同, 一起, "、", 发现, 检查, 复查, 测, 未, 无, 不, 由, 予, 看, 送, 向, 用,
  开, 首, 多次, 长期, 一直, 拟, 亦, 加, 因]
# Surnames that are also words of grammar, so that 向医生 and 于门诊 name nobody.
ambiguous_surnames: [向, 于, 和, 同, 经, 由, 应, 任, 全, 曾, 常, 连, 都, 来, 本, 门, 时, 是, 其, 那, 过, 相, 从, 别, 位,
  各, 原, 成, 关, 须, 问, 养, 家, 住, 后, 通, 主, 总, 老, 师, 年, 会, 简, 尚, 管, 即, 当, 可, 要, 未, 信, 能, 达, 安,
  方, 单, 查, 解, 余, 房, 卫, 高, 行, 宣, 怀, 初, 明, 平]

# A clinical term follows or precedes these, however like a name it is spelt.
before_term: [患, 患有, 罹患, 确诊, 确诊为, 诊断为, 考虑, 考虑为, 疑似, 疑为, 符合, 除外, 排除, 合并, 并发, 继发, 感染,
  死于, 可见, 未见, 口服, 服用, 服, 加用, 改用, 停用, 换用, 外用, 使用, 采用, 选用, 曾用, 予, 予以, 给予, 注射, 静滴,
  滴注, 接种, 方选, 方用, 药用, 针刺, 艾灸, 取穴, 按揉, 按压, 多食, 少食, 多吃, 少吃, 忌食, 食用, 进食, 饮用, 练习,
  检出, 曾服, 另加, 换为, 改为, 加服, 中药, 用药, 治以, 辨证为, 可食, 宜食, 少喝, 多喝, 见, 示, 呈, 伴, 吃, 喝, 饮,
  吸入, 鼻喷, 雾化, 涂, 外敷, 滴, 含服, 肌注, 静推, 输注, 佐以, 配伍, 重用, 可用, 现用, 可选, 联合, 探及, 触及, 闻及,
  扪及, 未及, 自行加, 药物, 所用药, 处方药, 避开, 避免, 远离]
# These end like one of the above, but may stand before a name.
not_before_term: [意见, 看见, 遇见, 会见, 约见, 请示, 指示, 表示, 老伴, 同伴, 陪伴, 伙伴, 客服, 说服]
after_term: [氏, 征, 症, 病, 综合征, 综合症, 试验, 实验, 现象, 反射, 体征, 评分, 量表, 分级, 分型, 分期, 分类, 分区,
  指数, 公式, 标准, 定律, 曲线, 三联征, 三角, 法, 疗法, 术式, 手术, 切口, 囊肿, 结节, 细胞, 小体, 淋巴瘤, 肉瘤, 瘤, 癌,
  贫血, 溃疡, 骨折, 畸形, 脑病, 痴呆, 食管, 甲状腺炎, 菌, 杆菌, 球菌, 病毒, 抗体, 蛋白, 染色, 韧带, 筋膜, 间隙, 窝, 腺,
  穴, 汤, 丸, 散, 膏, 片, 胶囊, 颗粒, 注射液, 口服液, 滴眼液, 冲剂, 合剂, 疫苗, 试剂, 过敏, 运动, 饮食, 指南, 阴性,
  阳性, "(+", "(-", 音, 点, 区, 系统, 方案, 分级法, 奇穴, 角, 线, 位, 管, 孔, 环, 纹, 斑, 痣, 疝, 挛缩, 损伤, 神经, 液,
  虫, 面容, 步态, 转位, 腔, 窦, 膜, 裂, 征象, 分数, 积分, 问卷, 滴丸, 软膏, 喷剂, 呼吸音, 呼吸未, 肌瘤, 脑炎, 肺炎,
  肝炎, 昔布, 他汀, 沙坦, 地平, 洛尔, 普利, 霉素, 西林, 沙星, 替尼, 单抗, 不动杆菌, 肉芽肿, 动脉炎, 关节炎, 皮炎, 肾炎,
  共济失调, 麻痹, 白血病, 不耐受, 已停用, 已停服, 减量, 加量, 疗效, 灌注, 角化]
# These begin like one of the above, but may follow a name.
not_after_term: [病情, 病史, 病历, 病理, 病程, 病故, 病逝, 病重, 病危, 病假, 病休, 症状, 征得, 征求, 法官, 散步, 片子,
  过敏史, 手术后, 运动后, 运动量, 运动时, 饮食不, 饮食偏, 饮食习惯, 饮食控制, 饮食清淡, 癌胚, 点头, 区分, 位于, 管理,
  线上, 环境, 系统地, 方案调整]

# Places. A `sure` ending seldom ends anything else, and a `loose` one often does.
sure_address_endings: [小区, 社区, 街道, 大道, 大街, 胡同, 花园, 家园, 公寓, 大厦, 新村, 山庄, 别墅, 广场, 名苑, 华庭,
  豪庭, 雅苑, 嘉园, 佳苑, 公馆, 家属院, 家属楼, 家属区, 宿舍, 大院, 新城, 工业园, 产业园, 科技园, 开发区, 养老院,
  敬老院, 福利院, 村, 镇, 乡, 屯, 寨, 嘎查, 苏木, 农场, 林场, 牧场, 交叉口, 路口, 交汇处, 巷子, 弄堂, 公园, 小镇, 新区,
  园区, 高新区]
loose_address_endings: [省, 市, 区, 县, 旗, 盟, 州, 路, 街, 巷, 弄, 里, 庄, 苑, 园, 府, 城, 湾, 庭, 居, 坊, 邸, 郡, 阁,
  岸, 岛, 沟, 坪, 堡, 营, 桥, 楼, 院, 道, 厦, 舍, 寓]
sure_employer_endings: [公司, 集团, 厂, 银行, 支行, 分行, 信用社, 大学, 学院, 学校, 中学, 小学, 附中, 附小, 一中, 二中,
  三中, 四中, 五中, 高中, 职高, 技校, 幼儿园, 研究所, 研究院, 设计院, 事务所, 派出所, 供电所, 管理局, 分局, 总局, 法院,
  检察院, 政府, 委员会, 管委会, 居委会, 村委会, 办事处, 合作社, 出版社, 报社, 旅行社, 电视台, 图书馆, 博物馆, 酒店,
  宾馆, 饭店, 餐厅, 商场, 超市, 煤矿, 铁矿, 油田, 电站, 部队, 大队, 支队, 车队, 工作室, 重工, 物流, 科技, 实业, 控股,
  股份, 证券, 航空, 地产, 置业, 电子, 电器, 汽车, 机械, 化工, 钢铁, 建工, 制药, 药业, 矿业, 教育, 医药, 速运, 快递,
  传媒, 食品, 服饰, 建设, 能源, 电力, 通信, 电信, 铁路局, 公安局, 税务局, 商行, 商店, 门店, 分店, 药房, 药店, 律所,
  工程处, 管理处, 项目部, 工程局, 保险, 人寿, 基金, 光能, 光电, 电气, 纺织, 酒业, 乳业, 纸业, 铝业, 零部件, 工队,
  地质队, 歌舞团, 剧团, 面馆, 饭馆, 餐馆, 酒楼, 茶楼, 菜场, 菜市场, 发廊, 理发店, 洗车行, 汽修店, 物业, 机务段, 车务段,
  工务段, 车辆段, 驾校, 建材, 铸造, 置地, 租赁, 广告, 软件, 通讯, 装饰, 商贸, 贸易, 船务, 港务, 水务, 燃气, 邮政, 烟草,
  冷库, 仓储, 牧业, 渔业, 养殖场, 种业, 农业, 林业, 铜业, 盐业, 茶业, 木业, 鞋业, 管业, 泵业, 钢业, 煤业, 锂业, 石化,
  精密, 精工, 人力, 半导体, 新材, 智能, 环保, 家居, 家电, 家政, 家纺, 五金, 模具, 印务, 陶瓷, 水泥, 电缆, 电机, 轴承,
  造船, 海运, 航运, 货运, 客运, 公交, 地铁, 投资, 资本, 信托, 期货, 文旅, 影业, 百货, 商城, 餐饮, 粮油, 饲料, 制衣,
  制造, 储备库, 粮库, 油库, 会所, 俱乐部, 加油站, 收费站, 变电站, 工厂, 小学部, 中队, 服务区, 劳务]
loose_employer_endings: [局, 所, 院, 矿, 店, 站, 队, 厅, 部, 委, 办, 处, 社, 馆, 行, 段, 场, 港, 中心, 车间, 市场,
  基地, 铺, 坊, 吧, 楼, 咨询, 生物, 网络]
sure_before_home: [家住, 住在, 住于, 现住, 现居, 居于, 居住于, 居住在, 定居于, 定居在, 常住, 暂住, 租住, 租住在, 租住于,
  独居于, 迁居, 迁至, 迁入, 移居, 搬到, 搬至, 搬入, 搬进, 住进, 原址, 新址, 家在, 老家在, 房在, 祖籍, 籍贯, 户籍在,
  户口在, 寄至, 寄到, 寄往, 快递至, 快递到]
loose_before_home: [住, 定居, 借住, 借住在, 入住, 久居, 搬去, 搬回, 回到, 返回, 老家, 生于, 出生于, 出生在, 生长于,
  生活在, 生活于, 来自, 原籍, 户籍, 户籍地, 住处, 住所, 住址, 地址, 地点, 居住地, 寄, 送至, 送到, 同住, 所住, 原住,
  上门至, 地址改为, 家位于, 处位于, 址位于]
after_home: [居住, 生活, 定居, 租住, 租房, 居民, 村民, 住户, 业主, 人氏, 长大, 务农, 家中, 老家, 养老, 回来, 老宅, 搬到,
  搬至, 搬来, 搬走, 迁至]
sure_before_work: [就职于, 任职于, 供职于, 受雇于, 效力于, 任教于, 服役于, 退休于, 就读于, 毕业于, 考入, 跳槽到, 跳槽至]
loose_before_work: [工作于, 就读, 入职, 调入, 调至, 调到, 调往, 派驻, 外派至, 经营, 开办, 创办, 单位, 雇主, 东家, 任职,
  就职, 供职, 现任, 曾任, 抄送, 调回, 转入, 转到, 离开, 加入, 应聘, 辞去, 承包]
after_work: [工作, 上班, 任职, 就职, 供职, 任教, 执教, 打工, 务工, 实习, 服役, 就读, 上学, 读书, 念书, 从事, 担任, 任,
  做, 当, 干, 负责, 送外卖, 送快递, 开车, 退休, 离职, 辞职, 下岗, 内退, 员工, 职工, 职员, 干部, 工人, 教师, 老师, 学生,
  司机, 工程师, 程序员, 会计, 销售, 保安, 厨师, 民警, 高管, 经理, 主管, 柜员, 骑手, 团检, 组织, 统一, 安排, 人事, 工会,
  校长, 帮工, 学徒, 下井, 后厨, 护士, 医生, 技师, 保洁, 收银, 总监, 主任, 科长, 老板, 法人, 负责人, 要求, 的同事, 同事,
  客户经理, 车间, 后勤, 传达室, 买断, 运动员, 教练, 技工, 电工, 焊工, 操作工, 业务员, 营业员, 服务员, 公务员, 乘务员,
  科员, 文员, 教书, 帮厨, 帮忙, 摆摊, 跑业务, 打杂, 派到, 派遣, 派驻, 派往, 外派]
# A place's name starts after these, and stops before those.
before_phrase: [在, 于, 从, 由, 到, 至, 往, 去, 沿, 是, 系, 为, 任, 的, 与, 和, 及, 经, 向, 给, 对, 被, 离, 距, 原, 属,
  受, 随, 转, 患者, 受检者, 本人, 其, 现, 曾, 因, 参加, 老家, 应, 据, 按, 更新为, 改为]
after_phrase: [附近, 一带, 旁, 对面, 周边, 期间, 以来, 多年, 后, 内, 里的, 的, 人, 等, 时, 已, 至今, 新居, 平房,
  自建房, 有关, 相关, 所致, 以后, 之后, 井下, 步行, 人事部, 工会, 家属区, 人力资源部, 来院, 到院, 入院, 住院, 出院,
  转院, 开店, 看店, 到店, 进厂, 办厂, 自行, 进行, 举行, 执行]
# A phrase made only of these names no one place.
general_places: [某, 一家, 一个, 一所, 该, 本, 贵, 我, 原, 现, 新, 老, 旧, 大, 小, 其他, 所在, 当地, 本地, 外地, 异地,
  原籍, 国内, 国外, 境外, 海外, 南方, 北方, 沿海, 内陆, 高原, 平原, 山区, 牧区, 林区, 矿区, 疫区, 郊区, 市区, 城区,
  城市, 城镇, 乡镇, 农村, 乡村, 乡下, 县城, 老家, 家, 家里, 附近, 偏远, 地区, 地方, 环境, 基层, 上级, 私营, 民营, 国有,
  国营, 外资, 大型, 小型, 国企, 外企, 私企, 企业, 单位, 机关, 事业, 机构, 工, 工地, 工厂, 车间, 井下, 户外, 室外, 室内,
  野外, 高温, 高空, 一线, 办公室, 写字楼, 食堂, 仓库, 实验室, 化工, 纺织, 印染, 电子, 机械, 钢铁, 炼钢, 炼铁, 水泥,
  石材, 陶瓷, 玻璃, 家具, 造纸, 印刷, 皮革, 制鞋, 鞋, 服装, 食品, 制药, 药, 农药, 化肥, 橡胶, 塑料, 电镀, 电池, 油漆,
  石棉, 铸造, 冶炼, 建筑, 装修, 运输, 物流, 快递, 外贸, 贸易, 保险, 广告, 互联网, 软件, 科技, 金融, 汽车, 汽修, 修理,
  加工, 养殖, 屠宰, 煤, 砖, 电, 烟, 酒, 体检, 医疗, 试剂, 旅游, 老年, 行业, 人, 有限, 责任, 人事, 人力资源, 门诊, 住院,
  检验, 放射, 影像, 超声, 高层, 低层, 顶层, 后勤, 部门, 场所, 同, 在场, 年度, 公园, 女儿, 儿子, 父母, 亲戚, 朋友, 子女,
  不同, 多家, 两家, 各家, 几家, 别家, 哪家, 同一, 任何, 别的, 其它, 另一, 农, 林, 粮食, 餐饮, 材料, 信息, 网络, 生物,
  数据, 包装, 制造, 库区, 厂区, 营区, 高发, 表妹, 有资质, 就近]
# A hospital that a sentence names is removed. One that heads a report is not.
places_of_care: [医院, 附院, 卫生院, 保健院, 卫生服务中心, 卫生服务站, 卫生室, 卫生所, 诊所, 门诊部, 体检中心,
  健康管理中心, 医学中心, 医疗中心, 检验中心, 检验所, 疾控中心, 分院, 院区, 中医院, 疗养院, 防治院, 防治所, 职防院,
  急救中心, 康复中心, 透析中心, 影像中心, 齿科, 医馆]
# After a brand or a town, these too name a place of care, as in 瑞禾口腔.
specialties: [眼科, 口腔, 牙科, 骨科, 妇产, 妇幼, 妇科, 儿科, 男科, 肛肠, 医美, 整形, 体检, 中医, 医疗, 医学, 医学检验,
  医学检验实验室, 实验室, 堂, 药堂, 国医堂, 东院, 西院, 南院, 北院, 总院, 本部, 一院, 二院, 三院, 四院, 五院, 六院,
  七院, 八院, 九院, 十院, 肿瘤, 胸科, 疾控]
# Known by these names alone, as in 在阜外手术.
famous_hospitals: [协和, 华西, 湘雅, 阜外, 安贞, 瑞金, 仁济, 同济, 齐鲁, 西京, 宣武, 天坛, 积水潭, 华山, 长海, 长征,
  盛京, 唐都, 邵逸夫, 北医三院, 北医六院, 中日友好, 广安门, 浙一, 浙二, 省医, 省立, 和睦家, 美年, 爱康, 慈铭]
# With nothing before them, these name no one hospital.
kinds_of_hospital: [三甲, 三级, 二级, 三级甲等, 正规, 专科, 综合, 综合性, 定点, 公立, 私立, 教学, 就近, 相关, 有关,
  肿瘤, 口腔, 眼科, 儿童, 妇幼, 妇产, 胸科, 骨科, 中医, 中, 传染病, 精神, 精神病, 职业病, 皮肤病, 心血管, 康复, 健康,
  外]
# These issue guidelines, and are kept.
medical_bodies: [医学会, 学会, 协会, 联盟, 卫健委, 卫生组织, 卫生部, 健康委员会, 专家委员会]

# Surnames that are more often ordinary words, and so count only in prose, where the model has a say.
rare_surnames: >-
  查朴岩刀玉时水云凤和计伏明贝席强危支经干宣丰巴弓牧山车班仰秋伊暴祖束幸司印宿白怀从索咸赖蔺阴能苍双闻贡劳扶堵宰桂寿通边农别充慕习宦鱼容易慎戈终居衡步都满弘国广禄阙东沃利越隆师晁勾融那空毋养须巢相后红权盖益公来海哈么门原展敬商南普母丑初战兆鹿修茹阳青可火化才代提铁朗钞郄逢衣荀粘揭麻奉占官应励求羊过年言楼全皮井平薄乌赫鲜银宾呼冶斯元智植富尧闭况豆尔亢
japanese_surnames: [佐藤, 铃木, 高桥, 田中, 伊藤, 渡边, 山本, 中村, 小林, 加藤, 吉田, 山田, 山口, 松本, 井上, 木村,
  清水, 山崎, 池田, 石川, 小川, 藤田, 冈田, 中岛]
# Often in a given name, though not enough to show one.
possible_name_characters: >-
  一三之乃久义乐乔九乾予二云五亚亦亭京亿今仕令仪仲任伊伍传伦伯佑余佩侠保俭修倍倡健元兆先克全公六其典养冉军冠冰凡凯则初利前剑力功加务劲勋勤北千升午半卉协卓南占卿厚原友双发叔古可台史叶吉同名向启吾呈周和咏品唐善喜四团园圆圣在地坚垚城培基堂增墨士壮声复多夜大太夫央奇奋奎奕奥好如妃妙妞妹姑姬娃娣婵孝孟季孙守宗宝实宣宪宸容宽寅寒寿尊尔尚尧屏岐岩岭岳峥峻崇嵩巍川州巧布帅希常年幸幼广应度庭廉延廷开弘弟归当彦彩影征得从微心必忆忍念怀恩恬悠情想意慈慕慎懿战扬拓招持挺捷政敬斯方旗旋日早时旺昀昆昌易昕星映昭晋晟普晔暖曙曼有朋朔望朝期木未本朵权村来杉杏杭枝枫柔柱标树校栓根格桃梁棋棠森楚榕槐樱橙欧歌正步武毓水汉池汝沐沛沙泉法泓泰津洲流济浪润淳深添渊渝渡湖湘源溪满滔滨漫潮澄灏灵灿炎炳点烈焕照熙燃爽牛猛献玄珠球理琨琰璋璞瓜甘田甫申男留登百益盈盛省真石研硕碧磐祖禄禹禾秉科程穆穗章童端竹笑笛筱箐米粉粤紫纪纯纲绍经继绪维绮绿缘羽翎翰耀联育臣自至舒舜舟航艺节芊芙芷苏苗茂茗荃荔荷莎莲莺菁菡萧葵蒙蓝蔓薰藏虎虹蛋蝶融行衡裕西观言誉诺谊谦谨豆豫贝贞赐赛赟起越跃路轶辰达进连迎迪逢通道遥邦郁醒野鉴钊钟钦钧铁铮银锡锦镇闯闻隆隽雁雄雍霄霆霏霖靖韬音顶顺颂领风馥香驰骞魁鲁鲲鸾鹤鹰鹿麒麟黎默鼎齐若郎根柱娣婆仔妮囡贤中
  蕙采儿芃苒荞莘菀菱萃萦葆蔷蕴藜芹芮苓茉茵荟莞蕤薏珈珮琬琮瑷璨璧瓒玺珩珉琤瑀璎珞玟玫琅瑭嫦媚婀姿娆婳嬿妩姮娓
  昶晏晞晟晧曜旻昉暄曈朗烁焘煊熠炫烽燊淞沅沣洵浚涌淇渭湛溢漪澍濛瀚灏泊泠汀汐洺涤淦滕桢棣楷槿樟榆柠栩桦梧椿枚柯
  钧铎铖锴镕鑫钏锟锷铠骁骐骥驹鹭鸥鹃鹂鸽翊翌翀翼羿峤崴嵘巍岱岷屹崎岑崧懋恺悌惟愉慷憬忱怿恪劭勉劼勃勐奂弈弛弼彰
  靓靳韶颐颢颀謇诚询谋谕谱诵赓赞贻赢轲辕迅逊遐邈郡酉隽雯霈霭鼐黛齐孚孜孺宥宬宾寰尹巽帜庚廪彧徽懿捷振挚敦斐旦设词
# Never in a given name. One of these all but rules a name out.
nameless_characters: >-
  病症癌瘤炎痛疼痒肿疹疮疡痔疝瘫痫瘘疣痣癣疾患诊疗药毒菌血尿便粪痰汗脓压糖脂酸酶胞肝胆脾胰肾肺胃肠腺脑胸腹腰颈臂腿膝肢骨肌脉膜腔囊壁椎眼耳鼻喉咽牙齿舌唇乳孕死亡故检查测验术剂液灶低增减降缺异变硬厚
  窦瓣隔裂纹膈肋脊髓颅睑瞳龈龋颌颞枕跖趾踝髋骶肛阑盂囊泡栓狭窄扩隆凹糜烂渗钙糙稀疏弥窄肽胺酮醇酯苷唑酰嗪啶哌苯胍呋噻吡嘌呤腈醛酚钠钾镁磷氯碘
  甚的了着过吗呢吧是在把被给让请嘱与及或并且但而因已将未无不没否均都也还很较最更每各该此这其我你您他她们个些等于由从到往对说诉述称需应须要可会能曾后前左右侧内外上下患者男女岁号次院科室部区服用吃喝做找来去

# Clinical words that are spelt like a name or a place, or hold one: eponyms, drugs, herbs, acupoints,
# foods, anatomy and findings. No name is sought inside one.
clinical_terms: [代谢科, 桥本, 墨菲, 莫菲, 麦氏, 巴宾斯基, 巴彬斯基, 霍夫曼, 克尼格, 布鲁津斯基, 罗姆伯格, 帕金森, 阿尔茨海默,
  阿尔兹海默, 克罗恩, 雷诺, 吉尔伯特, 川崎, 白塞, 贝赫切特, 梅尼埃, 美尼尔, 马凡, 马方, 库欣, 柯兴, 霍奇金, 何杰金,
  卡波西, 范可尼, 唐氏, 杜氏, 格雷夫斯, 艾迪生, 阿狄森, 巴雷特, 巴瑞特, 贝克, 贝尔, 威尔逊, 亨廷顿, 特纳, 林奇,
  格林巴利, 吉兰, 巴雷, 莱姆, 登革, 布鲁, 李斯特, 鲍曼, 克雷伯, 沙门, 志贺, 朗格汉斯, 施万, 许莫, 施莫尔, 道格拉斯,
  纳氏, 纳博特, 巴氏, 文氏, 莫氏, 罗氏, 雅培, 西门子, 贝克曼, 迈瑞, 飞利浦, 奥林巴斯, 希森美康, 汉密尔顿, 匹兹堡, 石原,
  林纳, 韦伯, 凯格尔, 多普勒, 霍尔特, 布加, 尤文, 佩吉特, 赫伯登, 奥本海姆, 戈登, 查多克, 拉塞格, 托马斯, 麦克伯尼,
  席汉, 舍格伦, 强直, 法洛, 艾森曼格, 布鲁加达, 浦肯野, 希氏, 奥迪, 阿米巴, 阿弗他, 格拉斯哥, 弗雷明汉, 格里森,
  蒙特利尔, 洛杉矶, 巴塞罗那, 米兰, 罗马, 纽约, 波士顿, 地中海, 华支睾, 贾第, 毕氏, 惠普尔, 兰尾, 高雪, 戈谢, 夏科,
  安氏, 马氏, 阿普加, 瓦氏, 魏氏, 范登白, 黎氏, 金葡, 舒张, 屈光, 屈伸, 屈曲, 宫体, 宫底, 宫内, 红润, 少华, 纯音, 光团,
  余光, 张口, 张力, 高蛋白, 高纤维, 阳明, 少阳, 太阳, 张仲景, 李时珍, 孙思邈, 艾伦试验, 竹本, 木村病, "木村-", 年度,
  尚清, 尚可见, 洁牙, 启闭, 不动杆菌, 蓝氏, 平素, 纵隔, 白介素, 余额, 尚佳, 尚稳, 尚平, 尚软, 尚齐, 尚完整, 尚属, 尚需,
  尚能, 尚有, 尚存, 尚轻, 高切, 低切, 中切, 简要, 简称, 简易, 章节, 盖章, 封闭, 封堵, 朗格汉斯细胞, 全口, 全血, 全天,
  全面, 全部, 住院, 老家, 健康, 大三阳, 小三阳, 尚可, 尚好, 尚均, 尚光, 尚正常, 尚规, 尚在, 尚未, 尚无, 尚不, 条索,
  索条, 叶间, 叶内, 段间, 上叶, 中叶, 下叶, 舌叶, 右叶, 小叶, 分叶, 额叶, 顶叶, 颞叶, 枕叶, 侧叶, 后叶, 前叶, 林格液,
  林格氏, 罗阿窦, 罗-阿, 阿-斯, 马尔尼菲, 柏子仁, 郁李仁, 酸枣仁, 火麻仁, 益智仁, 夜交藤, 安康信, 普米克, 辅舒良,
  雷诺考特, 钙化, 强回声, 强光, 无回声, 等回声, 声影, 彗星尾, 星状, 卫星灶, 云雾, 云絮, 斑片, 片状, 点状, 团状, 花瓣,
  菜花, 蜂窝, 双轨, 平滑, 平整, 平直, 平坦, 平软, 平卧, 平均, 水平, 水肿, 清晰, 欠清, 清楚, 透明, 透亮, 透声, 明显,
  完整, 连续, 通畅, 充盈, 饱满, 丰富, 均匀, 致密, 细密, 密实, 圆钝, 锐利, 居中, 对称, 自然, 正常, 良好, 良性, 阳性,
  阴性, 轻度, 中度, 重度, 增强, 增生, 增高, 升高, 偏高, 较高, 过高, 最高, 身高, 高值, 高限, 高音, 高电压, 高耸, 高尖,
  高凝, 高渗, 高钾, 高钠, 高盐, 高糖, 高嘌呤, 高强度, 高级别, 高分化, 高代谢, 高风险, 高倍, 高位, 高发, 扩张, 曲张,
  怒张, 紧张, 迂曲, 弯曲, 扭曲, 偏曲, 曲度, 曲线, 肺门, 肝门, 肾门, 脾门, 幽门, 贲门, 肛门, 门齿, 门脉, 门诊, 血管,
  气管, 胆管, 导管, 食管, 椎管, 管径, 管状, 管型, 结石, 牙石, 粪石, 耳石, 子宫, 宫角, 宫口, 宫壁, 宫缩, 心房, 前房,
  房室, 房间隔, 房性, 房早, 房角, 乳房, 多房, 单房, 单发, 单核, 单个, 包裹, 包绕, 包皮, 心包, 边界, 边缘, 周径, 外周,
  肛周, 牙周, 脐周, 肩周, 余部, 余脑, 余双, 余右, 余左, 其余, 残余, 左上, 左下, 左前, 左后, 左支, 左束支, 左冠, 左偏,
  左移, 左旋, 左半, 横向, 纵向, 逆向, 反向, 向上, 向下, 向内, 向外, 上方, 下方, 前方, 后方, 毛囊, 毛发, 绒毛, 纤毛,
  白膜, 白线, 白色, 白蛋, 苍白, 蛋白, 发白, 灰白, 红白, 红肿, 红斑, 红色, 潮红, 鲜红, 暗红, 淡红, 蓝色, 青紫, 紫绀,
  金属, 黄白, 黄绿, 深黄, 棕黄, 萎黄, 黄痰, 温度, 体温, 温阳, 温补, 阳虚, 阴虚, 肾阳, 肝阳, 气郁, 抑郁, 焦虑, 焦躁,
  易激, 常量, 异常, 通常, 日常, 时常, 失常, 全层, 全段, 全腹, 全心, 完全, 不全, 全麻, 麻木, 麻醉, 盲区, 程序, 病程,
  成形, 形成, 成像, 成角, 成簇, 成团, 游离, 游走, 游泳, 解剖, 缓解, 溶解, 分解, 施行, 施术, 谷值, 谷氨, 卵圆, 半月,
  弓背, 弓形, 动脉弓, 椎弓, 足弓, 韧带, 项背, 颈项, 盘状, 视盘, 杯盘, 间盘, 桡侧, 尺侧, 舟骨, 月骨, 海绵, 丘脑, 丘疹,
  苍白球, 池旁, 环池, 脑池, 豆状, 冠状, 冠脉, 放射冠, 辐辏, 晶体, 晶状体, 玻璃体, 巩膜, 虹膜, 翼状, 胬肉, 沙眼, 麦粒肿,
  霰粒肿, 甲床, 苔藓, 荨麻疹, 湿疹, 花斑, 雀斑, 汗斑, 鸡眼, 龟头, 精索, 乔本, 山田分型, 江米, 高粱, 黄花菜, 罗非鱼,
  金针菇, 甘蓝, 乌梅, 桂圆, 莲子, 秋葵, 冬瓜, 茅台, 汾酒, 龙井, 普洱, 麦当劳, 肯德基, 常温, 应激, 反应, 相应, 对应,
  适应, 应力, 过敏, 敏感, 安返, 安装, 安置, 康复科, 神志, 神情, 神疲, 易怒, 易饥, 易醒, 易汗, 易感, 易疲, 肖似, 顺钟向,
  逆钟向, 小梁, 小柳原田, 菊池, 高安动脉, 库斯莫尔, 尤卓尔, 纳差, 纳可, 盗汗, 健忘, 多梦, 多汗, 舌红, 舌胖, 舌暗, 苔白,
  苔黄, 脉弦, 脉沉, 脉滑, 脉细, 清亮, 淡黄, 光整, 光滑, 光锥, 明晨, 明早, 明日, 今晨, 次晨, 常大, 白球比, 某种, 某些,
  某个, 某项, 某一, 毛滴虫, 高灵敏, 余肺, 高热, 叶下珠, 靳三针, 舒张末, 神清, 青年, 老年, 中年, 少年, 常年, 中风, 查体,
  宫旁, 初潮, 温馨提示, 温水, 方才, 阿司匹林, 华法林, 林可霉素, 万古霉素, 罗红霉素, 胺碘酮, 倍他乐克, 络活喜, 代文,
  拜唐苹, 拜新同, 格华止, 立普妥, 波立维, 优甲乐, 康忻, 安博维, 安博诺, 施慧达, 金水宝, 百令, 可定, 舒降之, 科素亚,
  海捷亚, 雅施达, 洛汀新, 蒙诺, 美卡素, 波依定, 泰嘉, 倍林达, 拜瑞妥, 达美康, 亚莫利, 诺和灵, 诺和锐, 诺和龙, 诺和泰,
  诺和力, 优泌林, 优泌乐, 来得时, 甘舒霖, 捷诺维, 安达唐, 欧唐静, 赛治, 雷替斯, 立加利仙, 优立通, 洛赛克, 耐信, 达喜,
  吗丁啉, 思密达, 易善复, 优思弗, 博路定, 韦瑞德, 贺普丁, 钙尔奇, 罗盖全, 福善美, 迪巧, 芬必得, 扶他林, 西乐葆, 泰诺,
  开瑞坦, 顺尔宁, 舒利迭, 信必可, 万托林, 沐舒坦, 弥可保, 敏使朗, 西比灵, 思诺思, 安定, 舒乐安定, 左洛复, 百忧解,
  黛力新, 来士普, 美多芭, 安理申, 保列治, 哈乐, 万艾可, 希爱力, 妈富隆, 优思明, 达英, 达芙通, 曼月乐, 爱乐维, 善存,
  海露, 玻璃酸, 地高辛, 卡马西平, 苯妥英, 利福平, 利多卡因, 曲马多, 吗啡, 可待因, 安乃近, 白加黑, 康泰克, 马应龙,
  云南白药, 季德胜, 王氏保赤, 苏合香, 安宫牛黄, 同仁堂, 黄连素, 谷维素, 叶黄素, 叶酸, 甘露醇, 甘精, 门冬, 赖脯,
  曲美他嗪, 单硝酸, 罗格列酮, 西地那非, 他达拉非, 司美格鲁肽, 利拉鲁肽, 阿莫西林, 美托洛尔, 尼可地尔, 普罗帕酮, 左氧,
  莫西沙星, 伊曲康唑, 金霉素, 金刚烷胺, 氯雷他定, 孟鲁司特, 沙丁胺醇, 艾司唑仑, 唑吡坦, 舍曲林, 文拉法辛, 米氮平,
  奥氮平, 血脂康, 脑心通, 稳心, 乐脉, 连花清瘟, 双黄连, 藿香正气, 金匮, 左归, 右归, 玉屏风, 逍遥, 小金丸, 乳癖消,
  龙胆泻肝, 黄芪, 黄芩, 黄连, 黄柏, 黄精, 白术, 白芍, 白芷, 白及, 白薇, 白蔹, 白前, 白果, 白茅根, 白鲜皮, 白头翁,
  白扁豆, 白花蛇舌草, 当归, 陈皮, 杜仲, 何首乌, 徐长卿, 刘寄奴, 王不留行, 夏枯草, 金银花, 金樱子, 金钱草, 马齿苋,
  马钱子, 马勃, 路路通, 甘草, 甘松, 甘遂, 柴胡, 党参, 丹参, 玄参, 苦参, 沙参, 人参, 西洋参, 麦冬, 天冬, 麦芽, 谷芽,
  苏叶, 苏木, 苏子, 紫苏, 紫菀, 紫草, 连翘, 桑叶, 桑枝, 桑葚, 桑寄生, 桂枝, 肉桂, 石斛, 石膏, 石韦, 石菖蒲, 石决明,
  决明子, 车前, 龙骨, 龙胆, 牛膝, 牛黄, 牛蒡, 葛根, 茯苓, 泽泻, 泽兰, 佩兰, 山药, 山楂, 山茱萸, 吴茱萸, 熟地, 生地,
  半夏, 贝母, 川芎, 红花, 桃仁, 杏仁, 郁金, 香附, 木香, 沉香, 丁香, 乳香, 藿香, 姜黄, 高良姜, 干姜, 生姜, 艾叶, 荷叶,
  秦艽, 秦皮, 常山, 辛夷, 细辛, 苍术, 厚朴, 远志, 合欢, 朱砂, 雷公藤, 钩藤, 天麻, 菊花, 薄荷, 蒲公英, 蒲黄, 鱼腥草,
  益母草, 茵陈, 青蒿, 青黛, 青皮, 女贞子, 墨旱莲, 仙茅, 淫羊藿, 巴戟天, 锁阳, 续断, 灵芝, 三七, 阿胶, 枸杞, 百合, 玉竹,
  芦根, 竹茹, 海金沙, 鸡内金, 罗布麻, 罗汉果, 胡黄连, 冬虫夏草, 凌霄花, 款冬花, 红景天, 刺五加, 五味子, 白豆蔻, 砂仁,
  元胡, 延胡索, 莱菔子, 宣木瓜, 足三里, 手三里, 三阴交, 关元, 曲池, 曲泽, 曲泉, 合谷, 申脉, 商阳, 商丘, 孔最, 太冲,
  太溪, 太白, 太渊, 涌泉, 百会, 风池, 风门, 内关, 外关, 神门, 中脘, 天枢, 气海, 血海, 丰隆, 阳陵泉, 阴陵泉, 委中, 承山,
  昆仑, 迎香, 印堂, 睛明, 肩井, 大椎, 命门, 章门, 期门, 梁丘, 梁门, 金门, 华盖, 少商, 少海, 列缺, 鱼际, 劳宫, 居髎,
  环跳, 安眠, 杨梅, 黄桃, 龙眼, 石榴, 西兰花, 马铃薯, 燕麦, 玉米, 木耳, 海带, 洋葱, 白酒, 黄酒, 黄豆, 黄瓜, 花生, 花粉,
  艾蒿, 柳树, 杨树, 梧桐, 白桦, 香菜, 芒果, 蓝莓, 柠檬, 牛奶, 牛肉, 胡萝卜, 花青素, 小米, 小麦, 薏米, 太极, 八段锦,
  五禽戏, 瑜伽, 黄斑, 黄疸, 黄体, 黄染, 黄韧带, 黄色, 白细胞, 白蛋白, 白内障, 白带, 白斑, 白质, 白血病, 白癜风, 白苔,
  白天, 高血压, 高血脂, 高血糖, 高密度, 高回声, 高信号, 高尿酸, 高脂, 高度, 高危, 高龄, 高温, 高原, 高清, 高频, 高分辨,
  高敏, 马蹄肾, 马尾, 海马, 杏仁核, 毛糙, 毛玻璃, 毛细, 毛刺, 陈旧, 康复, 严重, 程度, 周围, 周边, 周期, 周身, 周岁,
  周一, 周二, 周三, 周四, 周五, 周六, 周日, 周末, 左侧, 左叶, 左心, 左室, 左房, 左肾, 左肺, 左乳, 左眼, 左耳, 尾状叶,
  方叶, 余未, 余无, 余各, 常规, 常见, 全程, 全身, 全科, 方案, 方法, 方向, 方式, 方便, 包膜, 包块, 房颤, 窦性, 宫颈,
  宫腔, 甘油, 谷丙, 谷草, 梅毒, 罗音, 钟摆, 田字格, 金标准, 金黄色, 石蜡, 安静, 安全, 安排, 平稳, 平扫, 冷静, 成人,
  成功, 齐全, 颜色, 颜面, 雷达, 凌晨, 夏季, 夏天, 于今, 向心, 任何, 曾经, 关节, 关注, 管腔, 管壁, 项目, 单位, 单纯,
  单侧, 卫生, 苔薄白, 舌淡红, 高峰流速, 高峰期, 高峰值, 高峰时, 高峰延迟, 高峰后移, 高峰前移, 高峰提前, 高峰出现,
  高峰年龄, 高峰季, 分泌高峰, 血糖高峰, 发病高峰, 浓度高峰, 流量高峰, 流速高峰, 充盈高峰, 摄取高峰, 就诊高峰, 体检高峰,
  早高峰, 晚高峰, 晨高峰, 达高峰, 达到高峰, 白露前后, 白露节气, 白露时节, 白露过后, 尿路, 通路, 旁路, 入路, 环路, 回路,
  短路, 走路, 思路, 视路, 肝区, 肾区, 脾区, 胆囊区, 心前区, 黄斑区, 基底节区, 瓣区, 听诊区, 回声区, 密度区, 信号区,
  暗区, 术区, 病区, 鞍区, 附件区, 腹股沟, 脑沟, 局部, 局灶, 局限, 所见, 门静脉, 心室, 脑室, 侧脑室, 斑块, 胰岛, 岛叶,
  脑桥, 肌桥, 骨桥, 搭桥, 牙桥, 柏油, 申请, 房子, 赫赛汀, 少言, 少精, 少尿, 少动, 少量, 少许, 一周, 每周, 本周, 上周,
  下周, 两周, 查甲功, 小红书, 心内科, 心外科, 内科, 外科, 妇科, 眼科, 骨科, 儿科, 男科, 专科, 肾内, 神经, 消化, 呼吸,
  内分泌, 泌尿, 普外, 肝胆, 血液, 风湿, 皮肤, 口腔, 耳鼻喉, 甲乳, 营养, 心理, 心脏, 心血管, 心电, 心率, 心律, 心肌,
  束支, 平原, 家庭, 明细, 亢进, 甲亢, 代谢, 代偿, 单一, 普拉提, 电子报告, 电子版, 电子胃镜, 电子肠镜, 电子病历,
  电子处方, 电子邮, 任务, 管床, 经治, 经管, 首诊, 责任, 值班, 坐诊, 全职, 高年资, 家庭医生, 万爽力, 麦克默里, 秋水仙碱,
  水飞蓟, 诺欣妥, 金纳多, 银杏叶, 康力龙, 安体舒通, 利君沙, 希刻劳, 易蒙停, 金双歧, 培菲康, 荆花胃康, 乌灵, 坤泰,
  冬凌草, 常乐康, 思连康, 易善力, 甘利欣, 天晴甘平, 文迪雅, 安唐静, 欧唐宁, 白甲, 窦缓, 窦速, 窦律, 宫寒, 青光眼,
  梅核气, 毛周角化, 毛母质, 黑棘皮, 杵状, 扁平, 高尔夫, 富贵包, 房扑, 房缺, 房速, 支扩, 奇叶, 马赛克, 铺路石, 甲减,
  甲功, 乳增, 石淋, 梅尼尔, 亚宁定, 安内真, 玄宁, 欣然片, 司乐平, 尼福达, 圣通平, 平欣, 美百乐, 瑞旨, 托妥, 阿乐,
  优力平, 辛可, 力平之, 泽之浩, 泰毕全, 艾乐妥, 安步乐克, 凯时, 贝前列, 万脉舒, 欣康, 依姆多, 鲁南欣康, 消心痛, 合贝爽,
  恬尔心, 心律平, 可达龙, 博苏, 金络, 康可, 苏莱乐, 寿比山, 纳催离, 武都力, 美迪康, 卜可, 迪沙, 瑞易宁, 糖适平, 万苏平,
  佳维乐, 安立泽, 尼欣那, 怡可安, 百泌达, 度易达, 穆峰达, 长秀霖, 速秀霖, 诺和平, 诺和达, 诺和佳, 优思灵, 卡司平, 瑞彤,
  菲布力, 瑞扬, 风定宁, 尔同舒, 友来特, 丙赛优, 波利特, 潘妥洛克, 泮立苏, 达克普隆, 沃克, 丽珠得乐, 施维舒, 膜固思达,
  瑞波特, 加斯清, 得舒特, 泌特, 得每通, 杜密克, 福松, 整肠生, 美常安, 米雅, 亿活, 莎尔福, 艾迪莎, 利加隆, 百赛诺, 美能,
  润众, 韦立得, 恒沐, 派罗欣, 思美泰, 阿拓莫兰, 滔罗特, 思力华, 天晴速乐, 万托, 安卓药, 富露施, 吉诺通, 仙璐贝, 内舒拿,
  爱赛平, 开思亭, 芙必叮, 恩理思, 贝雪, 希舒美, 克拉仙, 达菲, 速福达, 可威, 大扶康, 斯皮仁诺, 兰美抒, 达克宁, 艾洛松,
  他克莫, 希瓦丁, 泰尔丝, 乐瑞卡, 欣百达, 怡诺思, 赛乐特, 喜普妙, 瑞美隆, 思瑞康, 再普乐, 罗拉, 佳静安定, 佳乐定, 文飞,
  易倍申, 森福罗, 泰舒达, 珂丹, 德巴金, 开浦兰, 得理多, 曲莱, 尼膜同, 恩必普, 思尔明, 欧来宁, 妙纳, 凯那, 维固力,
  普罗力, 密固达, 密盖息, 阿法迪三, 盖三淳, 朗迪, 纷乐, 爱若华, 艾得辛, 尚杰, 益赛普, 雅美罗, 美卓乐, 强的松, 骁悉,
  普乐可复, 新山地明, 爱普列特, 安福达, 卫喜康, 贝坦利, 前列康, 舍尼通, 必利劲, 金戈, 补佳乐, 芬吗通, 克龄蒙, 利维爱,
  莉芙敏, 安琪坦, 益玛欣, 优思悦, 唯散宁, 抑那通, 诺雷得, 弗隆, 瑞宁得, 法乐通, 希罗达, 格列卫, 易瑞沙, 特罗凯, 安维汀,
  美罗华, 力蜚能, 速力菲, 益比奥, 爱瑞卓, 开同, 尿毒清, 黄葵, 海昆肾喜, 施图伦, 适利达, 苏为坦, 派立明, 阿法根, 贝复舒,
  思然, 丽爱思, 典必殊, 润洁, 莎普爱思, 神志清, 韦格纳, 高铁, 黄体期, 班主任, 右室, 颈部, 胸部, 腹部, 头部, 肺部, 底部,
  体部, 峡部, 球部, 窦部, 根部, 顶部, 咽部, 腰部, 背部, 内部, 亚甲炎, 特禀, 可见, 未见, 可及, 未及, 律齐, 律不齐,
  高千伏, 非同日, 查询, 关爱, 终审, 初审, 汇总, 连测, 远程, 月经, 经期, 春季, 秋季, 冬季, 秋冬季, 春夏季, 冬春季, 春节,
  清晨, 晨起, 午后, 早晨, 近期, 近日, 年初, 年底, 月初, 月底, 青春期, 连日, 连夜, 连年, 高寿, 黄昏, 曾行, 曾有, 曾患,
  曾服, 曾用, 曾因, 曾在, 曾于, 安宁疗护, 杨桃, 荞麦, 藜麦, 光刻, 普通话, 微创, 杨絮, 柳絮, 导联, 毫克, 毫升, 毫米,
  毫摩, 微克, 厘米]
# What the names of drugs are built from. No name overlaps one.
drug_stems: [洛尔, 普利, 沙坦, 地平, 他汀, 西林, 霉素, 沙星, 替尼, 单抗, 昔布, 拉唑, 替丁, 列汀, 列净, 列酮, 格列, 格雷,
  沙班, 西泮, 唑仑, 西汀, 曲坦, 司特, 司他, 司琼, 米松, 奈德, 卡松, 洛韦, 福韦, 卡韦, 他韦, 夫定, 贝特, 麦布, 波糖,
  鲁肽, 必利, 立酮, 氮平, 替林, 卡因, 洛芬, 芬酸, 昔康, 孕酮, 雄胺, 罗辛, 那非, 米特, 莫司, 替康, 铂, 比星, 他滨, 美坦,
  昔芬, 培南, 环素, 西平, 巴林, 喷丁, 多巴, 哌齐, 特罗, 雷他定, 斯汀, 塞米, 帕米, 地尔, 雷定, 膦酸, 素片, 地洛, 瑞洛,
  考昔, 贝隆, 那新, 萘芬, 尼松, 尼龙, 列奈, 加群, 糖肽, 克隆, 唑嗪, 他嗪, 利嗪, 马隆, 沙拉, 司汀, 金刚, 苯海, 米酮,
  内酯, 帕胺, 溴铵]

# English. A capitalised word is taken for a name only if it is none of `english_words`, which are
# listed or end in one of `english_endings`.
english_names: [aaron, adam, adrian, ahmed, aisha, alan, albert, alex, alexander, alice, alicia, amanda, amelia, amy,
  andrea, andrew, andy, angela, ann, anna, anne, annie, anthony, arthur, ashley, barbara, bella, ben, benjamin, betty,
  bill, bob, brenda, brian, brown, bruce, carl, carlos, carol, caroline, catherine, cathy, charles, charlie, charlotte,
  chloe, chris, christina, christine, christopher, cindy, claire, coco, daisy, daniel, david, dennis, diana, donald,
  doris, dorothy, edward, elena, eliza, elizabeth, ella, ellen, emily, emma, eric, ethan, eva, fatima, fiona, frank,
  gary, george, gloria, grace, green, hannah, hans, harry, helen, henry, ian, irene, iris, isabel, isabella, ivan, ivy,
  jack, jackie, jacob, james, jane, janet, jason, jean, jeff, jennifer, jenny, jerry, jessica, jessie, jill, jim, jimmy,
  joan, joe, john, johnny, jonathan, jose, joseph, joyce, judy, julia, julie, justin, karen, kate, katherine, kathy,
  keith, kelly, ken, kenneth, kevin, kim, laura, lauren, leo, liam, lily, linda, lisa, louis, lucas, lucy, luke, maggie,
  margaret, maria, marie, mark, martha, martin, mary, matthew, max, melissa, mia, michael, michelle, mike, mohammed,
  monica, nancy, natalie, nathan, nick, nicole, nina, noah, oliver, olivia, oscar, pamela, patricia, patrick, paul,
  peter, philip, rachel, raymond, rebecca, richard, rita, robert, roger, rose, ruby, ruth, ryan, sally, sam, samuel,
  sandra, sara, sarah, scott, sean, sharon, shirley, simon, smith, sophia, sophie, stella, stephanie, stephen, steve,
  steven, sunny, susan, teresa, thomas, tim, tina, tom, tommy, tony, tracy, victor, victoria, vincent, vivian, walter,
  wendy, white, william, young, zoe]
english_words: [a, about, above, acid, acute, advice, advise, after, age, all, also, an, and, any, are, as, at, avoid,
  back, bile, blood, body, bone, both, bowel, brain, breast, but, by, call, cancer, care, cell, cells, center, centre,
  check, chest, class, clear, clinic, close, colon, color, colour, continue, count, cyst, daily, date, dear, diabetes,
  diet, doctor, doppler, dose, dr, drink, during, each, ear, eat, exam, eye, eyes, family, fat, fatty, female, few,
  film, first, fluid, follow, for, free, from, full, function, gallbladder, gland, glucose, good, grade, group, hb, he,
  head, health, heart, height, her, high, his, holter, hormone, hospital, if, image, in, index, iron, is, it, keep,
  kidney, kidneys, lab, large, left, level, lipid, liver, lobe, low, lower, lung, lungs, male, mass, mean, medicine,
  mild, miss, mr, mrs, ms, name, neck, "no", nodule, none, not, note, nurse, of, "on", or, our, page, pain, panel, pap,
  patient, plan, platelet, please, pressure, prof, profile, protein, pulse, range, rate, ratio, recheck, red, reduce,
  refer, repeat, report, rest, result, results, return, review, rhythm, right, risk, routine, sample, scan, score,
  screen, see, seen, sex, she, sinus, size, skin, sleep, small, smear, spine, spleen, stable, stage, start, status,
  stone, stool, stop, sugar, summary, surgery, take, team, test, the, there, these, they, this, thyroid, time, to,
  total, trace, type, ultrasound, unit, up, upper, urea, uric, urine, use, value, vitamin, was, we, weight, when, white,
  with, "x-ray", year, "yes", you, your, january, february, march, april, may, june, july, august, september, october,
  november, december, monday, tuesday, wednesday, thursday, friday, saturday, sunday, chinese, english, china]
english_endings: [itis, osis, emia, aemia, oma, pathy, trophy, plasia, ectomy, otomy, scopy, graphy, gram, logy, tion,
  sion, ment, ness, ity, ive, ous, ular, ical, tal, mal, nal, ral, cal, ial, ic, ium, ide, ate, ase, ine, ol, pril,
  sartan, statin, formin, cillin, mycin, azole, globin, bumin, rubin, cyte, cytes, phil, phils, ing, ed, ly, ory, ary,
  ence, ance, ure, able]
before_english_person: [husband, wife, spouse, partner, son, daughter, mother, father, brother, sister, aunt, uncle,
  cousin, niece, nephew, grandson, granddaughter, friend, colleague, neighbour, neighbor, carer, caregiver, interpreter,
  patient, client, doctor, nurse, dietitian, technician, sonographer, radiologist, named, called, contact, ask, thank,
  dear, seen by, reviewed by, signed by, reported by, read by, performed by, accompanied by, referred by, examined by,
  checked by, discussed with, explained to, given to, sent to, handed to, left with, confirmed with, confirmed by,
  interpreted by, informed, told, notified, assistant, manager, fiance, spoke with, spoke to, lives with, referred to]
after_english_person: [came, attended, reports, reported, says, said, denies, complains, presented, called, advised,
  asked, agreed, lives, works, feels, felt, smokes, drinks, will, who, was told, was advised, was informed, was seen,
  declined, requested, returned, phoned, confirmed, explained, collected, takes, has been, and his, and her, underwent,
  visited, wishes, prefers, had a, has a, has mild, has moderate, has severe]
after_english_term: [sign, disease, syndrome, test, score, scale, criteria, classification, class, grade, stage, index,
  maneuver, manoeuvre, reflex, phenomenon, thyroiditis, lymphoma, sarcoma, palsy, cyst, node, nodes, nodule, esophagus,
  oesophagus, ulcer, fracture, cell, cells, method, formula, equation, protocol, stain, virus, point, duct, society,
  guideline, guidelines, risk, diet, exercise, exercises, procedure, type, pattern, triad, rule, anomaly, malformation,
  tumour, tumor]

# In prose, a number or account follows these.
before_phone: [电话, 手机, 座机, 号码, 分机, 短号, 传真, 热线, 拨, 拨打, 打, 致电, 联系, 回电, 联系方式, 尾号, phone,
  tel, mobile, call, 内线, 外线, 专线]
before_account: [微信, 微信号, 企业微信, 加微信, QQ, qq, QQ号, 钉钉, 钉钉号, 支付宝, 微博, 抖音, 抖音号, 账号, 帐号,
  账户, 用户名, 邮箱, wechat, WeChat, WhatsApp, 小红书, 快手, 飞书, 陌陌, 淘宝, 网名, 登录名, Skype, Telegram, LINE,
  Instagram]
before_number: [号, 卡, 证, 码, 保单, 订单, 运单, 工单, 单据, 发票, 护照, 驾照, 档案, 病历, 编号, 车牌, 牌照, 医保,
  社保, ID, 单, 条, 票, 工牌, 胸牌, 腕带]
kept_numbers: [型号, 批号, 信号, 代号, 序号, 牙号, 代码, 编码, 文号, 标准号, 版本号]

# Other forms of characters in labels: traditional ones, and the radicals that some PDFs use.
variants:
  from: 號檢體醫師電話單證編審報齡別歲驗條碼樣標門診歷檔機聯絡簽戶員時間錄請對複⻔⻅⻄⻓⻩⻢⻰⻋⻚⻝⺠⻘⻬⻜⻉⻨
  to: 号检体医师电话单证编审报龄别岁验条码样标门诊历档机联络签户员时间录请对复门见西长黄马龙车页食民青齐飞贝麦
