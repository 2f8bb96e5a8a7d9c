"""A solution of task 1 with a common slip, for 'moore judge stress' to find."""
n, m, k = map(int, input().split())
field = [list(input()) for _ in range(n)]
for _ in range(k):
    after = field[:]
    for i in range(n):
        for j in range(m):
            block = sum(row[max(j - 1, 0):j + 2].count("X") for row in field[max(i - 1, 0):i + 2])
            after[i][j] = "X" if block == 3 or (block == 4 and field[i][j] == "X") else "."
    field = after
for row in field:
    print("".join(row))
