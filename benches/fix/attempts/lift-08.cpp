#include<stdio.h>
#include<string.h>
#include<queue>
using namespace std;
struct P{int x,t;};
int n,a,b,k[222],book[222];
int bfs(){
    queue<P> q;
    P p;
    p.x=a;p.t=0;
    q.push(p);
    book[a]=1;
    while(!q.empty()){
        P now=q.front(),nx=now;
        q.pop();
        if(now.x==b) return now.t;
        nx.x=now.x+k[now.x];
        nx.t++;
        if(nx.x<=n&&!book[nx.x]){book[nx.x]=1;q.push(nx);}
        nx.x=now.x-k[now.x];
        nx.t++;
        if(nx.x>0&&!book[nx.x]){book[nx.x]=1;q.push(nx);}
    }
    return -1;
}
int main(){
    while(~scanf("%d",&n)&&n){
        scanf("%d%d",&a,&b);
        memset(book,0,sizeof(book));
        for(int i=1;i<=n;i++) scanf("%d",&k[i]);
        printf("%d\n",bfs());
    }
    return 0;
}
