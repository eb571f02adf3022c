"""Every model that the service can fetch."""

import os
import zipfile
from functools import partial
from pathlib import Path

from sleighbell.voice.models.download import Download
from sleighbell.voice.models.store import Model
from sleighbell.voice.processes.child import Child, ChildFailed
from sleighbell.voice.trained import ADAPTER

HUB = os.environ.get("HF_ENDPOINT", "https://huggingface.co").rstrip("/")
# Repositories, each with its pinned revision.
WHISPER_BASE = "openai/whisper-base", "e37978b90ca9030d5170a5c07aadb050351a65bb"
PIPER = "rhasspy/piper-voices", "787e2bde51f316fdd6727dbe37b765f37c766413"


def _on_hub(source: tuple[str, str], path: str, sha256: str, megabytes: float) -> Download:
    """A mirror may have only the main branch. The checksum tells whether that is the same."""
    repository, revision = source
    urls = tuple(f"{HUB}/{repository}/resolve/{at}/{path}" for at in (revision, "main"))
    return Download(Path(path).name, urls, sha256, round(megabytes * 1e6))


def _convert(converter: str, downloads: Path, folder: Path) -> None:
    # Converting takes several times the model's size in memory, which a process gives back.
    try:
        Child(f"sleighbell.voice.{converter}", downloads, folder, patience=None).close()
    except ChildFailed as failure:
        raise OSError(f"it could not be converted ({failure})") from None


def _unzip(downloads: Path, folder: Path) -> None:
    with zipfile.ZipFile(next(downloads.glob("*.zip"))) as archive:
        archive.extractall(folder)
    for part in list(folder.glob("*/*")):
        part.rename(folder / part.name)


def _piper(
    name: str, weights: str, settings: str, region: str = "en_US", quality: str = "medium"
) -> Model:
    path = f"en/{region}/{name}/{quality}/{region}-{name}-{quality}.onnx"
    downloads = (
        _on_hub(PIPER, path, weights, 63.5 if quality == "medium" else 114.2),
        _on_hub(PIPER, f"{path}.json", settings, 0),
    )
    split = partial(_convert, "models.split:split_piper")
    return Model(
        f"piper-{name}", f"The Piper voice {name}", downloads, split, hallmark="vocoder.onnx"
    )


WHISPER = Model(
    "whisper-base",
    "The Whisper model",
    (
        _on_hub(
            WHISPER_BASE,
            "tokenizer.json",
            "27fc476bfe7f17299480be2273fc0608e4d5a99aba2ab5dec5374b4482d1a566",
            2.4,
        ),
        _on_hub(
            WHISPER_BASE,
            "model.safetensors",
            "07cadb9f25677c8d50df603e66a98fbd842cce45047139baeb16e6219a1e807b",
            290.4,
        ),
    ),
    partial(_convert, "engines.whisper.convert:convert_whisper"),
    ingredient=ADAPTER,
)

_VOSK_ZIP = "vosk-model-small-en-us-0.15.zip"
VOSK = Model(
    "vosk-small-en-us",
    "The Vosk model",
    (
        Download(
            _VOSK_ZIP,
            (
                f"{HUB}/rhasspy/vosk-models/resolve/main/en/{_VOSK_ZIP}",
                f"https://alphacephei.com/vosk/models/{_VOSK_ZIP}",
            ),
            "30f26242c4eb449f948e42cb302dd7a686cb29a3423a8367f99ff41780942498",
            41_200_000,
        ),
    ),
    _unzip,
)

# The first is the host's voice unless the table picks another.
PIPER_VOICES = {
    "ljspeech": _piper(
        "ljspeech",
        "6f52a751e2349abe7a76735eb09dc1875298c77ea2342ffd2fef79ff81b87f22",
        "141d612cc0a95ed7efc1ca936b845c2364967f2e9217c5dbfcf69fc4d6c65860",
    ),
    "john": _piper(
        "john",
        "789c6c875726e627ddee93d51d8727859abe9c091c3d141591f4b83c2072e988",
        "af60f177b6b550f3d7a302720c0fb89e7f94a82b5dca464775ef63b1c69ba09a",
    ),
    "kristin": _piper(
        "kristin",
        "5849957f929cbf720c258f8458692d6103fff2f0e3d3b19c8259474bb06a18d4",
        "5681426d4aead22195de70531eeeeddb46493cfaffc5764b2ea3db73428b651c",
    ),
    "norman": _piper(
        "norman",
        "b9739443232a80a59c7d18810dd856899bf16a7964725f5ab81ea49b1351cb71",
        "6c2db7f558a4a8deb9fe822583c1c5105f6c4e834dd0f9de8ad17a888ee9fe1d",
    ),
    "cori": _piper(
        "cori",
        "470b4dd634c98f8a4850d7626ffc3dfc90774628eeef6605a6dd8f88f30a5903",
        "9e7fb5b5671612c22f3c81cbe46c1ae87b031a4632bcb509e499dad6f1e2adec",
        region="en_GB",
        quality="high",
    ),
}
