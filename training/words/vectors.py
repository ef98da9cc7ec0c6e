"""Word vectors, kept as the signs of random projections (Charikar's SimHash)."""

from collections.abc import Sequence

import numpy as np
import onnxruntime
from huggingface_hub import hf_hub_download
from tokenizers import Tokenizer

from nldb.words.kinship import VECTOR_BITS

MODEL = "Xenova/all-MiniLM-L6-v2"
BATCH = 256
SEED = 0


def sketches(words: Sequence[str]) -> dict[str, bytes]:
    vectors = _embed(words)
    vectors -= vectors.mean(axis=0)
    signs = np.packbits(vectors @ _hyperplanes(vectors.shape[1]) > 0, axis=1)
    return {word: bits.tobytes() for word, bits in zip(words, signs, strict=True)}


def _hyperplanes(dimensions: int) -> np.ndarray:
    """Orthogonal blocks estimate an angle with less noise than independent planes do."""
    random = np.random.default_rng(SEED)
    blocks = [
        np.linalg.qr(random.standard_normal((dimensions, dimensions))).Q
        for _ in range(0, VECTOR_BITS, dimensions)
    ]
    return np.hstack(blocks)[:, :VECTOR_BITS]


def _embed(words: Sequence[str]) -> np.ndarray:
    tokenizer = Tokenizer.from_pretrained(MODEL)
    tokenizer.padding = None
    encoder = tokenizer.compile()
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = 1
    model = onnxruntime.InferenceSession(hf_hub_download(MODEL, "onnx/model.onnx"), options)
    tokens = [encoder.encode(word).ids for word in words]
    vectors = {}
    # Batches of one length need no padding.
    for length in sorted({len(ids) for ids in tokens}):
        rows = [row for row, ids in enumerate(tokens) if len(ids) == length]
        for start in range(0, len(rows), BATCH):
            batch = rows[start : start + BATCH]
            ids = np.array([tokens[row] for row in batch], dtype=np.int64)
            inputs = {
                "input_ids": ids,
                "attention_mask": np.ones_like(ids),
                "token_type_ids": np.zeros_like(ids),
            }
            vectors.update(zip(batch, model.run(None, inputs)[0].mean(axis=1), strict=True))
    matrix = np.array([vectors[row] for row in range(len(words))])
    return matrix / np.linalg.norm(matrix, axis=1, keepdims=True)
