"""Takes an assistant's small talk out of a chat server's reply, where it would pass for the guess.

The embedded model is spared this: it goes on in the essay's own voice, in which such phrases are prose.
"""

import re

from inktrace.consistency.replies import without_thinking

_IS = r"(?: is|['\u2019]s)"
_AM = r"(?: am|['\u2019]m)"
_CANNOT = rf"i(?: can(?: ?not|['\u2019]t)|{_AM} (?:unable|not able) to)"
_REFUSAL = re.compile(
    rf"(?:(?:i{_AM} )?(?:sorry|afraid)|i apologi[sz]e)\W+(?:but )?(?:{_CANNOT}|i do(?: no|n['\u2019])t have)"
    rf"|{_CANNOT} (?:answer|assist|continue|create|determine|fill|generate|guess)\b"
    rf"|i{_AM} not comfortable\b|(?:could you )?please provide\b",
    re.IGNORECASE,
)
_ALOUD = re.compile(r"(?:okay|ok|alright|hmm)\W+(?:let['\u2019]s|let me|so\W+(?:i need|the user))\b", re.I)
# "Of course, parks cost money." is a guess, so a pleasantry must stand alone or go on to an offer.
_PREAMBLE = re.compile(
    r"\A(?:\W*(?:"
    r"(?:sure|certainly|of course|okay|absolutely)(?:[!.]|, (?:here|i can|i['\u2019](?:d|ll))\b.*?[.!:])"
    rf"|here{_IS}\b[^.!:\n]*(?::|\bsentence\b[^.!:\n]*[.!])"
    r"|(?:sentence|guess):"
    r"))+",
    re.IGNORECASE,
)
_QUOTED = re.compile(r'\b(?:missing|masked) sentence\b[^.:"\u201c\n]*\b(?:is|be|likely) (?=["\u201c])', re.I)
_AFTERWORD = re.compile(
    r"\n\W*(?:(?:note|explanation)\W*:|this sentence\b).*?(?=\n\W*<mask\d|\Z)", re.IGNORECASE | re.DOTALL
)


def without_chatter(reply: str) -> str:
    """Empty if the model refused, or never came to an answer."""
    reply = _QUOTED.sub("missing sentence: ", _AFTERWORD.sub("", without_thinking(reply).strip())).strip()
    if _ALOUD.match(reply):
        reply = reply.rpartition("\n\n")[2]
    if _REFUSAL.match(reply) or (_ALOUD.match(reply) and ":" not in reply):
        return ""
    return _PREAMBLE.sub("", reply).strip()
