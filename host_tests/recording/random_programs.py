"""Random functions over all that records. The same text runs on numpy and on a board."""

import random

SHAPES = {"A": (6, 6), "B": (3, 4), "u": (6,), "v": (3,), "P": (9, 10), "G": (9, 9), "g": (4,)}
ARGUMENTS = ["A", "B", "u", "v", "P"]  # and the number t; G and g are reached by name
SIZES = [(2,), (3,), (6,), (9,), (2, 2), (3, 3), (3, 4), (5, 5), (6, 6), (8, 9), (9, 9)]
HELPERS = """
def gram(a):
    return a @ a.T / len(a) + np.eye(len(a))

def sum_of_squares(a, axis):
    return np.sum(a * a, axis=axis)

def patched(base, row, column, part):
    base[row : row + part.shape[0], column : column + part.shape[1]] = part
    return base

def both_sides(F, a):
    return F @ a @ F.T
"""


class Writer:
    """Every expression stays near 1 and is smooth, so rounding cannot grow or flip a branch."""

    def __init__(self, seed):
        self.random = random.Random(seed)
        self.shapes = dict(SHAPES)
        self.numbers = ["t"]

    def span(self, size, wanted):
        step = self.random.choice([s for s in (1, 1, 2, -1) if (wanted - 1) * abs(s) < size])
        reach = (wanted - 1) * abs(step)
        start = self.random.randrange(size - reach)
        if step > 0:
            return f"{start}:{start + reach + 1}:{step}"
        return f"{start + reach}:{start - 1 if start else ''}:-1"

    def view(self, shape):
        options = []
        for name, own in self.shapes.items():
            for text, sizes in [(name, own), (name + ".T", own[::-1])][: len(own)]:
                if len(shape) == len(sizes) and all(map(int.__le__, shape, sizes, strict=True)):
                    options.append(
                        f"{text}[{', '.join(map(self.span, sizes, shape, strict=True))}]"
                    )
                elif len(shape) < len(sizes) and shape[0] <= sizes[1]:
                    row = self.random.randrange(sizes[0])
                    options.append(f"{text}[{row}, {self.span(sizes[1], shape[0])}]")
        return self.random.choice(options)

    def number(self, depth):
        if depth <= 0:
            known = self.random.choice(["0", "1", "-0.5", *self.numbers * 2])
            return self.random.choice([known, self.view((1,)) + "[0]"])
        x, y = self.number(depth - 1), self.view((1,)) + "[0]"
        vector, square = self.array((3,), depth - 1), self.definite(3, depth - 1)
        return self.random.choice(
            [
                f"({x} * {y})",
                f"({x} - {y})",
                f"(1 - 2 * {y})",
                f"({x} / (2 + abs({y})))",
                f"({y} ** 2)",
                f"np.sin({x})",
                f"np.where({y} > 0, {y}, 0.5 * {y})",
                f"({vector} @ {self.view((3,))})",
                f"np.linalg.norm({vector})",
                f"np.sum({vector} ** 2)",
                f"np.sum(np.square({vector}))",
                f"np.max({vector})",
                f"(1 / np.linalg.det({square}))",
                f"np.trace({self.array((3, 3), depth - 1)})",
            ]
        )

    def definite(self, n, depth):
        return f"gram({self.array((n, 2), depth)})"

    def sparse(self, shape):
        """Mostly zeros and ones that are known while the function is recorded."""
        text = self.random.choice([f"np.eye({shape[0]}, {shape[1]})", f"np.zeros({shape})"])
        for _ in range(self.random.randrange(3)):
            part = tuple(self.random.randint(1, min(3, size)) for size in shape)
            row, column = (self.random.randint(0, a - b) for a, b in zip(shape, part, strict=True))
            block = self.view(part) + self.random.choice(["", " * 0.5", " * t"])
            text = f"patched({text}, {row}, {column}, {block})"
        return text

    def array(self, shape, depth):
        if depth <= 0:
            return self.view(shape)
        x, y, k = self.array(shape, depth - 1), self.view(shape), self.random.choice([1, 2, 3, 6])
        n, square = shape[0], self.definite(shape[0], 0)
        options = [
            f"({x} + {y})",
            f"({y} - {self.array(shape[-1:], depth - 1)})",
            f"({x} * {y})",
            f"(-{x})",
            f"({y} * {self.number(depth - 1)})",
            f"({x} / (1 + abs({y})))",
            f"({y} / (2 + np.cos({self.array(shape[-1:], depth - 1)})))",
            f"np.sqrt(1 + {y} * {y})",
            f"({x} * {self.random.choice([0, 1])})",
            f"({self.sparse((n, 9))} @ {self.array((9, *shape[1:]), depth - 1)})",
            f"np.cos({x})",
            f"np.clip({x}, -0.5, 0.5)",
            f"np.where({y} > 0, {y}, 0)",
            f"{x}.copy()",
            f"np.zeros({shape})",
            f"({self.array((n, k), depth - 1)} @ {self.view((k, *shape[1:]))})",
            f"np.linalg.solve({square}, {x})",
            f"(np.linalg.inv({square}) @ {x})",
            f"(np.linalg.cholesky({square}) @ {x})",
            f"(np.linalg.pinv({square}) @ {x})",
            f"{x}[{list(range(n))[::-1]}]",
        ]
        if len(shape) == 1:
            options += [
                f"np.array([{', '.join(self.number(0) for _ in range(n))}])",
                f"np.mean({self.array((k, n), depth - 1)}, axis=0)",
                f"np.sum(np.square({self.view((n, k))}), axis=1)",
                f"np.sqrt(1 + sum_of_squares({self.array((min(k, 3), n), depth - 1)}, 0))",
                f"np.linalg.eigh({square})[0]",
                f"np.linalg.svd({square}, full_matrices=False)[1]",
                f"abs(np.diag(np.linalg.qr({square})[1]))",
                f"np.concatenate([{x}, {y}])[1:{n + 1}]",
            ]
        else:
            options += [
                self.sparse(shape),
                f"({self.array((n, 9), depth - 1)} @ {self.sparse((9, shape[1]))})",
                f"patched({x} * 0.5, {n - 1}, 0, {self.view((1, shape[1]))})",
                f"np.vstack([{x}, {y}])[{n // 2}:{n // 2 + n}]",
                f"np.outer({self.view(shape[:1])}, {self.array(shape[1:], depth - 1)})",
                f"np.array([{', '.join(self.view(shape[1:]) for _ in range(n))}])",
                f"{self.array(shape[::-1], depth - 1)}.T",
            ]
        if shape == (n, n):
            options += [f"both_sides({self.sparse(shape)}, {x})"] * 3
        if shape == (3,):
            options += [f"np.cross({x}, {y})"]
        return self.random.choice(options)

    def statement(self):
        shape = self.random.choice(SIZES)
        value, name = (
            self.array(shape, self.random.randrange(3)),
            f"x{len(self.shapes) + len(self.numbers)}",
        )
        kind = self.random.randrange(7)
        if kind == 0:
            self.shapes[name] = shape
            return f"{name} = {value}{self.random.choice(['', '.copy()', ' * 1'])}"
        if kind == 1:
            line = f"{name} = {self.number(1)}"
            self.numbers.append(name)
            return line
        if kind == 2:
            return f"{self.view((1,))}[0] = {self.number(2)}"
        if kind == 3:
            return f"{self.view(shape)} {self.random.choice(['+=', '-='])} {value}"
        return f"{self.view(shape)} = {value}"


def program(seed):
    writer = Writer(seed)
    lines = []
    if seed % 5 == 0:  # it comes before any write to what is reached by name
        lines.append(f"fitted = np.linalg.lstsq({writer.definite(4, 0)}[:, :3], g, rcond=None)[0]")
        writer.shapes["fitted"] = (3,)
    lines += [writer.statement() for _ in range(6)]
    lines.append(f"return {writer.array((3,), 1)}, {writer.number(1)}, {list(writer.shapes)[-1]}")
    head = f"{HELPERS}\ndef step({', '.join(ARGUMENTS)}, t):\n"
    return head + "".join(f"    {line}\n" for line in lines)
