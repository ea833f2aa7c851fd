"""The papers' text classifiers, with scikit-learn's defaults."""

from collections.abc import Sequence
from typing import Any

from balcao.errors import needs_extra
from balcao.knowledge_base.retrieval.embedder import Embedder

with needs_extra("eval"):
    from sklearn.ensemble import RandomForestClassifier
    from sklearn.feature_extraction.text import TfidfVectorizer
    from sklearn.metrics import precision_recall_fscore_support
    from sklearn.naive_bayes import MultinomialNB
    from sklearn.pipeline import make_pipeline
    from sklearn.preprocessing import FunctionTransformer
    from sklearn.svm import LinearSVC


def predictions(
    training: Sequence[tuple[str, str]], texts: Sequence[str], plain: Embedder, **tfidf: Any
) -> dict[str, list[str]]:
    """Each classifier's labels for the texts, once trained on these texts and labels."""
    pipelines = {
        "SVM, TF-IDF": (TfidfVectorizer(**tfidf), LinearSVC(random_state=0)),
        "naive Bayes, TF-IDF": (TfidfVectorizer(**tfidf), MultinomialNB()),
        "random forest, TF-IDF": (TfidfVectorizer(**tfidf), RandomForestClassifier(random_state=0)),
        "SVM, embeddings": (FunctionTransformer(plain.embed), LinearSVC(random_state=0)),
    }
    examples, labels = map(list, zip(*training, strict=True))
    return {
        name: make_pipeline(*steps).fit(examples, labels).predict(texts).tolist()
        for name, steps in pipelines.items()
    }


def macro_scores(truth: Sequence[str], predicted: Sequence[str]) -> list[float]:
    """Precision, recall and F1, each the mean over the classes that occur in the truth."""
    *scores, _ = precision_recall_fscore_support(
        truth, predicted, labels=sorted(set(truth)), average="macro", zero_division=0
    )
    return [float(score) for score in scores]
