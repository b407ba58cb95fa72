"""Move a six-axis arm to a pose by damped least squares, starting from a singularity."""

from math import cos, pi, sin

import linalg32 as la

# Denavit-Hartenberg d, a and alpha of each joint, in metres and radians.
LINKS = [(0.09, 0, pi / 2), (0, 0.42, 0), (0, 0.39, 0), (0.11, 0, pi / 2), (0.09, 0, -pi / 2)]
LINKS += [(0.08, 0, 0)]


def frames(angles: la.Matrix) -> "list[la.Matrix]":
    """The 4 x 4 pose of the base and of each link."""
    poses = [la.eye(4)]
    for c, s, (d, a, alpha) in zip(la.cos(angles), la.sin(angles), LINKS):
        ca, sa = cos(alpha), sin(alpha)
        link = [[c, -s * ca, s * sa, a * c], [s, c * ca, -c * sa, a * s], [0, sa, ca, d]]
        poses.append(poses[-1] @ (link + [[0, 0, 0, 1]]))
    return poses


def jacobian(poses: "list[la.Matrix]") -> la.Matrix:
    J, tip = la.zeros((6, 6)), poses[-1][:3, 3]
    for joint in range(6):
        axis, origin = poses[joint][:3, 2], poses[joint][:3, 3]
        J[:3, joint], J[3:, joint] = la.cross(axis, tip - origin), axis
    return J


def pose_error(pose: la.Matrix, goal: la.Matrix) -> la.Matrix:
    """How far the tool must still move, then how far it must turn."""
    error = la.zeros(6)
    error[:3] = goal[:3, 3] - pose[:3, 3]
    for axis in range(3):
        error[3:] += 0.5 * la.cross(pose[:3, axis], goal[:3, axis])
    return error


def step(angles: la.Matrix, goal: la.Matrix, distance: la.Matrix) -> None:
    """Move the joints toward the goal, and note how far it was."""
    poses = frames(angles)
    error = pose_error(poses[-1], goal)
    U, S, Vh = la.svd(jacobian(poses))
    # With damping equal to the error, no step is longer than half a radian.
    distance[0] = damping = la.norm(error)
    angles += Vh.T @ (S / (S * S + damping * damping) * (U.T @ error))


goal = frames(la.array([0.7, 1.0, -1.3, 0.5, 0.8, -0.4]))[-1]
angles, distance = la.zeros(6), la.zeros(1)  # stretched out, with two wrist axes in line
fast_step = la.plan(step, angles, goal, distance)
print("rank of the Jacobian at the start:", la.matrix_rank(jacobian(frames(angles))))

errors, postures = [], []
for _ in range(40):
    postures.append(la.array([pose[:3, 3] for pose in frames(angles)]))
    fast_step(angles, goal, distance)
    errors.append(distance[0])
    if errors[-1] < 1e-5:
        break

print("within %.0e of the goal after %d steps" % (errors[-1], len(errors) - 1))
print("joint angles:", " ".join("%.3f" % angle for angle in angles))
