"""Trains the tracker and writes its weights."""

from collections.abc import Iterator, Sequence
from dataclasses import asdict, dataclass
from pathlib import Path
from random import Random

from balcao.cache import digest
from balcao.dst.dialogues import Dialogue
from balcao.dst.mentions.finder import MentionFinder
from balcao.dst.model.inputs import TOKEN_FLAGS
from balcao.dst.model.lexicon import Lexicon
from balcao.dst.model.weights import LAYOUT
from balcao.dst.training.batches import Batch, into_batches
from balcao.dst.training.english import load_english
from balcao.dst.training.examples import build_example
from balcao.dst.training.lessons import Corpus, from_chat, from_corpus, load_templates
from balcao.dst.training.network import Network
from balcao.dst.training.recipe import ROUND_BATCHES, Recipe
from balcao.dst.training.written import load_written
from balcao.dst.variants import mark_places
from balcao.errors import InputError, needs_extra
from balcao.knowledge_base.catalogue import VENUE_DOMAINS, Catalogue
from balcao.language.adapters import Adapter
from balcao.language.encoder import Encoder
from balcao.language.finetune import Schedule, fit, pick_device, save_trained, use_threads
from balcao.language.tokens import Tokenizer
from balcao.progress import notify
from balcao.settings import Settings

with needs_extra("train"):
    import torch


@dataclass(frozen=True)
class _Rounds:
    """One epoch's rounds. Each has its own seed, so workers can build them in any order."""

    recipe: Recipe
    portuguese: Corpus
    written: Corpus
    english: Corpus
    tokenizer: Tokenizer
    lexicon: Lexicon
    epoch: int

    def __len__(self) -> int:
        return self.recipe.rounds

    def __getitem__(self, number: int) -> list[Batch]:
        recipe, templates = self.recipe, load_templates()
        rng = Random(f"{recipe.seed} {self.epoch} {number}")
        size = ROUND_BATCHES * recipe.batch_size
        english = from_corpus(self.english, templates, rng, int(size * recipe.english_share))
        lessons = from_chat(
            self.portuguese.catalogue, templates, rng, int(size * recipe.chat_share)
        )
        lessons += from_corpus(self.written, templates, rng, int(size * recipe.written_share))
        lessons += from_corpus(self.portuguese, templates, rng, size - len(english) - len(lessons))
        examples = [
            build_example(lesson, self.tokenizer, self.lexicon) for lesson in english + lessons
        ]
        for example in examples[: len(english)]:
            example.inputs.token_flags[0, TOKEN_FLAGS["english"]] = True
        return into_batches(examples, recipe.batch_size, rng)


def train_tracker(
    settings: Settings,
    dialogues: Sequence[Dialogue],
    catalogue: Catalogue,
    recipe: Recipe,
    output: Path,
) -> None:
    """Train from the base model, or on from `settings.tracker_weights`.

    An interrupted run resumes from its last epoch when it is started again.
    """
    if not catalogue.stations or not all(map(catalogue.in_domain, VENUE_DOMAINS)):
        raise InputError(
            "Training needs a catalogue with restaurants, hotels, attractions and stations; "
            "add --builtin to keep the built-in one beside yours."
        )
    finder = MentionFinder(catalogue)
    portuguese = Corpus([mark_places(dialogue, finder) for dialogue in dialogues], catalogue)
    extra = load_written() if recipe.written_share else []
    written = Corpus([mark_places(dialogue, finder) for dialogue in extra], catalogue)
    english = Corpus(*load_english(settings)) if recipe.english_share else Corpus([], Catalogue())
    tokenizer = Encoder.load(settings, recipe.base).tokenizer
    lexicon = _lexicon(portuguese, written, english)
    device = pick_device()
    notify(
        f"Training on {len(dialogues)} Portuguese and {len(english.dialogues)} English dialogues, "
        f"on the {'GPU' if device.type == 'cuda' else 'CPU'}."
    )
    torch.manual_seed(recipe.seed)
    use_threads(settings.threads)
    network = Network(recipe.base, recipe.rank).to(device)
    if settings.tracker_weights:
        network.start_from(settings.tracker_weights)

    def batches(epoch: int) -> Iterator[Batch]:
        rounds = _Rounds(recipe, portuguese, written, english, tokenizer, lexicon, epoch)
        workers = settings.threads if device.type == "cuda" else 0
        for built in torch.utils.data.DataLoader(
            rounds, None, num_workers=workers, collate_fn=list
        ):
            yield from built

    run = digest(
        repr(recipe), repr(dialogues), len(english.dialogues), LAYOUT, settings.tracker_weights
    )
    checkpoint = settings.cache / "training" / f"tracker-{run}.checkpoint"
    schedule = Schedule(recipe.epochs, recipe.rounds * ROUND_BATCHES, recipe.rate)
    fit(network, batches, network.loss, schedule, checkpoint)
    metadata = {"layout": LAYOUT, "recipe": asdict(recipe), "dialogues": len(dialogues)}
    metadata["lexicon"] = " ".join(lexicon.words)
    save_trained(output, network.encoder, Adapter(recipe.base, network.head_arrays(), metadata))
    checkpoint.unlink()


def _lexicon(*corpora: Corpus) -> Lexicon:
    """The words of the dialogues and of the chat templates."""
    turns = [turn for corpus in corpora for d in corpus.dialogues for turn in d.dialogue.turns]
    texts = [text for turn in turns for text in (turn.system, turn.user)]
    return Lexicon.of([*texts, *load_templates().lines() * 2])
