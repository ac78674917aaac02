"""Scribble segmentation: an image and a few strokes in, a label for every pixel out.

Bad input raises ValueError. RuntimeError means too little memory, or that a GPU which was insisted on is
missing or has failed.
"""

import os

from . import _core, filters
from ._model import Model
from ._project import Label, Project
from ._segmentation import Segmentation, segment
from ._settings import Settings

__all__ = ["Label", "Model", "Project", "Segmentation", "Settings", "fetch_encoders", "filters", "segment"]
__version__: str = _core.VERSION


def fetch_encoders(source: str | os.PathLike[str] | None = None) -> None:
    """Installs the two pretrained encoders (244 MB) from Hugging Face, or from a folder of models.

    New work uses those that are installed, as the window and the command do.
    """
    _core.fetch_encoders(source)
