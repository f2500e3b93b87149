"""The user's choice of chat model and method. It comes from a file on this computer, never from a request."""

import re
from ipaddress import ip_address
from pathlib import Path
from typing import Self
from urllib.parse import urlsplit

from pydantic import BaseModel, Field, model_validator

from inktrace.calibration import config_folder
from inktrace.consistency.method import Method
from inktrace.consistency.models import CHAT_MODELS, chat_model_for
from inktrace.errors import InktraceError
from inktrace.hardware import Hardware
from inktrace.stored import UnreadableError, read_stored

FORMAT = 1
# A local Ollama passes these models' prompts on to ollama.com.
_OLLAMA_CLOUD = re.compile(r"[:-]cloud$", re.IGNORECASE)
_EVERY_INTERFACE = ("0.0.0.0", "::")  # vLLM and llama.cpp may print these as their address


class Settings(BaseModel, frozen=True, extra="forbid", str_strip_whitespace=True):
    format: int = FORMAT
    model: str = ""
    server: str | None = None  # the address that /chat/completions is under
    allow_remote: bool = False
    api_key: str | None = Field(default=None, pattern=r"^[!-~]*$", repr=False)
    timeout: float = Field(default=120, gt=0, le=3600)  # seconds for one reply
    method: Method = Method()

    @model_validator(mode="after")
    def _usable(self) -> Self:
        if self.server is None:
            if self.model and self.model not in CHAT_MODELS:
                raise ValueError(f"with no server, the model must be one of {', '.join(CHAT_MODELS)}")
            return self
        address = urlsplit(self.server)
        plain = re.fullmatch(r"[!-~]+", self.server) and not ("@" in address.netloc or address.query)
        if address.scheme not in ("http", "https") or not address.hostname or address.port == 0 or not plain:
            raise ValueError("the server must be an address like http://127.0.0.1:11434/v1")
        if address.hostname in _EVERY_INTERFACE:
            raise ValueError(f"write 127.0.0.1 for a server that listens on {address.hostname}")
        if not self.model:
            raise ValueError("a server needs the name of a model")
        if "prompt" in self.method.model_fields_set and self.method.prompt == "continue":
            raise ValueError("a server cannot use the continue prompt: choose instruct or paper")
        return self

    @property
    def host(self) -> str | None:
        """Where the text is sent, if it leaves this process."""
        if self.server is None:
            return None
        host = urlsplit(self.server).hostname or ""
        return "ollama.com" if is_loopback(host) and _OLLAMA_CLOUD.search(self.model) else host

    @property
    def remote(self) -> bool:
        return self.host is not None and not is_loopback(self.host)


def is_loopback(host: str) -> bool:
    """No name but localhost counts: any other can be pointed elsewhere."""
    try:
        return host == "localhost" or ip_address(host).is_loopback
    except ValueError:
        return False


def settings_file() -> Path:
    return config_folder() / "second-opinion.json"


def read_settings(hardware: Hardware, file: Path | None = None) -> Settings:
    """With the model and the prompt filled in."""
    try:
        path = file or settings_file()
        settings = read_stored(path, Settings, "settings") if file or path.exists() else Settings()
    except UnreadableError as cause:
        raise InktraceError("bad_settings", f"The settings in {path} cannot be used. {cause}.") from cause
    if settings.remote and not settings.allow_remote:
        raise InktraceError(
            "remote_refused",
            f"The text would go to {settings.host}, which is not this computer, so nothing was sent. "
            f'To allow it, set "allow_remote": true in {path}.',
        )
    method = settings.method
    if settings.server and method.prompt == "continue":
        method = method.model_copy(update={"prompt": "instruct"})
    model = settings.model or chat_model_for(hardware).name
    return settings.model_copy(update={"model": model, "method": method})
