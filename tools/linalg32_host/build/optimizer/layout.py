"""Choose each instruction's encoding: short forms, branches that reach, and aligned loops."""

from itertools import count

from linalg32_host.build.optimizer.flow import Line

_PAIRS = "beq bne beqi bnei beqz bnez blt bge blti bgei bltu bgeu bltui bgeui bltz bgez bt bf"
_PAIRS += " bbci bbsi bbc bbs bany bnone ball bnall"
_OPPOSITE = {name: _PAIRS.split()[i ^ 1] for i, name in enumerate(_PAIRS.split())}
_SHORT_FORMS = {
    "mov": None,
    "add": None,
    "l32i": range(61),
    "s32i": range(61),
    "addi": [-1, *range(1, 16)],
    "movi": range(-32, 96),
}
_SHORT = {f"{op}.n" for op in _SHORT_FORMS}
_NUMBERS = count()


def lay_out(lines: list[Line]) -> list[Line]:
    lines = _branch_directly(lines)
    flat = [_shorten(part) for line in lines for part in line.inner or [line]]
    while True:
        aligned = _align_loops(flat)
        addresses = _addresses(aligned)
        labels = {line.op[:-1]: addresses[line] for line in aligned if line.is_label}
        for line in aligned:
            distance = (
                labels.get(line.operands[-1], 0) - addresses[line] - 4 if line.is_branch else 0
            )
            if line.target in labels and not -_reach(line) <= distance < _reach(line):
                _extend(flat, line, addresses, is_forward=distance > 0)
                break
        else:
            return aligned


def _branch_directly(lines: list[Line]) -> list[Line]:
    """LLVM jumps around a jump wherever it cannot tell that a branch would reach."""
    result: list[Line] = []
    for line in lines:
        if line.is_label and len(result) > 1:
            branch, jump = result[-2:]
            if branch.is_branch and branch.target == line.op[:-1] and jump.op == "j":
                result[-2:] = [Line(_OPPOSITE[branch.op], branch.operands[:-1] + jump.operands)]
        result.append(line)
    return result


def _shorten(line: Line) -> Line:
    if line.op in _SHORT_FORMS:
        allowed = _SHORT_FORMS[line.op]
        if allowed is None or int(line.operands[-1]) in allowed:
            return Line(f"{line.op}.n", line.operands)
    return line


def _size(line: Line) -> int:
    return 0 if line.is_label else 2 if line.op.endswith(".n") else 3


def _addresses(lines: list[Line]) -> dict[Line, int]:
    addresses, here = {}, 0
    for line in lines:
        addresses[line] = here
        here += _size(line)
    return addresses


def _align_loops(lines: list[Line]) -> list[Line]:
    """A loop whose first instruction straddles two words loses a cycle on every pass."""
    aligned: list[Line] = []
    here = previous_loop = 0
    for line in lines:
        if line.op.startswith("loop"):
            missing = (1 - here) % 4 if (here + 3) % 4 > 1 else 0
            # A long form in place of a short one pads for free.
            short = [i for i in range(previous_loop, len(aligned)) if aligned[i].op in _SHORT]
            if len(short) >= missing:
                for i in short[len(short) - missing :]:
                    aligned[i] = _lengthen(aligned[i])
                here += missing
            else:
                aligned.append(Line("nop.n"))
                here += 2
            previous_loop = len(aligned)
        aligned.append(line)
        here += _size(line)
    return aligned


def _lengthen(line: Line) -> Line:
    if line.op == "mov.n":
        return Line("or", [*line.operands, line.operands[1]])
    return Line(line.op.removesuffix(".n"), line.operands)


def _reach(branch: Line) -> int:
    return 2048 if branch.op.endswith("z") else 128


def _extend(lines: list[Line], branch: Line, addresses: dict[Line, int], is_forward: bool) -> None:
    """Reach a far label through a jump."""
    label, jump = f".Lfar{next(_NUMBERS)}", Line("j", branch.operands[-1:])
    near = [x for x in lines if x.ends_flow and abs(addresses[x] - addresses[branch]) < 100]
    if is_forward and near and not branch.operands[-1].startswith(".Lfar"):
        # A far branch forward is seldom taken, so its jump goes where nothing falls into it.
        same = [x for x in near if x.operands == jump.operands]
        at = lines.index((same or near)[-1])
        lines[at + (not same) : at + (not same)] = [Line(f"{label}:")] + [jump] * (not same)
    else:
        branch.op, at = _OPPOSITE[branch.op], lines.index(branch) + 1
        lines[at:at] = [jump, Line(f"{label}:")]
    branch.operands[-1] = label
