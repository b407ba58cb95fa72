"""Balance a pole on a cart: design the controller on the board, check it, and run it at 500 Hz."""

import linalg32 as la
from linalg32 import eigvals, solve  # now, since their native code needs unbroken heap to load

CART, BOB, LENGTH, GRAVITY = 0.5, 0.2, 0.3, 9.81  # kg, kg, m and m/s^2
DT, STRONGEST = 0.002, 10.0  # seconds between steps, and the motor's limit in newtons
POINTS, STEPS_A_POINT = 80, 25  # of the record


def control(state: la.Matrix, force: la.Matrix) -> None:
    force[:] = la.clip(-(K @ state), -STRONGEST, STRONGEST)


# This stands in for your motor and sensors: the true motion, which is not linear.
def move(state: la.Matrix, force: la.Matrix) -> None:
    sine, cosine, rate = la.sin(state[2]), la.cos(state[2]), state[3]
    push = force[0] + BOB * sine * (LENGTH * rate * rate - GRAVITY * cosine)
    acceleration = push / (CART + BOB * sine * sine)
    state[1] += DT * acceleration
    state[3] += DT * (GRAVITY * sine - acceleration * cosine) / LENGTH
    state[::2] += DT * state[1::2]


# Recording takes heap, so it comes before the design loads its code. The plan follows K.
K, state, force = la.zeros((1, 4)), la.array([0, 0, 0.3, 0]), la.zeros(1)
fast_control, fast_move = la.plan(control, state, force), la.plan(move, state, force)

# Near upright, d state / dt = model @ [state, force]. The state is the cart's position and speed,
# and the pole's angle and its rate.
model = la.zeros((5, 5))
model[0, 1] = model[2, 3] = 1
model[1, 2:] = -BOB * GRAVITY / CART, 0, 1 / CART
model[3, 2:] = (CART + BOB) * GRAVITY / (CART * LENGTH), 0, -1 / (CART * LENGTH)

# One step, with the force held throughout.
one_step = la.expm(model * DT)
A, B = one_step[:4, :4], one_step[:4, 4:]

Q, R = la.diag([10, 1, 100, 1]), la.array([[0.1]])  # what each error and the force cost
X = la.solve_discrete_are(A, B, Q, R)
K[:] = solve(R + B.T @ X @ B, B.T @ X @ A)

open_poles, poles = eigvals(A), eigvals(A - B @ K)
print("largest pole: %.5f alone, %.5f with control" % (abs(open_poles).max(), abs(poles).max()))
if abs(poles).max() >= 1:
    raise ValueError("the controller would not be stable")

record = la.zeros((POINTS, 5))
for point in range(POINTS):
    fast_control(state, force)
    record[point, :4], record[point, 4:] = state, force
    for _ in range(STEPS_A_POINT):
        fast_control(state, force)
        fast_move(state, force)

print("after 4 s: cart at %.3f m, pole at %.2f degrees" % (state[0], la.degrees(state[2])))
