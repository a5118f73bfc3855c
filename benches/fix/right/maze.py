import sys
from collections import deque


def solve(n, s, t, g):
    q = deque([(0, 0, 0, s, 1)])
    seen = set()
    while q:
        x, y, d, last, moves = q.popleft()
        total = last + g[x][y]
        if x == n - 1 and y == n - 1 and total % t == 0:
            return moves + 1
        for i, (dx, dy) in enumerate([(0, 1), (1, 0), (0, -1), (-1, 0)]):
            u, v = x + dx, y + dy
            if i != (d + 2) % 4 and 0 <= u < n and 0 <= v < n:
                if total % g[u][v] == 0 and (u, v, i) not in seen:
                    seen.add((u, v, i))
                    q.append((u, v, i, g[x][y], moves + 1))
    return "impossible"


numbers = map(int, sys.stdin.read().split())
for size in numbers:
    start, target = next(numbers), next(numbers)
    grid = [[next(numbers) for c in range(size)] for r in range(size)]
    print(solve(size, start, target, grid))
