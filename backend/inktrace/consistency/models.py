"""The models that the second opinion downloads, and which chat model suits this computer."""

import psutil

from inktrace.hardware import Hardware
from inktrace.scorers.hub import HubModel

SMALL = HubModel(
    "HuggingFaceTB/SmolLM2-135M-Instruct", "12fd25f77366fa6b3b4b768ec3050bf629380bac", 271_200_000
)
MEDIUM = HubModel(
    "HuggingFaceTB/SmolLM2-360M-Instruct", "a10cc1512eabd3dde888204e902eca88bddb4951", 725_800_000
)
LARGE = HubModel(
    "HuggingFaceTB/SmolLM2-1.7B-Instruct", "31b70e2e869a7173562077fd711b654946d38674", 3_424_900_000
)
CHAT_MODELS = {model.name: model for model in (SMALL, MEDIUM, LARGE)}
BART = HubModel("facebook/bart-large-cnn", "37f520fa929c961707657b28798b30c003dd100b", 1_626_600_000)

# The medium model takes nearly three times the small one's arithmetic and memory.
MEDIUM_CORES, MEDIUM_MEMORY = 6, 12 * 2**30


def chat_model_for(hardware: Hardware) -> HubModel:
    """The large one takes 7 GB of memory, so it is used only if the settings name it."""
    fast = hardware.device != "cpu" or hardware.threads >= MEDIUM_CORES
    return MEDIUM if fast and psutil.virtual_memory().total >= MEDIUM_MEMORY else SMALL
