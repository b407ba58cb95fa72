"""A small neural network's guess from twelve features, smoothed over time."""


def make(np):
    W1 = np.sin(np.arange(16 * 12).reshape((16, 12)) * 0.7) * 0.4
    W2 = np.cos(np.arange(4 * 16).reshape((4, 16)) * 1.3) * 0.5
    b1, b2 = np.linspace(-0.2, 0.2, 16), np.zeros(4)

    def step(belief, features):
        x = (features - features.mean()) / features.std()
        scores = W2 @ np.maximum(W1 @ x + b1, 0) + b2
        odds = np.exp(scores - scores.max())
        belief += 0.1 * (odds / odds.sum() - belief)

    return step, (np.ones(4) / 4, np.array([3.0, 1, 4, 1, 5, 9, 2, 6, 5, 3, 5, 8]))
