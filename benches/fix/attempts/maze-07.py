import sys

nums = list(map(int, sys.stdin.read().split()))
dirs = [(0, 1), (1, 0), (0, -1), (-1, 0)]
p = 0
while p < len(nums):
    n, s, t = nums[p:p + 3]
    a = [nums[p + 3 + i * n:p + 3 + i * n + n] for i in range(n)]
    p += 3 + n * n
    vis = [[[False] * 4 for j in range(n)]] * n
    q = [(0, 0, 0, s, 1)]
    ans = -1
    for x, y, d, last, step in q:
        if x == n - 1 and y == n - 1 and (last + a[x][y]) % t == 0:
            ans = step + 1
            break
        for i in range(4):
            nx = x + dirs[i][0]
            ny = y + dirs[i][1]
            if abs(i - d) == 2 or nx < 0 or ny < 0 or nx >= n or ny >= n:
                continue
            if (last + a[x][y]) % a[nx][ny] == 0 and not vis[nx][ny][i]:
                vis[nx][ny][i] = True
                q.append((nx, ny, i, a[x][y], step + 1))
    print(ans if ans != -1 else "Impossible")
