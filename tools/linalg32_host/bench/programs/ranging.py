"""A position from six ranges, by three Gauss-Newton steps."""


def make(np):
    anchors = np.array(
        [[0, 0, 2.5], [10, 0, 0.3], [10, 8, 2.5], [0, 8, 0.3], [5, 4, 3], [5, 0, 1.5]]
    )

    def step(position, ranges):
        x = np.array([5.0, 4.0, 1.0])
        for _ in range(3):
            offsets = x - anchors
            distances = np.sqrt(np.sum(offsets * offsets, axis=1))
            J = offsets / distances.reshape((6, 1))
            x += np.linalg.solve(J.T @ J, J.T @ (ranges - distances))
        position[:] = x

    return step, (np.zeros(3), np.array([5.72, 8.23, 7.71, 4.80, 2.57, 4.90]))
