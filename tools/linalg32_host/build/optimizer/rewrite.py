"""Replace instruction sequences by the core's cheaper ones."""

from linalg32_host.build.optimizer.flow import Line, live_after, runs

# The bits of the floats that const.s makes, and its operand for each.
_CONSTANTS = {"0": "0", "1065353216": "1", "1073741824": "2", "1056964608": "3"}
_LOW_MASKS = {str(2**width - 1): str(width) for width in range(1, 17)}
_AGAINST_ZERO = {"blt": "bltz", "bge": "bgez", "beq": "beqz", "bne": "bnez"}
# A branch around one move, and the conditional move that does the same.
_MOVE_UNLESS = {
    "beqz": "movnez",
    "bnez": "moveqz",
    "bltz": "movgez",
    "bgez": "movltz",
    "bf": "movt",
    "bt": "movf",
}


def rewrite(lines: list[Line], literals: dict[str, str], functions: set[str]) -> list[Line]:
    _use_known_values(lines, literals, functions)
    lines = _without_dead(_use_conditional_moves(_without_dead(lines)))
    _use_msub(lines)
    return _without_dead(lines)


def _use_known_values(lines: list[Line], literals: dict[str, str], functions: set[str]) -> None:
    known: dict[str, str] = {}
    for line in lines:
        operands = line.operands
        if line.op == "wfr" and known.get(operands[1]) in _CONSTANTS:
            line.op, operands[1] = "const.s", _CONSTANTS[known[operands[1]]]
        elif line.op == "callx8" and known.get(operands[0]) in functions:
            line.op, operands[0] = "call8", known[operands[0]]
        elif line.op in _AGAINST_ZERO and known.get(operands[1]) == "0":
            line.op, line.operands = _AGAINST_ZERO[line.op], [operands[0], operands[2]]
        elif line.op == "and" and known.get(operands[2]) in _LOW_MASKS:
            line.op, line.operands = "extui", [*operands[:2], "0", _LOW_MASKS[known[operands[2]]]]
        for register in line.writes:
            known.pop(register, None)
        if line.op in ("l32r", "movi"):
            known[operands[0]] = literals.get(operands[1], operands[1])
        elif not (line.is_movable or line.is_branch):
            known.clear()


def _use_conditional_moves(lines: list[Line]) -> list[Line]:
    result: list[Line] = []
    for line in lines:
        branch, move = result[-2:] if len(result) > 1 else (line, line)
        skips_one = line.is_label and branch.target == line.op[:-1]
        if skips_one and branch.op in _MOVE_UNLESS and move.op in ("mov", "mov.s"):
            op = _MOVE_UNLESS[branch.op] + move.op.removeprefix("mov")
            result[-2:] = [Line(op, [*move.operands, branch.operands[0]])]
        result.append(line)
    targets = {line.target for line in result}
    return [line for line in result if not line.is_label or line.op[:-1] in targets]


def _use_msub(lines: list[Line]) -> None:
    """A madd.s of a negated factor becomes an msub.s, if the factor itself is still there."""
    live = live_after(lines)
    for start, end in runs(lines):
        for i in range(start, end):
            if lines[i].op == "neg.s":
                users = _negated_products(lines[i], lines[i + 1 : end], live)
                negated, source = lines[i].operands
                for user in users:
                    user.op = "msub.s"
                    user.operands[1:] = [source if x == negated else x for x in user.operands[1:]]
                if users:
                    lines[i].op = "mov.s"


def _negated_products(neg: Line, following: list[Line], live: dict[Line, set[str]]) -> list[Line]:
    """All readers of the negation, if each is a madd.s that could read its source instead."""
    negated, source = neg.operands
    users, source_is_intact = [], True
    for line in following:
        if negated in line.reads:
            is_factor = line.operands[0] != negated and line.operands.count(negated) == 1
            if line.op != "madd.s" or not is_factor or not source_is_intact:
                return []
            users.append(line)
        if negated in line.writes or negated not in live[line]:
            return users
        source_is_intact &= source not in line.writes
    return []


def _without_dead(lines: list[Line]) -> list[Line]:
    live = live_after(lines)

    def is_dead(line: Line) -> bool:
        if line.op in ("mov", "mov.s") and line.operands[0] == line.operands[1]:
            return True
        return line.has_result and line.operands[0] not in live[line] | {"a1"}

    return [line for line in lines if not is_dead(line)]
