"""The Textual app."""

import os

# Textual reads these when it is imported.
os.environ.setdefault("TEXTUAL_DISABLE_KITTY_KEY", "1")  # or input methods lose composed text
os.environ.setdefault("TEXTUAL_FPS", "1000")  # paint a key at once; an idle app paints nothing
os.environ.setdefault("ESCDELAY", "50")
