"""Where onnxruntime runs the networks."""

from lumesage.pages.weights import keep_offline
from lumesage.records.errors import UserError
from lumesage.settings.ocr import CPU


def check_provider(provider: str) -> None:
    keep_offline()
    import onnxruntime

    available = onnxruntime.get_available_providers()
    if provider not in available:
        raise UserError(
            f"ocr.provider is {provider}, but this onnxruntime has only {', '.join(available)}. "
            f"Install a build that has it, such as onnxruntime-gpu, or set ocr.provider={CPU}."
        )
