"""What a model's prediction says about the token that came. It runs on the model's device."""

import torch
from torch import Tensor


def vocabulary_statistics(logits: Tensor, targets: Tensor) -> Tensor:
    """From logits [tokens, vocabulary] and targets [tokens], the engine's STATISTICS as [tokens, 5]."""
    log_ps = logits.log_softmax(-1)
    log_p = log_ps.gather(1, targets[:, None])
    weighted = log_ps.exp() * log_ps
    entropy = -weighted.sum(1, keepdim=True)
    variance = (weighted * log_ps).sum(1, keepdim=True) - entropy * entropy
    rank = (log_ps > log_p).float().sum(1, keepdim=True) + 1
    return torch.cat([log_p, entropy, variance, rank, log_ps.amax(1, keepdim=True)], 1)
