"""A 15-state error-state Kalman filter for an IMU and a position fix, in Joseph's form."""

DT = 0.002


def make(np):
    Q = np.diag(np.array([0.0] * 3 + [1e-8] * 3 + [1e-10] * 3 + [2e-11] * 3 + [2e-13] * 3))
    H, R, gravity = np.eye(15)[:3].copy(), 0.0025 * np.eye(3), np.array([0, 0, -9.81])

    def skew(v):
        return np.array([[0, -v[2], v[1]], [v[2], 0, -v[0]], [-v[1], v[0], 0]])

    def rotation(q):
        w, x, y, z = q
        return np.array(
            [
                [1 - 2 * (y * y + z * z), 2 * (x * y - w * z), 2 * (x * z + w * y)],
                [2 * (x * y + w * z), 1 - 2 * (x * x + z * z), 2 * (y * z - w * x)],
                [2 * (x * z - w * y), 2 * (y * z + w * x), 1 - 2 * (x * x + y * y)],
            ]
        )

    def turn(q, angles):
        w, x, y, z = q
        a, b, c = angles * 0.5
        q += np.array(
            [
                -x * a - y * b - z * c,
                w * a + y * c - z * b,
                w * b - x * c + z * a,
                w * c + x * b - y * a,
            ]
        )
        q /= np.linalg.norm(q)

    def step(x, q, P, acceleration, rate, fix):
        """x holds position, velocity, three unused entries, and the two sensors' biases."""
        a, w, C, I = acceleration - x[9:12], rate - x[12:15], rotation(q), np.eye(3)
        x[0:3] += x[3:6] * DT
        x[3:6] += (C @ a + gravity) * DT
        turn(q, w * DT)
        F = np.eye(15)
        F[0:3, 3:6] = I * DT
        F[3:6, 6:9] = -C @ skew(a) * DT
        F[3:6, 9:12] = -C * DT
        F[6:9, 6:9] = I - skew(w) * DT
        F[6:9, 12:15] = -I * DT
        P[:] = F @ P @ F.T + Q

        K = P @ H.T @ np.linalg.inv(H @ P @ H.T + R)
        change = K @ (fix - x[0:3])
        A = np.eye(15) - K @ H
        P[:] = A @ P @ A.T + K @ R @ K.T
        turn(q, change[6:9])
        change[6:9] = 0
        x += change

    P = np.diag(np.array([100.0] * 3 + [1.0] * 3 + [0.01] * 6 + [1e-4] * 3))
    readings = np.array([0.1, 0.2, 9.8]), np.array([0.1, 0.2, 0.3]), np.array([0.01, 0.02, 0])
    return step, (np.zeros(15), np.array([1.0, 0, 0, 0]), P) + readings
