"""The encoder in torch: the twin of nldb/encoder/transformer.py, which only runs it."""

from __future__ import annotations

import shutil
from collections.abc import Sequence
from pathlib import Path

import numpy as np
import torch
from huggingface_hub import hf_hub_download
from safetensors.torch import load_file
from torch import Tensor, nn
from torch.nn import functional

from nldb.encoder.transformer import HEADS, LAYERS
from nldb.encoder.wordpiece import Tokens, WordPiece

CHECKPOINT = "sentence-transformers/all-MiniLM-L6-v2"
WIDTH = 384
_LAYER_PARTS = {
    "merge": "attention.output.dense",
    "merge_norm": "attention.output.LayerNorm",
    "widen": "intermediate.dense",
    "narrow": "output.dense",
    "narrow_norm": "output.LayerNorm",
}


class Layer(nn.Module):
    def __init__(self) -> None:
        super().__init__()
        self.project, self.merge = nn.Linear(WIDTH, 3 * WIDTH), nn.Linear(WIDTH, WIDTH)
        self.widen, self.narrow = nn.Linear(WIDTH, 4 * WIDTH), nn.Linear(4 * WIDTH, WIDTH)
        self.merge_norm, self.narrow_norm = nn.LayerNorm(WIDTH, 1e-12), nn.LayerNorm(WIDTH, 1e-12)

    def forward(self, x: Tensor, masks: list[Tensor]) -> Tensor:
        """Each mask is for one run of inputs, and keeps them from seeing each other."""
        attended = []
        parts = self.project(x).float().split([len(mask) for mask in masks])
        # Written out in float32, which on a CPU is several times faster than torch's own kernel.
        with torch.autocast("cpu", enabled=False):
            for part, mask in zip(parts, masks, strict=True):
                queries, keys, values = part.view(len(mask), 3, HEADS, -1).permute(1, 2, 0, 3)
                scores = torch.baddbmm(mask, queries, keys.mT, alpha=(WIDTH // HEADS) ** -0.5)
                attended.append((scores.softmax(-1) @ values).transpose(0, 1).flatten(1))
        x = self.merge_norm(x + self.merge(torch.cat(attended)))
        return self.narrow_norm(x + self.narrow(functional.gelu(self.widen(x))))


class Model(nn.Module):
    BLOCK = 64  # pieces: short inputs share one attention call

    def __init__(self) -> None:
        super().__init__()
        self.vocabulary = Path(hf_hub_download(CHECKPOINT, "vocab.txt"))
        self.tokenizer = WordPiece(self.vocabulary.read_text("utf-8").splitlines())
        stored = load_file(hf_hub_download(CHECKPOINT, "model.safetensors"))
        # Frozen, so that words which training never meets keep their places among the rest.
        self.register_buffer("pieces", stored["embeddings.word_embeddings.weight"])
        self.places = nn.Parameter(stored["embeddings.position_embeddings.weight"])
        self.segments = nn.Parameter(stored["embeddings.token_type_embeddings.weight"])
        self.matches = nn.Parameter(torch.stack([torch.zeros(WIDTH), 0.02 * torch.randn(WIDTH)]))
        self.norm = nn.LayerNorm(WIDTH, 1e-12)
        self.layers = nn.ModuleList(Layer() for _ in range(LAYERS))
        self.judge, self.nothing = nn.Linear(WIDTH, 1), nn.Linear(WIDTH, 1)
        state = {"nothing.bias": torch.tensor([8.0])}
        for kind in ("weight", "bias"):
            state[f"norm.{kind}"] = stored[f"embeddings.LayerNorm.{kind}"]
            for n in range(LAYERS):
                layer = f"encoder.layer.{n}"
                parts = (
                    stored[f"{layer}.attention.self.{p}.{kind}"] for p in ("query", "key", "value")
                )
                state[f"layers.{n}.project.{kind}"] = torch.cat(list(parts))
                for ours, theirs in _LAYER_PARTS.items():
                    state[f"layers.{n}.{ours}.{kind}"] = stored[f"{layer}.{theirs}.{kind}"]
        self.load_state_dict(state, strict=False)

    def forward(self, inputs: Sequence[Tokens]) -> tuple[Tensor, ...]:
        pieces, segments, matches = (
            torch.tensor([value for row in part for value in row])
            for part in zip(*inputs, strict=True)
        )
        sizes = [len(tokens.pieces) for tokens in inputs]
        places = torch.cat([torch.arange(size) for size in sizes])
        x = self.pieces[pieces] + self.places[places]
        x = self.norm(x + self.segments[segments] + self.matches[matches])
        runs: list[list[int]] = []
        for size in sizes:
            if not runs or sum(runs[-1]) + size > self.BLOCK:
                runs.append([])
            runs[-1].append(size)
        owners = (torch.repeat_interleave(torch.tensor(run)) for run in runs)
        masks = [torch.where(owner[:, None] == owner, 0.0, -1e4) for owner in owners]
        with torch.autocast("cpu", torch.bfloat16):
            for layer in self.layers:
                x = layer(x, masks)
        return x.float().split(sizes)

    def resume(self, folder: Path) -> None:
        with np.load(folder / "encoder.npz") as stored:
            names = self.state_dict()
            arrays = {name: stored[name] * stored.get(f"{name}.scale", 1) for name in names}
        self.load_state_dict({name: torch.from_numpy(array) for name, array in arrays.items()})

    def export(self, folder: Path) -> None:
        arrays = {}
        for name, tensor in self.state_dict().items():
            array = tensor.numpy()
            if name == "pieces" or (name.startswith("layers") and array.ndim == 2):
                arrays[f"{name}.scale"] = scale = np.abs(array).max(axis=1, keepdims=True) / 127
                array = np.round(array / scale).astype(np.int8)
            arrays[name] = array
        (folder / "encoder.npz").unlink(missing_ok=True)  # a running encoder reads it in place
        np.savez(folder / "encoder.npz", **arrays)
        shutil.copyfile(self.vocabulary, folder / "vocabulary.txt")
