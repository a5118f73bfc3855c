#include<iostream>
#include<cstring>
#include<queue>
using namespace std;
int a[15][15],n,S,T;
bool flag[15][15][15][15];
int dir[4][2]={{1,0},{0,1},{-1,0},{0,-1}};
struct state{int x,y,lx,ly,cnt;};
int bfs()
{
    queue<state> Q;
    state st={1,1,1,0,1};
    Q.push(st);
    while(!Q.empty())
    {
        state c=Q.front();
        Q.pop();
        int sum=a[c.x][c.y]+a[c.lx][c.ly];
        if(c.x==n&&c.y==n&&sum%T==0) return c.cnt+1;
        for(int i=0;i<4;i++)
        {
            int xx=c.x+dir[i][0],yy=c.y+dir[i][1];
            if(xx>=1&&xx<=n&&yy>=1&&yy<=n&&(xx!=c.lx&&yy!=c.ly))
            {
                if(sum%a[xx][yy]==0&&!flag[xx][yy][c.x][c.y])
                {
                    flag[xx][yy][c.x][c.y]=true;
                    state e={xx,yy,c.x,c.y,c.cnt+1};
                    Q.push(e);
                }
            }
        }
    }
    return 0;
}
int main()
{
    while(cin>>n>>S>>T)
    {
        memset(flag,false,sizeof(flag));
        for(int i=1;i<=n;i++)
            for(int j=1;j<=n;j++)
                cin>>a[i][j];
        a[1][0]=S;
        int r=bfs();
        if(r) cout<<r<<endl;
        else cout<<"Impossible"<<endl;
    }
}
