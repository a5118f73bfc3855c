import sys

numbers = iter(map(int, sys.stdin.read().split()))
for n in numbers:
    s, t = next(numbers), next(numbers)
    g = [[next(numbers) for _ in range(n)] for _ in range(n)]
    queue = [(0, 0, 0, -1, s, 1)]
    seen = set()
    answer = "Impossible"
    for x, y, px, py, before, steps in queue:
        total = before + g[x][y]
        if x == n - 1 and y == n - 1 and total % t == 0:
            answer = steps + 1
            break
        for dx, dy in ((0, 1), (1, 0), (0, -1), (-1, 0)):
            nx, ny = x + dx, y + dy
            if nx < 0 or ny < 0 or nx >= n or ny >= n:
                continue
            if (nx, ny) != (px, py) and total % g[nx][ny] == 0 and (x, y, nx, ny) not in seen:
                seen.add((x, y, nx, ny))
                queue.append((nx, ny, x, y, g[x][y], steps + 1))
    print(answer)
