#include<bits/stdc++.h>
using namespace std;
int n,s,t;
int mp[12][12];
int vis[12][12][4];
int dx[]={0,0,1,-1};
int dy[]={1,-1,0,0};
struct Node{
	int x,y,px,py,last,step;
};
void bfs(){
	queue<Node> q;
	q.push({1,1,1,0,s,1});
	while(!q.empty()){
		Node u=q.front();q.pop();
		int sum=u.last+mp[u.x][u.y];
		if(u.x==n&&u.y==n&&sum%t==0){
			cout<<u.step+1<<endl;
			return;
		}
		for(int i=0;i<4;i++){
			int nx=u.x+dx[i];
			int ny=u.y+dy[i];
			if(nx<1||nx>n||ny<1||ny>n) continue;
			if(nx==u.px&&ny==u.py) continue;
			if(sum%mp[nx][ny]==0&&!vis[nx][ny][i]){
				vis[nx][ny][i]=1;
				q.push({nx,ny,u.x,u.y,mp[u.x][u.y],u.step+1});
			}
		}
	}
	cout<<"Impossible"<<endl;
}
int main(){
	while(cin>>n>>s>>t){
		for(int i=1;i<=n;i++){
			for(int j=1;j<=n;j++){
				cin>>mp[i][j];
				for(int d=0;d<3;d++) vis[i][j][d]=0;
			}
		}
		bfs();
	}
	return 0;
}
