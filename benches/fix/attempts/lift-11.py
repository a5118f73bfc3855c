from collections import deque

n, a, b = map(int, input().split())
k = list(map(int, input().split()))
visited = [False] * (n + 1)
queue = deque()
queue.append((a, 0))
visited[a] = True
ans = -1
while queue:
    floor, step = queue.popleft()
    if floor == b:
        ans = step
        break
    up = floor + k[floor - 1]
    down = floor - k[floor]
    if up <= n and not visited[up]:
        visited[up] = True
        queue.append((up, step + 1))
    if down >= 1 and not visited[down]:
        visited[down] = True
        queue.append((down, step + 1))
print(ans)
