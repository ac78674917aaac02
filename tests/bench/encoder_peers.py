"""Times both encoders on one tile, from host to host, as `encode` does: encoder_peers.py cuda|cpu

Needs PyTorch and transformers, and for the CPU onnx and onnxruntime.
The weights are random, which costs the same.
"""

import io
import statistics
import sys
import time

import torch
from transformers import Dinov2Config, Dinov2Model, Sam2Config, Sam2Model


class Encoders(torch.nn.Module):
    def __init__(self):
        super().__init__()
        self.dinov2 = Dinov2Model(Dinov2Config(hidden_size=384, num_attention_heads=6, image_size=518))
        self.sam = Sam2Model(Sam2Config())

    def forward(self, picture):
        small, large = (
            torch.nn.functional.interpolate(picture, (side, side), mode="bilinear") for side in (518, 1024)
        )
        return self.dinov2(small).last_hidden_state, *self.sam.get_image_embeddings(large)


def report(name, action, runs):
    seconds = []
    for _ in range(runs + 1):
        start = time.perf_counter()
        action()
        seconds.append(time.perf_counter() - start)
    print(f"{name}: {1000 * statistics.median(seconds[1:]):.1f} ms", flush=True)


torch.set_grad_enabled(False)
picture = torch.rand(1, 3, 391, 625)
model = Encoders().eval()
if sys.argv[1] == "cuda":
    model.to("cuda", torch.bfloat16)
    report(
        f"PyTorch {torch.__version__}, bf16",
        lambda: [part.cpu() for part in model(picture.to("cuda", torch.bfloat16))],
        21,
    )
else:
    import onnxruntime

    report(f"PyTorch {torch.__version__}", lambda: model(picture), 3)
    graph = io.BytesIO()
    torch.onnx.export(model, (picture,), graph, input_names=["picture"], dynamo=False)
    session = onnxruntime.InferenceSession(graph.getvalue())
    report(
        f"ONNX Runtime {onnxruntime.__version__}", lambda: session.run(None, {"picture": picture.numpy()}), 3
    )
    model.to(torch.bfloat16)
    report(f"PyTorch {torch.__version__}, bf16", lambda: model(picture.bfloat16()), 3)
