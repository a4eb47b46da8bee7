"""Downloads a SmolLM2 model and writes it as 8-bit GGUF, which conda-forge's llama.cpp has no tool for.

Usage: to_gguf.py MODEL FILE
"""

import json
import sys
from pathlib import Path

import gguf
import ml_dtypes  # noqa: F401  (teaches NumPy the bfloat16 that the weights are stored in)
import numpy as np
from huggingface_hub import hf_hub_download
from safetensors.numpy import load_file

model, target = sys.argv[1:]
folder = Path(hf_hub_download(model, "config.json")).parent
for name in ("tokenizer.json", "tokenizer_config.json", "model.safetensors"):
    hf_hub_download(model, name)
config = json.loads((folder / "config.json").read_text(encoding="utf-8"))
layers, heads, kv_heads = (config[f"num_{key}"] for key in ("hidden_layers", "attention_heads", "key_value_heads"))

writer = gguf.GGUFWriter(target, "llama")
writer.add_block_count(layers)
writer.add_head_count(heads)
writer.add_head_count_kv(kv_heads)
writer.add_context_length(config["max_position_embeddings"])
writer.add_embedding_length(config["hidden_size"])
writer.add_feed_forward_length(config["intermediate_size"])
writer.add_rope_freq_base(config["rope_theta"])
writer.add_layer_norm_rms_eps(config["rms_norm_eps"])

tokenizer = json.loads((folder / "tokenizer.json").read_text(encoding="utf-8"))
vocabulary = tokenizer["model"]["vocab"]
tokens = sorted(vocabulary, key=vocabulary.get)
special = {token["content"] for token in tokenizer["added_tokens"]}
writer.add_tokenizer_model("gpt2")
writer.add_tokenizer_pre("smollm")
writer.add_token_list(tokens)
writer.add_token_types([gguf.TokenType.CONTROL if token in special else gguf.TokenType.NORMAL for token in tokens])
gguf.SpecialVocab(folder, load_merges=True).add_to_gguf(writer)

names = gguf.get_tensor_name_map(gguf.MODEL_ARCH.LLAMA, layers)
for name, stored in load_file(folder / "model.safetensors").items():
    weights = stored.astype(np.float32)
    groups = heads if "q_proj" in name else kv_heads if "k_proj" in name else 0
    if groups:
        # llama.cpp rotates neighbouring pairs of a head, where Transformers rotates its two halves.
        weights = weights.reshape(groups, 2, -1, weights.shape[1]).swapaxes(1, 2).reshape(weights.shape)
    kind = gguf.GGMLQuantizationType.Q8_0 if weights.ndim == 2 else gguf.GGMLQuantizationType.F32
    writer.add_tensor(names.get_name(name, try_suffixes=(".weight",)), gguf.quantize(weights, kind), raw_dtype=kind)

writer.write_header_to_file()
writer.write_kv_data_to_file()
writer.write_tensors_to_file()
writer.close()
