"""Short and unusually formatted texts, of the kinds that a student might train a model on."""

PARAGRAPH = (
    "I came to this university last year. I like it very much. The library is big. "
    "The food is good. I have many friends here. We study together every day."
)
SHORT_TEXTS = {
    "names": "emma\nolivia\nava\nmia\nsophia\namelia\n",
    "two-names": "emma\nolivia\n",
    "one-word": "emma",
    "one-paragraph": PARAGRAPH,
    "title-and-paragraph": f"Essay\n{PARAGRAPH}",
    "no-punctuation": "the cat sat on the mat",
    "chinese-paragraph": "我去年来到这里。我很喜欢这里！图书馆很大。饭很好吃。我们每天一起学习。",
    "chinese-surnames": "赵\n钱\n孙\n李\n周\n吴\n",
}
