import sys
from collections import deque

data = sys.stdin.read().split()
pos = 0
while pos < len(data):
    n, s, t = int(data[pos]), int(data[pos + 1]), int(data[pos + 2])
    pos += 3
    grid = []
    for i in range(n):
        grid.append([int(x) for x in data[pos:pos + n]])
        pos += n
    q = deque([(0, 0, 0, -1, s, 1)])
    seen = set()
    result = "Impossible"
    while q:
        r, c, pr, pc, prev, steps = q.popleft()
        total = prev + grid[r][c]
        if r == n - 1 and c == n - 1 and total % t == 0:
            result = steps
            break
        for nr, nc in ((r + 1, c), (r - 1, c), (r, c + 1), (r, c - 1)):
            if nr < n and 0 <= nc < n and (nr, nc) != (pr, pc):
                if total % grid[nr][nc] == 0 and (nr, nc, r, c) not in seen:
                    seen.add((nr, nc, r, c))
                    q.append((nr, nc, r, c, grid[r][c], steps + 1))
    print(result)
