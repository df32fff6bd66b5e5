"""The Chinese stop words that the engine drops from a query."""

_FUNCTION_WORDS = {
    "particles": "的 地 得 了 着 著 过 過 吗 嗎 呢 吧 啊 呀 之",
    "pronouns": "我 你 您 他 她 它 我们 我們 你们 你們 他们 他們 她们 她們 它们 它們",
    "determiners": "这 這 那 这个 這個 那个 那個 这些 這些 那些 一个 一個 一些 一下 个 個",
    "interrogatives": "什么 什麼 甚麼 啥 怎么 怎麼 怎样 怎樣 怎么样 怎麼樣 如何 为什么 為什麼 "
    "为何 為何 谁 誰 哪 哪里 哪裡 哪裏 哪儿 哪兒 哪个 哪個 哪些 多少 几 幾 是否 是不是 "
    "有没有 有沒有 请问 請問 怎么办 怎麼辦 几点 幾點 多久 时候 時候",
    "verbs": "是 有 能 会 會 要 可以 应该 應該",
    "prepositions": "在 从 從 到 对 對 把 被 给 給 于 於 为 為 关于 關於 里 裡 中",
    "conjunctions": "和 与 與 及 以及 或 或者 还是 還是 且 并且 並且 而 但 但是 "
    "因为 因為 所以 如果",
    "adverbs": "也 都 就 还 還 很 又 不",
}
CHINESE_STOP_WORDS = frozenset(" ".join(_FUNCTION_WORDS.values()).split())
