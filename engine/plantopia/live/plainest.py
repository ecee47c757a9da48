"""How a seat is played when nobody is choosing for it. Stored games depend on it, through those who conceded."""

from engine.live import Prompt


def answer(prompt: Prompt) -> list[str]:
    """Turn down whatever can be turned down, draw, and otherwise take the first options."""
    if prompt.kind == "action":
        return ["done" if "done" in prompt.options else "draw"]
    return list(prompt.options[: prompt.least])
