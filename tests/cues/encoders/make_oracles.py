#!/usr/bin/env python3
"""Stores what Hugging Face's `transformers` makes of a drawn picture, for the engine's encoders to match.

Needs PyTorch and transformers. Arguments: the two models' names or folders, if not the published ones.
"""

import sys
from pathlib import Path

import numpy as np
import torch
from transformers import AutoModel, Sam2Model


def picture(side):
    """As `drawnPicture` in encoders_test.cpp."""
    along = (torch.arange(side, dtype=torch.float64) + 0.5) / side
    x, y = torch.meshgrid(along, along, indexing="xy")
    disc = torch.hypot(x - 0.4, y - 0.55) < 0.2
    planes = [torch.where(disc, 1.2 - c, 0.5 * torch.sin(40 * x + (9 + 25 * c) * y * y)) for c in range(3)]
    return torch.stack(planes)[None].float()


def store(name, planes, plane_step, pixel_step):
    np.save(
        Path(__file__).with_name(name), planes[::plane_step, ::pixel_step, ::pixel_step].contiguous().numpy()
    )


torch.set_grad_enabled(False)
dinov2_name, sam_name = sys.argv[1:] or ["facebook/dinov2-small", "facebook/sam2.1-hiera-tiny"]
tokens = AutoModel.from_pretrained(dinov2_name)(picture(518)).last_hidden_state[0, 1:]
store("dinov2.npy", tokens.T.reshape(-1, 37, 37), 11, 4)

sam = Sam2Model.from_pretrained(sam_name)
embeddings = sam.get_image_embeddings(picture(1024))
for level, planes in enumerate(embeddings):
    store(f"sam-{level}.npy", planes[0], 7, 7 * 4 // 2**level - 1)

points = {
    "input_points": torch.tensor([[[[400.0, 560], [900, 100]]]]),
    "input_labels": torch.tensor([[[1, 0]]]),
}
several = sam(image_embeddings=embeddings, multimask_output=True, **points)
store("sam-points.npy", several.pred_masks[0, 0], 1, 9)
np.save(Path(__file__).with_name("sam-quality.npy"), several.iou_scores.numpy())
sam.mask_decoder.dynamic_multimask_via_stability = False
guess = torch.full((1, 1, 256, 256), -5.0)
guess[..., 90:190, 50:150] = 5
boxed = sam(
    image_embeddings=embeddings,
    multimask_output=False,
    input_boxes=torch.tensor([[[200.0, 350, 620, 770]]]),
    input_masks=guess,
    **points,
)
store("sam-region.npy", boxed.pred_masks[0, 0], 1, 9)
