# The words by which a page's text is recognised as clinical, and so is not redacted. Model-written.
# Known tests, units, results and column headings count too.
version: 1

# Each is clinical on its own, so none may be usual in a person's name.
characters: >-
  肝胆胰脾肾肺胃肠脑髓膀胱腺膜腔管脉血尿便痰汗液脂糖酶酸碱氨氯钠钾钙镁磷锌铅硒碘氧氮碳氢硫酮醇醛胺酯肽苷酐酰酚烷烯腈羟羧苯嘌呤嘧啶卟啉朊胨
  骨椎脊肋髋膝踝腕肘肩臂腿肢趾指掌颅颈胸腹腰臀背盆骶髂股胫腓桡肱颌颞额枕颊腋肌腱筋韧肤疹癣痣疣斑疤瘢痕溃疡疮痔瘘疝痈疖脓
  眼瞳睑泪眶睫耳鼻咽喉扁腭舌唇齿牙龈龋腮耵聍聋涕嗅嗓喘咳嗽啰哮痛痒晕悸颤咬
  乳卵胎孕妊娠娩睾阴肛阑膈膨脐贲幽窦瓣房室腭胞菌毒螨虫疫抗敏症病癌瘤疾患炎肿囊疱痹瘫痫癫疸痉挛瘀淤栓梗塞狭窄萎缩糜烂畸滞
  钙硬软粗糙疏稀稠浊褐脱缺损伤折裂凸凹扩胀腻溶凝渗漏溢泌泄泻吐秘屈曲弯斜灶疗药剂服诊查检测验筛镜透扫
  偏减低弱厚薄浅窄粘黏滑匀稍略未无否异欠疑伴呈侧左右压径距域段层壁缘腺粒胶蛋醋
  饮食餐酒烟盐油蔬菜眠睡戒忌禁胖瘦肥虚湿燥寒
words: [
  正常, 阳性, 结果, 结论, 小结, 总结, 所见, 可见, 提示, 建议, 印象, 描述, 表现, 考虑, 参考, 范围, 区间,
  单位, 项目, 指标, 标本, 样本, 方法, 仪器, 试验, 分析, 评估, 判定, 趋势, 对比, 比较, 变化, 汇总, 综述,
  解读, 意见, 指导, 处方,
  收缩压, 舒张压, 身高, 体重, 体温, 体质, 体型, 体格, 体征, 体位, 体积, 体脂, 心率, 心律, 心音, 心界, 心电,
  心脏, 心动, 心肌, 心包, 心影, 心功能, 杂音, 呼吸, 呼气, 视力, 视野, 听力, 色觉, 矫正, 裸眼, 近视, 远视,
  散光, 老视, 白内障, 青光, 晶体, 晶状体, 玻璃体, 视盘, 黄斑,
  回声, 超声, 彩超, 声像, 声影, 影像, 图像, 附图, 造影, 显影, 成像, 放射, 磁共振, 核磁, 多普勒, 密度, 信号,
  纹理, 纵隔, 结节, 团块, 包块, 占位, 息肉, 结石, 结晶, 积水, 积气, 光点, 光团, 光带, 边界, 轮廓, 形态,
  大小, 实质, 分布, 分离, 分级, 分型, 分类, 分期, 结构, 位置, 走行, 间隙, 间期, 时限, 电轴, 电压, 导联,
  波形, 节律, 早搏, 传导, 起搏, 平扫, 正位, 摄片,
  甲状, 甲功, 甲胎, 淋巴, 子宫, 宫颈, 宫体, 宫内, 附件, 前列, 白带, 月经, 绝经, 分娩, 生育, 清洁度, 上皮,
  皮质, 皮下, 毛发, 口腔, 四肢, 关节, 神经, 反射, 发育, 营养, 面容, 意识, 精神, 心理, 情绪, 压力, 头部,
  头发, 气道, 食道, 声带, 中隔, 鼓膜, 角膜, 巩膜, 黏膜, 纤维, 组织, 器官, 脏器, 系统, 功能, 代谢, 激素,
  因子, 基因, 核酸, 免疫, 生化, 常规, 沉渣, 比重, 比值, 比率, 比例, 百分, 计数, 浓度, 含量, 总量, 定量,
  定性, 滴度, 指数, 绝对值, 平均, 宽度, 容积, 压积, 速度, 时间, 活度, 活性, 维生素, 微量, 元素, 电解质, 红素,
  球蛋白, 胆固醇, 甘油, 叶酸, 铁蛋白,
  内科, 外科, 妇科, 男科, 儿科, 全科, 专科, 五官, 中医, 科室, 科别, 门诊, 急诊, 住院, 手术, 术后, 切除,
  既往, 家族史, 个人史, 现病史, 婚育, 过敏, 接种, 主诉, 自述, 自诉, 不适, 不详, 特殊, 明显, 良性, 恶性, 慢性,
  急性, 陈旧, 生理, 先天, 退行, 多发, 单发, 散在, 局部, 弥漫, 轻度, 中度, 重度, 轻微, 可能, 必要, 进一步,
  随访, 复查, 就医, 定期, 观察, 监测, 控制, 预防, 注意, 避免, 保持, 改善, 调整, 坚持, 休息, 作息, 熬夜,
  运动, 锻炼, 生活方式, 水果, 热量, 摄入, 风险, 危险, 危急, 高危, 临界, 合格, 达标, 标准, 理想, 超重, 升高,
  下降, 上升, 降低, 过高, 过速, 过缓, 高于, 高值, 高压, 高倍, 临床, 医嘱, 空腹, 随机, 晨尿,
  检查, 检验, 检测, 诊断, 血压, 血型, 每天, 每日, 每周, 偶尔, 经常, 从不, 频率,
  增高, 增大, 增生, 增多, 增强, 增宽, 增快, 增加, 增长, 隆起, 上叶, 中叶, 下叶, 小叶, 屈光, 吸烟,
  清晰, 清楚, 光整, 光滑, 完整, 规则, 规整, 整齐, 不齐, 对称, 居中, 通畅, 良好, 尚可, 饱满, 丰富, 自如,
  存在, 消失, 触及, 闻及, 探及, 压痛, 叩击, 充盈, 固定, 移动, 活动, 平坦, 红润, 苍白, 清亮, 透明, 微浑,
  浑浊, 颜色, 性状, 外观, 黄色, 淡黄, 深黄, 草黄, 棕色, 红色, 白色, 黑色, 绿色, 成形, 少量, 少许, 中量,
  大量, 偶见, 满视野, 未出, 改期, 充填, 拔除, 择期, 预计值, 周期, 弹响, 听见, 弃检, 放弃, 自愿, 拒检, 待查,
  危害, 粉尘, 噪声, 噪音, 高温, 振动, 辐射, 射线, 接害, 防护, 口罩, 面罩, 耳罩, 手套, 上岗, 在岗, 离岗,
  啰音, 鸣音, 浊音, 鼓音, 肌力, 张力, 左叶, 右叶, 峡部, 肺野, 肺门, 面色, 少华, 萎黄, 易醒, 多梦, 乏力, 气短,
  平和, 舌质, 苔薄, 苔白, 苔黄,
  毫米, 厘米, 毫克, 毫升, 毫摩, 微摩, 微克, 千克, 公斤, 千帕, 拷贝, 男性, 女性, 成人, 儿童, 静脉, 末梢,
  溶血, 复核后, 已复核, 稀释, 干扰, 互认, 危急值, 合成数据]
# An unknown word that ends so is a term, unless it begins with a surname.
term_endings: [法, 式, 型, 状, 样, 征, 质, 色, 化学]
# Neither clinical nor anybody's. Text made only of these is kept: titles, headings and labels.
plain: [
  健康, 体检, 报告单, 报告书, 报告, 年度, 个人, 综合, 一般, 基本, 基础, 信息, 资料, 情况, 状况, 概况, 概览,
  总览, 总评, 一览, 目录, 详情, 明细, 详细, 记录, 部分, 部位, 名称, 内容, 类型, 类别, 种类, 状态, 序号,
  代号, 代码, 缩写, 英文, 中文, 备注, 说明, 附录, 其他, 其它, 辅助, 主要, 重要, 重点, 关注, 实验, 化验,
  医学, 物理, 医技, 设备, 标志, 标记, 评价, 评分, 等级, 数值, 数据, 上限, 下限, 历年, 历次, 历史, 本次,
  上次, 前次, 今年, 去年, 往年, 日期, 续表, 以下空白, 结束, 上页, 下页, 详见, 合计, 本人, 签名, 签字, 盖章,
  医生, 医师, 总检, 主检, 职业, 各科, 分科, 全套, 系列, 组合, 套餐, 采样, 采集, 接收, 审核, 打印, 登记,
  送检, 申请, 首页, 老年人, 中老年, 填写,
  有效, 生效, 双, 均, 史, 的, 及, 与, 和, 或, 为, 于, 在, 有, 是, 不, 可, 见, 约, 内, 外, 上, 下, 中, 前, 后, 值, 项,
  表, 图, 单, 科, 第, 共, 页, 续, 接, 转, 次, 个, 级, 度, 性, 量, 率, 数, 类, 期, 年, 月, 日,
  天, 岁, 男, 女, 一, 二, 三, 四, 五, 六, 七, 八, 九, 十, 章, 节, 分, 秒, 本, 注, 请, 较, 等,
  已, 高, 齐, 清]
# An English word is clinical if it begins with one of the stems, or ends in one of the endings.
stems: [
  abdom, abnormal, absent, acid, acute, advi, album, alcohol, allerg, analy, anemi, anti, arter,
  assay, assess, axis, benign, bilateral, bile, bili, biochem, bladder, blood, body, bone,
  borderline, bowel, brain, breast, breath, calci, cancer, cardi, carotid, cell, cervi, chemi,
  chest, chol, chronic, clear, clinical, colo, comment, compar, concl, count, creat, cyst, densit,
  dental, diabet, diagnos, diastol, diet, differential, disease, doppler, ear, echo, electro,
  elevat, endo, enlarg, enzym, exam, exercis, eye, fast, fat, femal, ferri, finding, flag, follow,
  fract, function, fund, gall, gastr, gland, glob, gluc, glyc, gyn, haem, heart, height,
  hem, hepat, high, histor, hormon, hyper, hypo, imag, immun, impress, increas, index, infect,
  inflam, intern, interpret, interval, iron, item, kidney, lab, left, lesion, leuk, level, lip,
  liver, lobe, low, lung, lymph, male, mammo, marker, mass, measur, medic, metabol, method, micro,
  mild, moderate, mono, muscle, negative, neutro, nodul, normal, nose, ophthalm, oral, ovar, pain,
  pancrea, panel, patho, pelvi, physical, plasma, platelet, polyp, positive, potass, pressure,
  previous, prostat, protein, pulmon, pulse, radio, range, rate, ratio, reactive, recommend,
  reduc, reference, renal, repeat, result, retin, rhythm, right, risk, routine, sample, scan,
  screen, serum, severe, sign, sinus, size, skin, smok, sodium, specimen, spine, spiro, spleen,
  status, stone, stool, summar, surg, symptom, systol, test, throat, thyro, tissue, total, trace,
  treat, trend, triglyc, tumo, ultraso, unit, unremark, urate, urea, uric, urin, uter, value,
  vascul, vein, vessel, vision, visual, vital, vitamin, volume, waist, weight]
endings: [
  itis, osis, emia, aemia, oma, pathy, megaly, ectomy, scopy, graphy, gram, metry, cyte, cytes,
  phil, phils, ase, uria, plasia, logy]
plain_english: [
  name, sex, gender, age, patient, doctor, visit, number, type, collection, code,
  a, an, and, annual, are, as, at, be, by, check, checkup, continued, date, end, for, general, health, in,
  is, may, "no", none, not, note, notes, of, "on", or, other, page, per, report, the, time, to,
  up, was, with, within, year, years]

# A name that ends in one of these is an institution's or a place's.
institutions: [
  医院, 卫生院, 保健院, 疗养院, 防治院, 门诊部, 诊所, 分院, 院区, 卫生服务中心, 卫生服务站, 体检中心, 管理中心,
  检验中心, 检测中心, 医疗中心, 医学中心, 影像中心, 诊断中心, 控制中心, 健康中心, 保健中心, 检验所, 研究所, 公司,
  集团, 大学, 学院, hospital, clinic, centre, center, laboratories, ltd, inc]
