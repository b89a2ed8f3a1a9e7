"""One adapter for each kind of model. Each loads its libraries only when it is used."""

from importlib.util import find_spec

from sqlsight.errors import SetupError
from sqlsight.models.exchange import Model
from sqlsight.models.settings import ModelSettings


def open_model(settings: ModelSettings) -> Model:
    if settings.kind == "endpoint":
        from sqlsight.models.adapters.endpoint import Endpoint

        return Endpoint(settings)
    if settings.kind == "function":
        from sqlsight.models.adapters.function import Function

        return Function(settings)
    if not all(map(find_spec, ("torch", "transformers"))):
        raise SetupError(
            f"Running {settings.label} here needs PyTorch and transformers. "
            'Install the extra: pip install ".[models]" in sqlsight\'s folder.'
        )
    from sqlsight.models.adapters.checkpoint import Checkpoint
    from sqlsight.models.adapters.generative import Causal, Seq2Seq
    from sqlsight.models.adapters.tapas import Tapas
    from sqlsight.models.adapters.tapex import Tapex

    checkpoint = Checkpoint(settings)
    return next(adapter for adapter in (Tapas, Tapex, Seq2Seq, Causal) if adapter.suits(checkpoint))(
        checkpoint
    )
