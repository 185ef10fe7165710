"""English. It alone has a tagger, in `tagging`, and word vectors, in `meaning`."""

from sitesummarizer.models.language.profile import Language, phrases, words

ENGLISH = Language(
    code="en",
    # Published English lists hold subjects ("fire", "research"), so this one has grammar words only.
    function_words=words(
        """a about above across after again against all almost along already also although always am among an and
        another any anyone anything are around as at be because been before being below between both but by can cannot
        could did do does doing down during each either else enough etc even ever every few for from further had has
        have having he her here hers him his how however i if in instead into is it its itself just least less many may
        me might more most much must my neither never no nor not now of off often on once one only onto or other others
        otherwise our ours out over own per rather same several shall she should since so some something still such
        than that the their them themselves then there therefore these they this those though through thus to too
        toward under unless until up upon us very via was we well were what when where whether which while who whom
        whose why will with within without would yet you your yours yourself"""
    ),
    connectors=words("of and &"),
    unfinished_sentence=r"(?:\b(?:e\.g|i\.e|cf|vs|Mrs?|Ms|Dr|St|No|Fig)|\s[A-Z])\.",
    empty_modifiers=words(
        """able above actual additional amazing appropriate available below best better big categories category certain
        common complete corresponding current default detailed different easy entire exact excellent existing extra
        favorite favourite final first following full given good great huge important initial key large last later
        latest likely little long main multiple necessary new next normal old optional original overall particular past
        perfect possible previous proper read recent related relevant resulting second separate similar simple single
        sku small special specific specified subsequent suitable third top true typical uncategorized underlying unique
        upcoming use used useful using usual valid various whole wide"""
    ),
    empty_heads=words(
        """a.m amount anything archives bit case cases chapter chapters click comment comments conclusion couple cup
        cups day days description detail details e.g end ep episode episodes everyone everything example examples fact
        figure friday hour hours i.e info information instance introduction item items kind kinds lot lots min mins
        minute minutes monday month months need note nothing ones overview p.m part parts percent place point post
        posts purpose read reason result results saturday seconds section sections see sense someone sort summary sunday
        synopsis tablespoon tablespoons tbsp teaspoon teaspoons term thanks thing things thursday time times today
        tomorrow tsp tuesday use uses using variety way ways wednesday week weeks year years yesterday"""
    ),
    vague_nouns=words(
        """ability access activities activity address advantage advantages announcement application approach area areas
        argument arguments article articles aspect benefit benefits blog category change changes class company contact
        content contents context data date default director documentation download downloads e-mail effect effort
        element elements email entry event events experience false feature features field fields file files form
        function functions goal group groups guide help home homepage http https idea ideas image individuals issue
        issues level life line lines link links list lists location mail meeting member members method methods mode
        model name names news newsletter none notes null number numbers object objects office opportunities opportunity
        option options order page pages parameter parameters people person photo plan problem problems process product
        products program programs project question questions range report resource resources return returns role
        service services set side site size solution solutions source state step steps story string study support
        system systems team telephone text tip tips tool tools topic topics true type types update updates usage user
        users value values version versions view website work world www yes"""
    ),
    headings=words(
        """accessibility accommodation accounting addiction admissions adoption advertising advocacy agriculture
        algebra algorithms alumni analytics anatomy animals appetizers archaeology architecture art arts astronomy
        athletics automation aviation awards baking banking baseball basketball beaches beans beauty beer berries
        biology birds books bread breakfast budget cakes calculus camping careers cars ceramics charity cheese
        chemistry chicken children climate clothing cocktails coffee comics commodities compliance computing concerts
        conservation construction cookies cooking courts crafts crime cryptocurrency cryptography culture curriculum
        cycling dance databases democracy design desserts disability disasters disease diversity divorce drinks ecology
        ecommerce economics economy education elections electronics emergencies employment energy engineering
        entertainment entrepreneurship environment ethics exercise exhibitions faith family farming fashion festivals
        fiction film finance financing fish fishing fitness flooding flowers food football forex fraud fruit funding
        fundraising furniture games gaming gardening genetics geography geology geometry golf governance government
        grains grants hardware health healthcare herbs heritage hiking history holidays homelessness hospitality hotels
        housing immigration infrastructure injuries insurance investing jewellery jewelry jobs journalism justice
        languages law leadership legumes libraries licenses literature loans logic logistics manufacturing marketing
        marriage mathematics meat medicine membership military movies museums mushrooms music mythology nature
        networking neuroscience noodles nursing nutrition nuts painting parenting parking parks partnerships pasta
        payments permits pets philosophy photography physics poetry police politics pollution pottery poverty prayer
        pregnancy pricing privacy probability productivity programming psychology racing recreation recruitment
        recycling regulation religion research restaurants retail retirement robotics running safety salads sales
        sauces scholarships schools science sculpture seafood security seeds shipping snacks soccer software soups
        space spices sport sports startups statistics stocks storage sustainability tax taxes tea teaching technology
        television tennis testing theater theatre theology therapy tourism trading traffic trails training transit
        transport transportation travel utilities vegetables veterans volunteering voting waste water weather weddings
        wellness wildlife wine worship youth zoning"""
    ),
    conjunction="and",
    person_titles=words("mr mrs ms miss dr prof professor president mayor senator governor director coach rev sir"),
    byline_words=words("by"),
    speech_verbs=words("said says added explains explained writes wrote told"),
    dependent_openers=words(
        """he she they it it's it’s its his her their them this that that's that’s these those such here here's here’s
        however also therefore thus hence otherwise but and or so then yet instead besides moreover furthermore
        additionally similarly likewise conversely consequently finally next first second third lastly again now still
        meanwhile nevertheless nonetheless alternatively rather indeed both either neither another other others note
        see which afterwards later once yes no okay well unfortunately fortunately accordingly specifically
        particularly notably currently previously originally further let's let’s let suppose return returns today until
        below above following plus they're they’re luckily thankfully ultimately basically essentially overall"""
    ),
    dependent_opening=r"""for\s(?:example|instance|this|that|these)
        | in\s(?:addition|other\swords|particular|fact|contrast|short|general|any\scase|turn)
        | as\s(?:a\sresult|such|well|mentioned|noted|shown|described|above|before|you\scan\ssee)
        | on\sthe\sother\shand | of\scourse | if\s(?:so|not) | after\sall | at\sthe\ssame\stime
        | (?:in|at|with|by|after|from|for|to\sdo|because\sof|all|all\sof|each\sof|some\sof|one\sof|many\sof)
            \s(?:this|that|these|those|such|it|them|both|either)
        | the\s(?:same|other|latter|former|rest|first|second|third|following|above)
        | the\s\w+\s(?:above|below)""",
    pointers=words(
        """above below following here these those this aforementioned latter former previous preceding also however
        therefore too instead said says added he she his her him"""
    ),
    pronouns=words("it its they their them"),
    personal=words("i i'm i’m i've i’ve i'll i’ll my me we'll we’ll we've we’ve let's let’s please"),
    first_person=words("i we our"),
    dated=words(
        """today tomorrow yesterday tonight now recently currently soon upcoming announced announces ago monday tuesday
        wednesday thursday friday saturday sunday p.m a.m week weekend"""
    ),
    months=words(
        """january february march april june july august september october november december jan feb apr aug sep sept
        oct nov dec"""
    ),
    defining=words(
        """is are provides provide offers offer allows allow lets enables describes explains covers contains defines
        implements supports helps help introduces discusses documents presents serves sells makes manages specializes
        specialises refers means aims works"""
    ),
    copulas=words("is are am"),
    past_copulas=words("was"),
    articles=words("a an the"),
    indefinite_articles=words("a an"),
    negations=words("not no isn't isn’t"),
    notices=phrases(
        """©, all rights reserved, trademark of, trademarks of, licensed under, under the terms of, warranty of,
        permission is hereby, permission is granted, free software; you, free software: you, use cookies, uses cookies,
        use of cookies, accept cookies, all cookies, cookie policy, cookie settings, privacy policy, terms of use,
        terms of service, by continuing, by clicking, by using this, enable javascript, your browser is,
        your browser does, click here, click on, read more, learn more, subscribe to, sign up for our, last updated,
        last modified, lorem ipsum, for more information, for further information, for more details, contact us,
        for additional information, just another wordpress, powered by, affiliate link, special thanks, follow us"""
    ),
    reference=r"""copyright\s(?:\d|by|notice)|\(c\)\s\d
        |(?:see|in)\s(?:section|chapter|table|figure|example|appendix)\s(?:\d|[a-z]\b)""",
    quantity=r"[\d½¼¾⅓⅔][\d./½¼¾]*\s?(?:g|kg|ml|oz|lbs?|tsp|tbsp|cups?|(?:tea|table)spoons?)\b",
    sentence_openers=words("The This These There We You Our When Whether If In For"),
    self_description=r"""(?:(?:in|throughout)\s)?th(?:is|ese)\s(?:\w+\s)?
        (?:article|chapter|class|command|document|function|guide|lesson|manual|module|package|page|part|post|section
        |tutorial)s?\b(?!\s(?:is|was|has)\s\w+ed\b)""",
    referral=r"(?:for\s.*)?\b(?:see|refer\sto)\s",
    needs_its_list=r"follow|\b(?:be|is|are|as|includes?|including):$",
    asks_for_scripts=r"(?:enabl|requir|need|without|turn\son|a[ck]tiv).*javascript|javascript.*(?:abled|requir|a[ck]tiv)",
    placeholders=phrases(
        """This is an example page, bike messenger by day, XYZ Doohickey, As a new WordPress user,
        This is your first post, This is your very first post, This is an example post,
        This is an example of a WordPress, add your own text, It all begins with an idea, behind the word mountains,
        A small river named Duden, A wonderful serenity has taken, Write an awesome description for your,
        ll find this post in your, Your content goes here, text goes here, is simply dummy text, I am text block,
        This is a great space to write, m a great place for you to"""
    ),
    home_titles=phrases("home, home page, homepage, front page, main page, index, welcome, start, untitled"),
    greeting=r"^welcome\sto\s+(?:the\s)?|\s(?:home\s?page|home)$",
    numbering=r"(?:part|chapter|section|appendix)\s(?:\d+|[IVXL]+|[A-Z])\b[.:]?\s",
    list_wording=r"""^(?:category|tag|posts?\sin|(?:posts?\s)?tagged|archives?\sfor):?\s
        |\s(?:archives?|(?:blog\s)?category)$""",
    filtered_list=r'(?:^|[–-]\s)(?-i:Tagged)\s["“]',  # Shopify's
    paging=r"(?:prev|previous|next|older|newer)(?:\s(?:posts?|article|entry|page))?",
    before_site_name=r"\s(?:at|for|by|from)\s(?:the\s)?",
    way_back=r"^(?:back|return)\sto\s",
    post_details=r"""(?:(?:posted|written|published)\s(?:by|on)|by)\s.*\b(?:19|20)\d\d\b.{0,20}
        |(?:\d+|one|no)\s(?:comments?|responses?|repl(?:y|ies)|thoughts?)(?:\s(?:to|on)\s["“].*)?
        |leave\sa\s(?:comment|reply)""",
    about_titles=r"""\babout\b|who\swe\sare|what\swe\sdo|our\s(?:story|mission|company|firm|history)|^what\sis
        |^(?:overview|preface|foreword|general|introduction|mission|company|welcome)\b|at\sa\sglance""",
    words_for_site=words(
        """site website book handbook manual documentation docs guide blog shop store wiki archive podcast reference"""
    ),
    words_for_people=words("attorneys doctors faculty lawyers people speakers staff teachers team trustees"),
    kinds_of_place=words("borough city country county island region state town village"),
    kinds_of_owner=words(
        """agency archive association blog broker business center centre charity church clinic club collection college
        community company conference consultancy database distributor engine firm foundation framework group guide
        hospital hotel institute journal lab laboratory language library mag magazine manufacturer museum network news
        newspaper non-profit nonprofit organisation organization platform podcast practice program project provider
        publication publisher resource restaurant retailer school server service shop site society software source
        store studio supplier system tool toolkit university website"""
    ),
    containers=words(
        """all and announcement announcements archive archives areas arrivals article articles author authors best
        bestsellers blog blogs browse catalog catalogue categories category center centre clearance collection
        collections department departments documents downloads editorial else en episode episodes event events
        everything featured features forms general hub info insights journal knowledge latest learn lp magazine
        main-content media misc miscellaneous more new news newsletter newsletters newsroom next offers other our
        podcast podcasts popular practice press product products publication publications read reading recent recipe
        recipes related release releases resource resources room sale schedule see sellers service services shop
        site special specials store stories story tag tags the to top topic topics translations uncategorised
        uncategorized update updates video videos wiki wp writing"""
    ),
    kind_folders={
        "press release": "press[-_]?releases?",
        "news item": "news|newsroom",
        "product": "products?",
        "recipe": "recipes?",
        "event": "events?",
        "episode": "episodes?",
        "review": "reviews?",
        "service page": "services",
        "publication": "publications?|documents",
        "article": r"blog|posts?|articles?|(?:19|20)\d\d/\d\d",
    },
    service_titles={
        "legal": r"""(?:our\s|website\s|site\s)?(?:privacy|cookies?|data\sprotection)
            (?:\s(?:and|&)\s\w+)?\s?(?:policy|notice|statement)
            |(?:refunds?|returns?|shipping)(?:\s(?:and|&)\s\w+)?\spolicy|privacy\s(?:and|&)\sterms(?:\sof\s\w+)?
            |privacy|cookies|terms|terms\s(?:of\s(?:use|service|sale)|(?:and|&)\sconditions)(?:\s(?:and|&)\s.+)?|tos
            |legal(?:\s(?:notices?|information))?|disclaimer|imprint|copyright(?:\snotice)?|accessibility\sstatement
            |(?:history\sand\s)?licen[sc]e""",
        "login": r"""log\s?(?:in|out)|sign\s?(?:in|out|up)|(?:my|your|user|create(?:\san)?)\saccount
            |(?:forgot|lost|reset)\s(?:your\s)?password
            |(?:shopping\s|your\s)?(?:cart|basket)|checkout|wishlist|wp\slogin""",
        "contact": r"contact(?:\sus|\sme)?|get\sin\stouch|thank\syou|subscribe",
        "search": r"search(?:\sresults?(?:\sfor\s.*)?)?",
        "archive list": r"""archives?|site\s?map|(?:general\s|alphabetical\s|keyword\s)?index(?:\s[–-]\s\w+)?
            |\w+\smodule\sindex
            |(?:table\sof\s)?contents|all\s(?:posts|tags)|(?:(?:monthly\s|yearly\s)?archives?|month|year|author):\s.+
            |.+\s(?:[-|–]\s)?page\s\d+(?:\sof\s\d+)?|page\s\d+(?:\sof\s\d+)?""",
        "tag list": r"tags|(?:tag|tag\sarchives?):\s.+|(?:posts?\s|articles\s)?tagged\s.+",
    },
)
