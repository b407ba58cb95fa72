"""Move a six-axis arm to a pose by damped least squares, starting from a singularity."""

from math import cos, pi, sin

import linalg32 as la

# Denavit-Hartenberg d, a and alpha of each joint, in metres and radians.
LINKS = [(0.09, 0, pi / 2), (0, 0.42, 0), (0, 0.39, 0), (0.11, 0, pi / 2), (0.09, 0, -pi / 2)]
LINKS += [(0.08, 0, 0)]


def frames(angles: la.Matrix) -> "list[la.Matrix]":
    """The 4 x 4 pose of the base and of each link."""
    poses = [la.eye(4)]
    for angle, (d, a, alpha) in zip(angles, LINKS):
        c, s = la.cos(angle), la.sin(angle)
        ca, sa = round(cos(alpha)), round(sin(alpha))  # exact zeros drop out of a plan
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


goal = frames(la.array([0.7, 1.0, -1.3, 0.5, 0.8, -0.4]))[-1]
angles = la.zeros(6)  # stretched out, with two wrist axes in line
print("rank of the Jacobian at the start:", la.matrix_rank(jacobian(frames(angles))))



def step(angles: la.Matrix, posture: la.Matrix) -> float:
    """Move the joints. Gives the error, and fills in the posture, from before the move."""
    poses = frames(angles)
    posture[:] = [pose[:3, 3] for pose in poses]
    error = pose_error(poses[-1], goal)
    distance = la.norm(error)
    # With damping equal to the error, no step is longer than half a radian.
    U, S, Vh = la.svd(jacobian(poses))
    angles += (error @ U * S / (S * S + distance * distance)) @ Vh
    return distance


fast_step = la.plan(step, angles, la.zeros((7, 3)))
errors, postures = [], []
for _ in range(40):
    postures.append(la.zeros((7, 3)))
    errors.append(fast_step(angles, postures[-1]))
    if errors[-1] < 1e-5:
        break

print("within %.0e of the goal after %d steps" % (errors[-1], len(errors) - 1))
print("joint angles:", " ".join("%.3f" % angle for angle in angles))
