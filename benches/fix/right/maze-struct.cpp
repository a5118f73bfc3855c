#include<bits/stdc++.h>
using namespace std;
struct node{int x,y,d,last,step;};
int n,S,T,mp[12][12];
bool vis[12][12][4];
int dx[]={0,1,0,-1},dy[]={1,0,-1,0};
inline bool in(int x,int y){return x>=1&&x<=n&&y>=1&&y<=n;}
int bfs()
{
	memset(vis,0,sizeof(vis));
	queue<node> q;
	q.push((node){1,1,0,S,1});
	while(!q.empty())
	{
		node t=q.front();q.pop();
		int sum=t.last+mp[t.x][t.y];
		if(t.x==n&&t.y==n&&sum%T==0) return t.step+1;
		for(int i=0;i<4;i++)
		{
			if(i==(t.d+2)%4) continue;
			int nx=t.x+dx[i],ny=t.y+dy[i];
			if(!in(nx,ny)||vis[nx][ny][i]) continue;
			if(sum%mp[nx][ny]!=0) continue;
			vis[nx][ny][i]=1;
			q.push((node){nx,ny,i,mp[t.x][t.y],t.step+1});
		}
	}
	return -1;
}
int main()
{
	while(cin>>n>>S>>T)
	{
		for(int i=1;i<=n;i++)
			for(int j=1;j<=n;j++) cin>>mp[i][j];
		int ans=bfs();
		if(ans==-1) puts("Impossible");
		else cout<<ans<<endl;
	}
	return 0;
}
