"""Independent answers from other libraries."""

from sklearn.linear_model import LogisticRegression


def best_logistic_fit(X, Y):
    """scikit-learn's unpenalised optimum. Version 1.10 renamed the penalty's strength."""
    model = LogisticRegression(tol=1e-10)
    no_penalty = {"alpha": 0} if "alpha" in model.get_params() else {"C": 1e12}
    return model.set_params(**no_penalty).fit(X.T, Y[0])
