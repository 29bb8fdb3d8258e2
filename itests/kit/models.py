"""Exports models with seeded weights for `host-tests models FOLDER`, and times them in eager PyTorch: models.py FOLDER

On a GPU they run in float16, and without one in float32 with small batches.
"""

import statistics
import sys
import time
from pathlib import Path

import numpy as np
import torch
import torchvision
from transformers import BertConfig, BertModel

ON_GPU = torch.cuda.is_available()
MINILM = {"hidden_size": 384, "num_hidden_layers": 6, "intermediate_size": 1536}


class Encoder(torch.nn.Module):
    def __init__(self, **sizes: int) -> None:
        super().__init__()
        self.bert = BertModel(BertConfig(**sizes), add_pooling_layer=False)

    def forward(self, input_ids: torch.Tensor, attention_mask: torch.Tensor) -> torch.Tensor:
        return self.bert(input_ids=input_ids, attention_mask=attention_mask).last_hidden_state


def tokens(batch: int, length: int) -> dict[str, torch.Tensor]:
    lengths = length - torch.arange(batch) % (length // 2)
    mask = torch.arange(length) < lengths[:, None]
    return {"input_ids": torch.randint(30_000, (batch, length)), "attention_mask": mask.long()}


def millis(model: torch.nn.Module, inputs: list[torch.Tensor]) -> float:
    times = []
    while sum(times) < 2:
        start = time.perf_counter()
        model(*inputs)
        if ON_GPU:
            torch.cuda.synchronize()
        times.append(time.perf_counter() - start)
    return 1e3 * statistics.median(times)


@torch.no_grad()
def export(file: Path, model: torch.nn.Module, named: dict[str, torch.Tensor]) -> None:
    inputs = list(named.values())
    model.eval()
    torch.onnx.export(
        model, tuple(inputs), file, input_names=list(named), output_names=["output"], opset_version=17, dynamo=False
    )
    np.savez(f"{file}.npz", expected=model(*inputs).numpy(), **{name: each.numpy() for name, each in named.items()})
    if ON_GPU:
        model.cuda().half()
        inputs = [each.cuda().half() if each.is_floating_point() else each.cuda() for each in inputs]
    rounds = [millis(model, inputs) for _ in range(4)]
    print(f"{file.name}: {statistics.median(rounds[1:]):.3f} ms")


def main(folder: Path) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    torch.manual_seed(0)
    batch = 64 if ON_GPU else 2
    export(folder / "bert-base.onnx", Encoder(), tokens(batch, 128))
    export(folder / "minilm-sized.onnx", Encoder(**MINILM), tokens(1, 12))
    export(folder / "resnet-50.onnx", torchvision.models.resnet50(), {"images": torch.randn(batch, 3, 224, 224)})


if __name__ == "__main__":
    main(Path(sys.argv[1]))
