"""Words that make a noun phrase say nothing about its subject."""

# A phrase starts after these: "following table" is a table, of no particular kind.
MODIFIERS = """able above actual additional appropriate available below best better big certain common
    complete corresponding current default detailed different entire exact existing extra final first
    following full given good great important initial large last later latest likely little long main
    multiple necessary new next normal old optional original overall particular possible previous proper
    recent related relevant resulting second separate similar simple single small special specific specified
    subsequent suitable third true typical underlying unique use used useful using usual valid various whole
    wide""".split()

# No key phrase is one of these, or ends in one.
HEADS = """amount anything bit case cases chapter chapters couple day days description detail details e.g
    end everything example examples fact figure hour hours i.e information instance introduction item items
    kind kinds lot lots minute minutes month months need note nothing ones overview p.m a.m part parts
    percent place point purpose reason result results section sections see sense sort summary synopsis term
    thing things time times today tomorrow use uses using variety way ways week weeks year years yesterday
    monday tuesday wednesday thursday friday saturday sunday january february march april june july august
    september october november december""".split()

# Fine at the end of a longer phrase, too vague alone.
VAGUE_ALONE = """notes number order argument arguments change changes content contents data homepage default entry
    feature features field fields file files form function functions home issue issues level line lines list
    lists method methods mode name names object objects option options page pages parameter parameters
    people problem process range return returns set site size state step steps string support system text
    type types usage user users value values version versions work documentation none null false true yes
    http https www 場合 必要 可能 提供 利用 情况 问题 例如""".split()
