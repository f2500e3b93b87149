"""SeqXGPT as published (Wang et al., 2023): its benchmark, its tasks and its baselines."""
