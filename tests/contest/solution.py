"""A student's solution of either task, with the fault that is named: solution.py TASK FAULT"""
import sys

TASK, FAULT = sys.argv[1:]
Field = list[list[str]]


def neighbours(field: Field, i: int, j: int) -> int:
    lowest = -1 if FAULT == "negative_index" else 0
    width = len(field) if FAULT == "square_only" else len(field[0])
    return sum(field[y][x] in "X*"
               for y in range(max(i - 1, lowest), min(i + 2, len(field)))
               for x in range(max(j - 1, lowest), min(j + 2, width)) if (y, x) != (i, j))


def step(field: Field) -> Field:
    if FAULT == "shallow_copy":
        after = field[:]
    elif FAULT == "shared_rows":
        after = [["."] * len(field[0])] * len(field)
    else:
        after = [row[:] for row in field]
    for i, row in enumerate(field):
        for j, cell in enumerate(row):
            count = neighbours(field, i, j)
            if TASK == "life":
                after[i][j] = "X" if count == 3 or (count, cell) == (2, "X") else "."
            else:
                after[i][j] = str(count) if cell == "." else "*"
    return after


def main() -> None:
    header = [int(word) for word in input("n m k: " if FAULT == "prompts" else "").split()]
    field = [list(input()) for _ in range(header[0])]
    for _ in range(1 if FAULT == "range_from_1" else 0, header[2] if TASK == "life" else 1):
        field = step(field)
    for row in zip(*field, strict=True) if FAULT == "transposed" else field:
        line = (" " if FAULT == "spaces" else "").join(row)
        if FAULT == "cyrillic":
            line = line.replace("X", "\u0425")
        sys.stdout.buffer.write(f"{line}\n".encode())


main()
