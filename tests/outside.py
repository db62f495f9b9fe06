"""What the checks that build games outside the checkout share."""
import os
from pathlib import Path

CHECKOUT = Path(__file__).resolve().parent.parent

# One target folder for all games, so that their dependencies are built once.
ENVIRONMENT = {**os.environ, "CARGO_TARGET_DIR": str(CHECKOUT / "target/outside"), "CARGO_TERM_COLOR": "never"}


def write(path, text):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(text, encoding="utf-8")
