"""The torch side of training: a LoRA encoder, a resumable loop, and saving the result."""

import math
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from balcao.errors import DownloadError, InputError, needs_extra
from balcao.language.adapters import Adapter, write_adapter
from balcao.language.hub import model_file
from balcao.progress import notify, tracked

with needs_extra("train"):
    import peft
    import torch
    import transformers


@dataclass(frozen=True)
class Schedule:
    """AdamW, with a linear warm-up and a linear decay."""

    epochs: int
    steps_per_epoch: int
    rate: float
    warmup: float = 0.06
    weight_decay: float = 0.01


def pick_device() -> torch.device:
    return torch.device("cuda" if torch.cuda.is_available() else "cpu")


def use_threads(count: int) -> None:
    torch.set_num_threads(count)


def half_precision(device: torch.device) -> torch.autocast:
    """Compute in bfloat16 where the hardware does so natively."""
    native = device.type == "cuda" or torch.cpu._is_avx512_bf16_supported()
    return torch.autocast(device.type, torch.bfloat16, enabled=native)


def pretrained(kind: Any, name: str, **options: Any) -> Any:
    """Load a model, tokenizer or configuration of this class, by Hub name or from a folder."""
    transformers.logging.set_verbosity_error()
    transformers.logging.disable_progress_bar()
    try:
        return getattr(kind, "from_pretrained", kind)(name, **options)
    except (OSError, ValueError) as error:
        cause = str(error).strip().splitlines()[0]
        raise DownloadError(f"Cannot load the model {name}: {cause}") from error


def load_trainable(base: str, rank: int) -> torch.nn.Module:
    """The base encoder, frozen but for LoRA on its linear layers, its biases and its norms."""
    folder = model_file(base, "config.json").parent
    model_file(base, "model.safetensors")
    model = pretrained(transformers.AutoModel, str(folder), dtype=torch.float32)
    model.pooler = None
    layers = [name for name, part in model.named_modules() if isinstance(part, torch.nn.Linear)]
    config = peft.LoraConfig(r=rank, lora_alpha=rank, target_modules=layers)
    peft.inject_adapter_in_model(config, model)
    model.set_attn_implementation("eager")  # Its gradient is 3 times faster on a CPU.
    for part in model.modules():
        if isinstance(part, torch.nn.Dropout):
            part.p = 0.0  # It takes a quarter of a step on a CPU, and the texts are noisy anyway.
        elif isinstance(part, peft.tuners.lora.LoraLayer):
            part.cast_input_dtype_enabled = False  # autocast would only convert it back
    for name, parameter in model.named_parameters():
        parameter.requires_grad = "lora_" in name or parameter.ndim == 1
    return model


def save_trained(path: Path, encoder: torch.nn.Module, adapter: Adapter) -> None:
    """Write what was trained in an encoder from `load_trainable`, with the adapter's head."""
    changes = {
        name.replace(".base_layer", "").removesuffix(".default.weight"): value.cpu().numpy()
        for name, value in _trained(encoder).items()
    }
    write_adapter(path, adapter, changes)


def fit[Batch](
    model: torch.nn.Module,
    batches: Callable[[int], Iterable[Batch]],
    loss: Callable[[Batch], torch.Tensor],
    schedule: Schedule,
    checkpoint: Path | None = None,
    after_epoch: Callable[[int], None] | None = None,
) -> None:
    """Train on `batches(epoch)`. A checkpoint is written each epoch, and resumed if it exists."""
    parameters = [parameter for parameter in model.parameters() if parameter.requires_grad]
    device = parameters[0].device
    optimizer = torch.optim.AdamW(
        [
            {"params": [p for p in parameters if p.ndim > 1]},
            {"params": [p for p in parameters if p.ndim <= 1], "weight_decay": 0.0},
        ],
        lr=schedule.rate,
        weight_decay=schedule.weight_decay,
        fused=True,
    )
    steps = schedule.epochs * schedule.steps_per_epoch
    scheduler = transformers.get_linear_schedule_with_warmup(
        optimizer, math.ceil(steps * schedule.warmup), steps
    )
    parts = {"optimizer": optimizer, "scheduler": scheduler}
    done = _resume(checkpoint, model, parts, schedule) if checkpoint and checkpoint.exists() else 0
    for epoch in range(done, schedule.epochs):
        model.train()
        label, losses = f"Epoch {epoch + 1}/{schedule.epochs}", []
        for batch in tracked(batches(epoch), label, schedule.steps_per_epoch):
            with half_precision(device):
                value = loss(batch)
            value.backward()
            torch.nn.utils.clip_grad_norm_(parameters, 1.0)
            optimizer.step()
            scheduler.step()
            optimizer.zero_grad()
            losses.append(value.detach())
        notify(f"{label}: loss {torch.stack(losses).mean().item():.4f}")
        model.eval()
        if checkpoint:
            state = {name: part.state_dict() for name, part in parts.items()}
            state |= {"model": _trained(model), "done": epoch + 1, "schedule": repr(schedule)}
            checkpoint.parent.mkdir(parents=True, exist_ok=True)
            torch.save(state, checkpoint.with_suffix(".draft"))
            checkpoint.with_suffix(".draft").replace(checkpoint)
        if after_epoch:
            after_epoch(epoch)
    model.eval()


def _trained(model: torch.nn.Module) -> dict[str, torch.Tensor]:
    return {name: p.detach() for name, p in model.named_parameters() if p.requires_grad}


def _resume(
    checkpoint: Path, model: torch.nn.Module, parts: Mapping[str, Any], schedule: Schedule
) -> int:
    state = torch.load(checkpoint, map_location="cpu", weights_only=True)
    shapes = [{name: p.shape for name, p in m.items()} for m in (state["model"], _trained(model))]
    if state["schedule"] != repr(schedule) or shapes[0] != shapes[1]:
        raise InputError(f"{checkpoint} is from a run with other options; delete it to start anew.")
    model.load_state_dict(state["model"], strict=False)
    for name, part in parts.items():
        part.load_state_dict(state[name])
    notify(f"Resuming after epoch {state['done']} from {checkpoint}.")
    return state["done"]
