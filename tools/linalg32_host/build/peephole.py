def improve(lines: list[str]) -> list[str]:
    return lines
