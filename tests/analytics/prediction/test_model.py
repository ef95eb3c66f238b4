import io
import sys
from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from analytics.prediction import storage
from analytics.prediction.examples import Example, Measured
from analytics.prediction.model import TooLittleError, train
from analytics.prediction.regressors.ridge import Ridge, Targets
from analytics.prediction.report import REACH_90, may_be_chance
from analytics.prediction.validation import Validation, deal, error_variance, kinships
from tests.analytics.prediction.banks import UNEXPLAINED, simulated_bank

quick = pytest.mark.usefixtures("without_catboost")


def predictions(model, bank):
    return np.array([prediction[:2] for prediction in model.predict([one.example for one in bank], [])]).T


def misses(model, bank):
    return predictions(model, bank)[0] - [one.difficulty for one in bank]


def changed(bank, **fields):
    """Each field is a function of a question's position."""
    return [
        one._replace(example=replace(one.example, **{name: field(row) for name, field in fields.items()}))
        for row, one in enumerate(bank)
    ]


def with_difficulties(bank, difficulties):
    return [one._replace(difficulty=float(value)) for one, value in zip(bank, difficulties, strict=True)]


@pytest.fixture(scope="module")
def model():
    return train(simulated_bank(120), [])


def test_it_learns_from_words_and_knows_its_own_error(model):
    new = simulated_bank(500, seed=1)
    rmse = np.mean(misses(model, new) ** 2) ** 0.5
    assert UNEXPLAINED < rmse < 0.6 * model.report["rivals"]["mean"]["rival"]["rmse"]
    assert model.report["errors"]["rmse"] == pytest.approx(rmse, rel=0.25)
    assert 0.85 <= np.mean(np.abs(misses(model, new)) <= REACH_90 * predictions(model, new)[1]) <= 0.97
    assert max(model.report["reliance"], key=model.report["reliance"].get) == "words"
    assert set(model.report["learners"]) == {"ridge", "ridge without words", "catboost"}


def test_a_stored_model_predicts_the_same(model):
    everyone = train(with_difficulties(simulated_bank(20), np.random.default_rng(0).normal(size=20)), [])
    assert "catboost" in everyone.members
    for original in (model, everyone):
        data = storage.to_bytes(original, {"note": 1})
        opened, provenance = storage.from_bytes(data)
        assert (provenance, opened.report) == ({"note": 1}, original.report)
        assert np.array_equal(predictions(opened, simulated_bank(9, 2)), predictions(original, simulated_bank(9, 2)))
        assert not any(array.dtype.hasobject for array in np.load(io.BytesIO(data), allow_pickle=False).values())
    with pytest.MonkeyPatch.context() as patch:
        patch.setitem(sys.modules, "catboost", None)
        assert storage.from_bytes(data) is None


def test_a_damaged_or_foreign_model_does_not_open(model, monkeypatch):
    data = storage.to_bytes(model, {})
    assert [storage.from_bytes(part) for part in (b"", b"text", data[: len(data) // 2])] == [None] * 3
    monkeypatch.setattr(storage, "FORMAT", storage.FORMAT + 1)
    assert storage.from_bytes(data) is None


@settings(max_examples=15)
@given(st.text(), st.lists(st.text(), min_size=2, max_size=6), st.none() | st.floats(0, 1), st.floats(-1e9, 1e9))
def test_any_question_gets_a_sane_prediction(model, stem, options, rank, score):
    [prediction] = model.predict([Example(stem, options, 1, rank=rank, scores={"expert": score})], [])
    assert abs(prediction.difficulty) < 5 and 0 < prediction.sd < 3


@quick
def test_noise_is_not_mistaken_for_knowledge():
    report = train(with_difficulties(simulated_bank(100), np.random.default_rng(0).normal(size=100)), []).report
    assert 0.97 < report["errors"]["rmse"] / report["rivals"]["mean"]["rival"]["rmse"] < 1.08


@quick
@pytest.mark.parametrize("kinship", ["version", "copy"])
def test_no_question_is_scored_by_a_model_that_met_it_in_another_form(kinship):
    bank = with_difficulties(simulated_bank(40), np.random.default_rng(0).normal(size=40))
    reworded = changed(bank, stem=lambda row: f"{bank[row].example.stem} Choose one.")
    leaky = train(bank + reworded, []).report
    twins = changed(bank, identity=str) + changed(reworded, identity=str) if kinship == "version" else bank + bank
    model = train(twins, [])
    assert leaky["errors"]["rmse"] < 0.55 and model.report["errors"]["rmse"] > 0.75
    assert model.knows(twins[0].example) and not model.knows(simulated_bank(1, seed=5)[0].example)


@given(st.lists(st.tuples(st.integers(0, 9), st.integers(0, 9)), min_size=1, max_size=30))
def test_kin_share_a_fold(pairs):
    examples = [Example(f"Stem {text}", ["a", "b"], 0, identity=str(identity)) for text, identity in pairs]
    folds = deal(kinships(examples))
    for side in np.array(pairs).T:
        assert all(len(set(folds[side == value])) == 1 for value in side)


@pytest.mark.parametrize("count", [80, 700])
def test_precise_measurements_outweigh_vague_ones(count):
    chance = np.random.default_rng(0)
    feature, is_vague = chance.normal(size=(count, 1)), np.arange(count) % 2 == 0
    targets = Targets(np.where(is_vague, -1, 1) * feature[:, 0], np.where(is_vague, 3, 0.1))
    assert Ridge.fit({"feature": feature}, targets).weights["feature"] == pytest.approx([1], abs=0.05)


def test_measurement_error_is_not_counted_against_a_prediction():
    chance = np.random.default_rng(0)
    sd = chance.uniform(0.2, 1.5, 2000)
    variance = error_variance(np.zeros(2000), Targets(chance.normal(0, 0.6, 2000) + chance.normal(0, sd), sd))
    assert variance**0.5 == pytest.approx(0.6, abs=0.05)


def test_learners_are_averaged_unless_one_is_clearly_better():
    truth, one, other = np.random.default_rng(0).normal(size=(3, 200))

    def chosen(**errors):
        predicted = {name: truth + error for name, error in errors.items()}
        return Validation(Targets(truth, np.zeros(200)), np.arange(200) % 5, predicted, {}).choose()

    assert chosen(one=one, other=other) == ["one", "other"]
    assert chosen(good=one / 10, bad=other) == ["good"]


@quick
def test_a_better_first_guess_is_not_replaced():
    ranks = np.random.default_rng(0).random(40)
    bank = changed(simulated_bank(40), rank=lambda row: ranks[row])
    exact = train(with_difficulties(bank, (one.example.first_guess.difficulty for one in bank)), []).report
    assert "ontology" not in exact["replaces"] and exact["reliance"]["ontology"] > 0.4
    assert exact["rivals"]["ontology"]["rival"]["rmse"] < 0.01
    assert "ontology" in train(bank, []).report["replaces"]


@quick
def test_the_first_guesss_clues_are_inputs():
    names, said = np.random.default_rng(0).normal(size=(2, 40))
    bank = changed(simulated_bank(40), clues=lambda row: {"names": names[row]}, assistant_rating=lambda row: said[row])
    reliance = train(with_difficulties(bank, names + said), []).report["reliance"]
    assert min(reliance["names"], reliance["assistant"]) > 0.6


@quick
def test_a_gain_that_may_be_chance_is_told_from_a_real_one(model):
    noise = with_difficulties(simulated_bank(20), np.random.default_rng(0).normal(size=20))
    assert may_be_chance(train(noise, []).report) and not may_be_chance(model.report)


def test_a_model_that_has_met_no_ontology_score_leaves_it_alone(model):
    assert model.report["replaces"] == ["ratings", "default"]


@quick
def test_a_question_without_the_rating_that_the_model_leans_on_is_less_certain():
    ratings = np.random.default_rng(0).uniform(1, 5, 60)
    rated = changed(simulated_bank(60), rating=lambda row: ratings[row], expert_rating=lambda row: ratings[row])
    model = train(with_difficulties(rated, ratings / 2 + np.random.default_rng(1).normal(0, 0.1, 60)), [])
    assert model.report["rivals"]["experts"]["rival"]["rmse"] < 0.15
    new = simulated_bank(1, seed=1)
    (hard, _), (sure, unsure) = predictions(model, changed(new, rating=lambda _: 5) + new)
    assert hard == pytest.approx(2.5, abs=0.3) and unsure > 3 * sure


@quick
def test_a_new_concept_is_less_certain():
    bank = simulated_bank(90)
    model = train(changed(bank, concept=lambda row: bank[row].example.stem.split()[3]), [])
    _, (known, new) = predictions(model, changed(bank[:2], concept=["rivers", "volcanoes"].__getitem__))
    assert new > 1.5 * known


def test_a_bank_of_one_difficulty_predicts_it():
    model = train(with_difficulties(simulated_bank(12), [0.5] * 12), [])
    assert predictions(model, simulated_bank(2, seed=1))[0] == pytest.approx(0.5, abs=1e-3)


@pytest.mark.parametrize("bank", [[], simulated_bank(9), [Measured(Example("Same?", ["a", "b"], 0), 1, 0)] * 30])
def test_too_few_different_questions_are_refused(bank):
    with pytest.raises(TooLittleError):
        train(bank, [])
