"""The weights that deploy/training makes. docs/model-card.md gives their data and figures."""

from pathlib import Path

ADAPTER = Path(__file__).with_name("adapter.safetensors")
FINDER = Path(__file__).with_name("finder.safetensors")
WEIGHTS = ADAPTER.with_name("weights.toml")
