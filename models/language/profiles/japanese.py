"""Japanese. A change of script marks the edge of a word."""

from sitesummarizer.models.language.profile import Language, phrases, words

JAPANESE = Language(
    code="ja",
    word_pattern=r"[一-鿿々]+|[ァ-ヺー]+|[ぁ-ゖ]+|[a-zA-Z0-9_]+(?:[-'./][a-zA-Z0-9_]+)*",
    is_unspaced=True,
    function_pattern="[ぁ-ゖ]+",
    compound_length=10,
    empty_heads=words("今回 今日 場合 時間 以上 以下 部分"),
    vague_nouns=words("必要 可能 提供 利用 使用 自分 記事 紹介 方法 内容 情報 問題 確認 ページ サイト"),
    dependent_openers=words(
        "これ それ この その しかし また そして さらに ただし なお つまり "
        "したがって そこで ここ たとえば このため 一方 次 彼"
    ),
    pointers=words("以下 上記 下記 前述 後述"),
    personal=words("私 僕"),
    dated=words("今日 昨日 明日 先日 本日 今回 今年"),
    defining=words("は とは"),
    copulas=words("とは です"),
    copula_comes_last=True,
    notices=phrases("ライセンスの下, 続きを読む, お問い合わせください, こちら"),
    home_titles=phrases("ホーム, トップ, トップページ"),
    numbering=r"第\s?\w{1,3}\s?[章部]\s?|付録\s?[A-Z]\.?\s",
    about_titles="概要|序文|とは$|について$|プロフィール",
    words_for_site=words("サイト ブログ 本書"),
    kinds_of_owner=words("サイト ブログ 会社 法人 団体 研究室 メディア"),
    containers=words(
        "お知らせ その他 アーカイブ カテゴリー ニュース ブログ 一覧 投稿 新着情報 未分類 記事 記事一覧 製品"
    ),
    service_titles={
        "legal": "プライバシーポリシー|利用規約|個人情報保護方針",
        "login": "ログイン",
        "contact": "お問い?合わ?せ",
        "search": "検索",
        "archive list": "サイトマップ",
    },
)
