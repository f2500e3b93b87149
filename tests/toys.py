"""Tiny models with random weights, for tests of what any model must do."""

import torch
from tokenizers import ByteLevelBPETokenizer
from transformers import GPT2Config, GPT2LMHeadModel, LlamaConfig, LlamaForCausalLM

from prose import AI, HUMAN

VOCABULARY = 400


def toy_llama():
    torch.manual_seed(0)
    sizes = {"hidden_size": 64, "intermediate_size": 96, "num_attention_heads": 4, "num_key_value_heads": 2}
    config = LlamaConfig(vocab_size=VOCABULARY, num_hidden_layers=2, initializer_range=0.1, **sizes)
    return LlamaForCausalLM(config).eval()


def toy_gpt2():
    torch.manual_seed(0)
    config = GPT2Config(vocab_size=VOCABULARY, n_embd=32, n_layer=2, n_head=2, bos_token_id=0, eos_token_id=0)
    return GPT2LMHeadModel(config).eval()


def essay(kind, rng):
    """Each kind has its own words, which even a random model's states tell apart."""
    words = [word for word in {"human": HUMAN, "ai": AI}[kind].lower().split() if word.isalpha()]
    return " ".join(f"The {' '.join(rng.choices(words, k=11))} is in it." for _ in range(9))


def save_toy(model, folder, merges=VOCABULARY):
    model.save_pretrained(folder)
    tokenizer = ByteLevelBPETokenizer()
    tokenizer.train_from_iterator([AI, HUMAN], vocab_size=merges, show_progress=False)
    tokenizer.save(str(folder / "tokenizer.json"))
    return folder
