from tests.analytics.prediction.banks import minilm, without_catboost  # noqa: F401
