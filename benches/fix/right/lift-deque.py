import sys
from collections import deque


def presses(n, start, goal, k):
    seen = [False] * (n + 1)
    seen[start] = True
    todo = deque([(start, 0)])
    while todo:
        floor, count = todo.popleft()
        if floor == goal:
            return count
        for nxt in (floor + k[floor - 1], floor - k[floor - 1]):
            if 1 <= nxt <= n and not seen[nxt]:
                seen[nxt] = True
                todo.append((nxt, count + 1))
    return -1


data = list(map(int, sys.stdin.read().split()))
print(f"{presses(data[0], data[1], data[2], data[3:])}")
