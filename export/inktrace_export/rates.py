"""Counts with their bounds."""

from dataclasses import dataclass

from scipy.stats import binomtest


@dataclass(frozen=True)
class Rate:
    count: int
    total: int

    def __str__(self) -> str:
        if not self.total:
            return "-"
        low, high = binomtest(self.count, self.total).proportion_ci()
        return f"{self.count} of {self.total:,}: {self.count / self.total:.1%} ({low:.1%} to {high:.1%})"
