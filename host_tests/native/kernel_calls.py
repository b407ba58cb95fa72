"""Operands that fit a kernel, from its entry in the manifest; so a new kernel is tested at once."""

from linalg32._kernels.binding import shapes
from linalg32_host.build import manifest
from linalg32_host.build.manifest import BROADCAST, OTHER_ROLES, Role

KERNELS = {kernel.name: kernel for kernel in manifest.load().kernels}


class _Sizes(dict):
    """The names in a shape's expression. One that nothing defines gets a random size."""

    def __init__(self, kernel, random, largest):
        super().__init__(vars(shapes), min=min, max=max, left_out=lambda operand: 0)
        self.where, self.random, self.largest = kernel.where, random, largest

    def __missing__(self, name):
        size = int(self.random.integers(1, self.largest + 1))
        self[name] = eval(self.where[name], {}, self) if name in self.where else size
        return self[name]


def fitting_shapes(kernel, random, largest=9):
    """For each operand: a matrix's shape, an integer's value, or None."""
    sizes = _Sizes(kernel, random, largest)
    for operand in kernel.operands:
        if operand.role == OTHER_ROLES["INTEGER"]:
            choices = range(17) if operand.name == "operation" else (0, 0, 1, 2, 3)
            sizes[operand.name] = int(random.choice(choices))
    # Sizes are often equal, so that a kernel which needs that gets it.
    if random.random() < 0.4:
        sizes.update(dict.fromkeys(set("mnpqrs") - set(sizes), sizes["side"]))
    if "pairs" in sizes:
        sizes["count"] = sizes["pairs"] = sizes["side"]
    for operand in kernel.operands:
        for size in operand.sizes:
            if size.endswith("?") and size[:-1] not in sizes and random.random() < 0.3:
                sizes[size[:-1]] = None

    def one(operand):
        if operand.role == OTHER_ROLES["INTEGER"]:
            return sizes[operand.name]
        if not operand.role & Role.MATRIX or (operand.role & Role.MADE and random.random() < 0.5):
            return None
        if operand.sizes == (BROADCAST,):
            whole = (sizes["height"], sizes["width"])
            smaller = [whole, whole, whole[1:], (whole[0], 1), ()]
            return whole if operand.role & Role.WRITTEN else smaller[random.integers(5)]
        found = [eval(size.removesuffix("?"), {}, sizes) for size in operand.sizes]
        shape = tuple(max(int(size), 0) for size in found if size is not None)
        return shape or ((1,) if operand.role & Role.WRITTEN else ())

    return [one(operand) for operand in kernel.operands]
