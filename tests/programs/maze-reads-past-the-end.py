import sys
from collections import deque
while True:
    n,S,T = map(int,input().split())
    g=[list(map(int,input().split())) for _ in range(n)]
    q=deque([(0,0,0,-1,S,1)]);seen=set();ans="Impossible"
    while q:
        x,y,px,py,p,d=q.popleft();s=p+g[x][y]
        if x==y==n-1 and s%T==0: ans=d+1;break
        for a,b in((x+1,y),(x-1,y),(x,y+1),(x,y-1)):
            if 0<=a<n and 0<=b<n and (a,b)!=(px,py) and s%g[a][b]==0 and (a,b,x,y) not in seen:
                seen.add((a,b,x,y));q.append((a,b,x,y,g[x][y],d+1))
    print(ans)
    input()
