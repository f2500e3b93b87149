"""Texts for the tests. A model wrote the AI ones; the human ones are read from Python's own files."""

import difflib
import heapq

AI = (
    "In today's rapidly evolving world, technology plays a pivotal role in shaping how students learn and "
    "communicate. While digital tools offer unprecedented access to information, they also present "
    "significant challenges that educators must navigate carefully. One of the most notable benefits is the "
    "ability to personalize instruction, allowing each learner to progress at their own pace. Moreover, "
    "online platforms foster collaboration across geographic boundaries, enriching the educational "
    "experience with diverse perspectives. However, it is essential to recognize that unequal access to "
    "devices can exacerbate existing disparities. By striking a thoughtful balance between innovation and "
    "tradition, schools can harness the potential of technology while preserving meaningful human "
    "connection. Ultimately, the goal is to empower students with the skills they need to thrive in an "
    "increasingly interconnected society."
)


def _paragraph(text, opening):
    return " ".join(text[text.index(opening) :].split("\n\n")[0].split())


HUMAN = _paragraph(heapq.__about__, "Heaps are also very useful in big disk sorts")
OTHER_HUMAN = _paragraph(difflib.SequenceMatcher.__doc__, "SequenceMatcher is a flexible class")
