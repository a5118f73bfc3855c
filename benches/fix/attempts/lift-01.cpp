#include<bits/stdc++.h>
using namespace std;
struct node{
	int floor,step;
};
int n,a,b,k[210];
bool vis[410];
queue<node> q;
int main(){
	cin>>n>>a>>b;
	for(int i=1;i<=n;i++) cin>>k[i];
	q.push((node){a,0});
	vis[a]=true;
	while(!q.empty()){
		node now=q.front();
		q.pop();
		if(now.floor==b){
			cout<<now.step<<endl;
			return 0;
		}
		int up=now.floor+k[now.floor];
		if(up<=n&&!vis[up]){
			vis[up]=true;
			q.push((node){up,now.step+1});
		}
		int down=now.floor-k[now.floor];
		if(down>=1&&!vis[up]){
			vis[down]=true;
			q.push((node){down,now.step+1});
		}
	}
	cout<<-1<<endl;
	return 0;
}
