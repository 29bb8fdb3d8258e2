"""Writes what MiniLmTest expects, from tokenizers and ONNX Runtime: minilm.py MODEL.onnx TOKENIZER.json"""

import json
import random
import sys
from pathlib import Path

import numpy as np
import onnxruntime
from tokenizers import Tokenizer

ODD = [
    "",
    " \t\r\n",
    "a",
    "Crème brûlée à l'hôtel, naïve façade",
    "Cre\u0300me bru\u0302le\u0301e, decomposed",
    "İstanbul'da ılık bir ÖĞLE",
    "ΟΔΥΣΣΕΥΣ και η Πηνελόπη",
    "Die Straße ist GROẞ",
    "今天的天气很好，我们去公园吧。",
    "東京でラーメンを食べました",
    "서울의 날씨는 맑습니다",
    "Москва стоит на реке",
    "القهوة جاهزة الآن",
    "שלום לכולם",
    "नमस्ते दुनिया",
    "สวัสดีตอนเช้า",
    "Great job 👍🏽🎉 team!",
    "👨\u200d👩\u200d👧 ❤️ 🇫🇷",
    "zero\u200bwidth, soft\u00adhyphen, no\u00a0break, line\u2028end",
    "nul\x00 bell\x07 bad\ufffd next\x85line",
    "ﬁve ½ ² Ⅷ ＦＵＬＬ",
    "𠀀𪜀𫠠 beyond the first plane 𝔘",
    "[CLS] a [MASK] of [sep][SEP]",
    "x = f(a[0], *b) # $3.50 + 4% <= ~^`|",
    "“Quoted” — and… «so» on¿",
    "antidisestablishmentarianism",
    "b" * 100,
    "b" * 101,
    "word " * 126,
    "word " * 127,
    "长" * 300,
]
WHO = ["The ferry", "Our accountant", "A tired heron", "Zoë's violin", "The GPU in rack 7", "Señor Muñoz", "北京大学"]
WHAT = ["left before dawn", "doesn't like rain", "costs €1,299.99", "overheated twice", "was re-tuned 🎻", "won again"]


def texts() -> list[str]:
    draw = random.Random(1)
    lengths = [draw.choice([1, 1, 1, 1, 2, 2, 3, 5, 8, 20]) for _ in range(200 - len(ODD))]
    return ODD + [" ".join(f"{draw.choice(WHO)} {draw.choice(WHAT)}." for _ in range(n)) for n in lengths]


def vector(session: onnxruntime.InferenceSession, tokens: list[int]) -> np.ndarray:
    ids = np.array([tokens])
    inputs = {"input_ids": ids, "attention_mask": np.ones_like(ids), "token_type_ids": np.zeros_like(ids)}
    mean = session.run(None, inputs)[0][0].mean(0)
    return mean / np.linalg.norm(mean)


def main(model: str, tokenizer: str) -> None:
    session = onnxruntime.InferenceSession(model)
    cutting, whole = Tokenizer.from_file(tokenizer), Tokenizer.from_file(tokenizer)
    cutting.no_padding()
    whole.no_padding()
    whole.no_truncation()
    folder = Path(__file__).parent.parent / "resources"
    cases = [json.dumps({"text": text, "tokens": whole.encode(text).ids}, separators=(",", ":")) for text in texts()]
    (folder / "minilm-texts.json").write_text("[\n" + ",\n".join(cases) + "\n]\n")
    vectors = np.array([vector(session, cutting.encode(text).ids) for text in texts()], "<f4")
    (folder / "minilm-vectors.f32").write_bytes(vectors.tobytes())


if __name__ == "__main__":
    main(*sys.argv[1:])
