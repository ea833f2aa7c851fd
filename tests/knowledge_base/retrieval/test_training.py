from random import Random

import numpy as np
import pytest

from balcao.errors import InputError
from balcao.knowledge_base import library
from balcao.knowledge_base.downloads import fetch
from balcao.knowledge_base.retrieval.parts import HELD_OUT_SOURCE, Part, part_of
from balcao.knowledge_base.retrieval.scoring import Calibration
from balcao.knowledge_base.retrieval.training import material, plan
from balcao.knowledge_base.retrieval.training.queries import as_keywords, as_typed
from balcao.knowledge_base.retrieval.training.thresholds import (
    PRECISION,
    choose_thresholds,
    guesses,
    report,
)
from balcao.knowledge_base.retrieval.training.trials import (
    Query,
    Trial,
    answers_alone,
    by_source,
    run_trial,
    without_variations,
)
from balcao.language.text import key, words


@pytest.fixture(scope="module")
def builtin(real_settings):
    return material.builtin_entries(real_settings)


@pytest.fixture(scope="module")
def outcomes(embedder):
    """Two model-written FAQs, asked their own paraphrases and each other's."""
    fields = by_source(material.other_fields())[:2]
    queries = [Query(v.text, e) for field in fields for e in field for v in e.variations]
    trials = [Trial("questions", without_variations(field), queries) for field in fields]
    trials.append(Trial("answers alone", answers_alone(fields[0]), queries))
    return [outcome for trial in trials for outcome in run_trial(trial, embedder)]


def test_a_text_keeps_its_part_however_it_is_written():
    texts = [f"Qual é a questão {number}?" for number in range(1000)]
    parts = [part_of(text) for text in texts]
    assert parts == [part_of(key(text).upper()) for text in texts]
    assert 250 < parts.count(Part.TEST) < 350


def test_training_sees_no_test_variation_held_out_source_or_benchmark_repeat(
    real_settings, builtin
):
    corpus = library.load_entries(real_settings)
    tested = {key(v.text) for e in corpus for v in e.variations if part_of(v.text) is Part.TEST}
    assert len(tested) > 1000
    assert not tested & {key(v.text) for entry in builtin for v in entry.variations}
    assert {entry.source for entry in corpus} - {e.source for e in builtin} == {HELD_OUT_SOURCE}
    barred = set(words(fetch(real_settings, "bacen/never_train_ids.json").read_text()))
    assert barred <= {entry.id for entry in corpus} - {entry.id for entry in builtin}


def test_the_variations_that_calibrate_did_not_tune_the_encoder(builtin):
    tuned = {key(v.text) for e in material.tuning_entries(builtin) for v in e.variations}
    tuned |= {key(text) for texts in material.tuning_near_misses().values() for text in texts}
    trials = plan.plan_trials(builtin, ["olá"] * 10)
    asked = next(trial for trial in trials if trial.kind == "questions alone").queries
    assert len(asked) > 500
    assert not tuned & {key(query.text) for query in asked}


def test_the_paraphrases_still_find_their_entries(builtin):
    kinds = [{variation.kind for variation in entry.variations} for entry in builtin]
    assert sum(material.MODEL_WRITTEN in found for found in kinds) > 1800


def test_every_near_miss_has_its_entry(builtin):
    entries = [*builtin, *material.help_desks(), *material.other_fields()]
    assert len(material.near_misses()) > 3000
    assert material.near_misses().keys() <= {entry.id for entry in entries}


def test_noisy_queries_keep_to_the_question():
    question = "Qual é o preço do bilhete para o museu?"
    typed = {as_typed(question, Random(seed)) for seed in range(50)}
    assert {question, "qual e o preco do bilhete para o museu"} <= typed
    assert as_keywords(question, Random(0)) == "preço bilhete museu"


def test_a_fitted_calibration_ranks_refuses_and_survives_a_round_trip(outcomes, tmp_path):
    pytest.importorskip("torch")
    from balcao.knowledge_base.retrieval.training.fitting import fit_domain, fit_entries

    shipped = Calibration.beside(None)
    fitted = Calibration(fit_entries(outcomes), fit_domain(outcomes), shipped.thresholds)
    fitted.write(tmp_path / "x.calibration.json")
    stored = Calibration.beside(tmp_path / "x.safetensors")
    for outcome in outcomes:
        expected = fitted.entry_chances(outcome.evidence)
        assert stored.entry_chances(outcome.evidence) == pytest.approx(expected, abs=0.01)
    assert (
        np.mean([(stored.domain_chance(o.evidence) > 0.5) == o.in_domain for o in outcomes]) > 0.8
    )
    found = guesses(outcomes, stored)
    _, _, top, answered, precision, strays = next(report(found, choose_thresholds(found)))
    assert (top > 0.7, answered > 0.1, precision >= PRECISION, strays < 0.05) == (True,) * 4


@pytest.mark.parametrize(
    ("text", "message"), [("[]", "not written by"), ('{"format": 99}', "newer release")]
)
def test_a_bad_calibration_is_named(tmp_path, text, message):
    (tmp_path / "x.calibration.json").write_text(text)
    with pytest.raises(InputError, match=message):
        Calibration.beside(tmp_path / "x.safetensors")
