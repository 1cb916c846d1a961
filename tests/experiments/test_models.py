from dataclasses import replace

import numpy as np
import pytest
from sklearn import datasets
from sklearn.discriminant_analysis import LinearDiscriminantAnalysis, QuadraticDiscriminantAnalysis
from sklearn.naive_bayes import BernoulliNB, GaussianNB

from tutor.errors import TutorError
from tutor.experiments import MODELS, Dataset, Experiment, fit_data, run_experiment


def dataset(x, labels):
    x, labels = np.array(x, dtype=float).reshape(len(labels), -1), np.array(labels)
    classes, features = map(str, range(labels.max() + 1)), map(str, range(x.shape[1]))
    return Dataset("made", x, labels, tuple(classes), tuple(features), np.arange(len(x)) + 1)


def run(data, **settings):
    return run_experiment(Experiment(data, **settings))


def blobs(features=3, rows=300):
    rng = np.random.RandomState(1)
    labels = np.arange(rows) % 3
    mixed = rng.standard_normal((rows, features)) @ rng.standard_normal((features, features))
    return dataset(mixed + labels[:, None], labels)


def test_the_digits_are_the_published_ones_in_their_usual_halves():
    x, labels = datasets.load_digits(return_X_y=True)
    digits = fit_data("digits")
    assert np.array_equal(digits.train.x, x[:898]) and np.array_equal(digits.test.x, x[898:])
    assert np.array_equal(digits.test.labels, labels[898:])


def test_the_default_reads_864_digits_and_says_what_it_did():
    digits = fit_data("digits")
    assert (digits.min_error.decisions == digits.test.labels).sum() >= 864
    assert all(word in " ".join(digits.notes) for word in ("constant", "singular", "shrunk"))


def test_binary_digits_match_scikit_learn():
    x, labels = datasets.load_digits(return_X_y=True)
    expected = BernoulliNB(binarize=7.5).fit(x[:898], labels[:898]).predict_proba(x[898:])
    assert np.allclose(fit_data("digits", "binary").posteriors, expected)


@pytest.mark.parametrize("model", MODELS)
def test_the_fitted_problem_gives_a_test_rows_posteriors(model):
    digits = fit_data("digits", model)
    assert np.allclose(digits.fitted.replace(x=digits.test.x[16]).posteriors, digits.posteriors[16])


@pytest.mark.parametrize("name", ["iris", "wine", "breast_cancer"])
def test_real_tables_keep_up_with_scikit_learns_best_default(name):
    data, ours, theirs = dataset(*getattr(datasets, f"load_{name}")(return_X_y=True)), [], []
    for seed in range(10):
        result = run(data, seed=seed)
        train, test = result.train, result.test
        peers = [GaussianNB(), LinearDiscriminantAnalysis(), QuadraticDiscriminantAnalysis(tol=0)]
        scores = [peer.fit(train.x, train.labels).score(test.x, test.labels) for peer in peers]
        ours.append(result.min_error.errors)
        theirs.append((1 - max(scores)) * len(test))
    assert np.mean(ours) <= np.mean(theirs) + 1


@pytest.mark.parametrize(
    ("model", "peer"),
    [("diagonal", GaussianNB(var_smoothing=0)), ("shared", LinearDiscriminantAnalysis("lsqr"))],
)
def test_with_plenty_of_rows_the_simpler_models_are_the_textbook_ones(model, peer):
    result = run(blobs(), model=model)
    expected = peer.fit(result.train.x, result.train.labels).predict_proba(result.test.x)
    assert np.allclose(result.posteriors, expected)


def test_with_plenty_of_rows_full_covariances_are_not_shrunk():
    result = run(blobs())
    for index, density in enumerate(result.fitted.densities):
        rows = result.train.x[result.train.labels == index]
        assert np.allclose(density.covariance, np.cov(rows.T, bias=True))


def test_one_feature_gives_the_fit_by_hand():
    data = dataset([1, 2, 6, 10, 14], [0, 0, 0, 1, 1])
    fitted = run(data, test=data).fitted
    found = [(density.mean, density.variance) for density in fitted.densities]
    assert np.allclose(found, [(3, 14 / 3), (12, 4)], rtol=1e-14)
    assert np.allclose(fitted.priors, [0.6, 0.4])


@pytest.mark.parametrize("model", MODELS)
@pytest.mark.parametrize(
    "change",
    [lambda x: x * 1e-6, lambda x: x + 1e6, lambda x: x * np.logspace(-8, 8, x.shape[1])],
    ids=["tiny", "shifted", "mixed units"],
)
def test_units_do_not_matter(model, change):
    x, labels = datasets.load_wine(return_X_y=True)
    x = np.column_stack([x, np.full(len(x), 0.1), x[:, 0]])  # One constant, one given twice.
    before, after = (run(dataset(values, labels), model=model) for values in (x, change(x)))
    assert np.allclose(after.posteriors, before.posteriors, atol=1e-6)


@pytest.mark.parametrize("model", MODELS)
@pytest.mark.parametrize(
    "x",
    [
        [0, 0, 0, 5, 6, 7],
        [0, 0, 0, 1, 1, 1],
        [[0, 3], [0, 3], [0, 3], [1, 3], [1, 3], [1, 3]],
        np.random.RandomState(0).rand(6, 40) + np.repeat([0, 3], 3)[:, None],
    ],
    ids=["one still class", "two still classes", "and a constant", "more features than rows"],
)
def test_degenerate_classes_are_still_told_apart(model, x):
    assert run(dataset(x, [0, 0, 0, 1, 1, 1]), model=model).min_error.errors == 0


def test_the_test_rows_have_no_say_in_the_fit():
    train = dataset(*datasets.load_wine(return_X_y=True))
    wild = replace(train, x=train.x[::-1] * 50)
    first, second = (run(train, test=test).fitted.densities[0] for test in (train, wild))
    assert np.array_equal(first.covariance, second.covariance)


@pytest.mark.parametrize(
    ("x", "message"), [([2] * 6, "No feature varies"), (np.arange(6) * 1e200, "larger units")]
)
def test_rows_that_cannot_be_fitted(x, message):
    with pytest.raises(TutorError, match=message):
        run(dataset(x, [0, 0, 0, 1, 1, 1]))
