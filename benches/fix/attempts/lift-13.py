n, a, b = map(int, input().split())
k = [0] + list(map(int, input().split()))
level = [a]
been = [a]
count = 0
while level and b not in level:
    new = []
    for f in level:
        for g in (f + k[f], f - k[f]):
            if g in range(1, n) and g not in been:
                been.append(g)
                new.append(g)
    level = new
    count += 1
if level:
    print(count)
else:
    print(-1)
