"""Chinese. The segmenter's dictionary gives each word's part of speech."""

from sitesummarizer.models.language.profile import Language, phrases, words

CHINESE = Language(
    code="zh",
    segmenter="jieba",
    is_unspaced=True,
    empty_modifiers=words("使用 通过 进行 实现 支持 提供 推荐"),
    empty_heads=words("今天 例如 分钟 小时 情况 时候 时间 本文 部分"),
    vague_nouns=words(
        "一键 公众 公司 参数 技术 核心 东西 产品 内容 功能 信息 工具 支持 提供 文章 方式 方法 用户 神器 软件 问题 项目"
    ),
    dependent_openers=words("它 他 她 这 那 其 此 该 但 然而 因此 所以 而 另外 此外 然后 不过 同样 例如 最后"),
    pointers=words("以下 上述 下面 上面 如下 这些 这个 这种 本文"),
    personal=words("我"),
    first_person=words("我们"),
    dated=words("今天 昨天 明天 最近 近日 日前"),
    defining=words("是 提供 允许 包含 介绍 用于"),
    copulas=words("是"),
    articles=words("一个 一种 一套 一款 一家"),
    indefinite_articles=words("一个 一种 一套 一款 一家"),
    notices=phrases("版权所有, 阅读全文, 公众号, 本文转载, 点击"),
    home_titles=phrases("首页, 主页, 首頁"),
    numbering=r"第\s?\w{1,3}\s?[章部]\s?|附录\s?[A-Z]\.?\s",
    about_titles="关于|關於|前言|什么是|简介",
    words_for_site=words("网站 博客 本站 本书"),
    kinds_of_owner=words("网站 博客 公司 平台 社区 机构"),
    containers=words("产品 其他 分类 博客 归档 文章 新闻 未分类 标签 资讯 首页"),
    service_titles={
        "legal": "隐私政策",
        "login": "登录",
        "contact": "联系我们",
        "search": "搜索",
        "archive list": "归档",
        "tag list": "标签",
    },
)
