"""One damped step of a six-axis arm toward a point: a chain of 4x4 products, then a solve."""

# Each joint's offset, length, and the cosine and sine of its twist.
JOINTS = (
    (0.16, 0, 0, 1),
    (0, -0.42, 1, 0),
    (0, -0.39, 1, 0),
    (0.13, 0, 0, 1),
    (0.1, 0, 0, -1),
    (0.1, 0, 1, 0),
)


def make(np):
    def step(angles, goal):
        cosines, sines, T, frames = np.cos(angles), np.sin(angles), np.eye(4), []
        for i, (d, a, ct, st) in enumerate(JOINTS):
            frames.append(T)
            c, s = cosines[i], sines[i]
            T = T @ np.array(
                [
                    [c, -s * ct, s * st, a * c],
                    [s, c * ct, -c * st, a * s],
                    [0, st, ct, d],
                    [0, 0, 0, 1],
                ]
            )
        tip, J = T[:3, 3], np.zeros((3, 6))
        for i, frame in enumerate(frames):
            J[:, i] = np.cross(frame[:3, 2], tip - frame[:3, 3])
        angles += J.T @ np.linalg.solve(J @ J.T + 0.01 * np.eye(3), goal - tip)

    return step, (np.array([0.1, -1.0, 1.2, -0.4, 0.8, 0.3]), np.array([-0.5, -0.2, 0.4]))
