"""Pictures to readings, and frames to settled throws and hands. Knows no game."""

import os

# onnxruntime reports to Microsoft from the moment that it is imported, before its API could stop it.
os.environ["ORT_DISABLE_TELEMETRY"] = "1"
