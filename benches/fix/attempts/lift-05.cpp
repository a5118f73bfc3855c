#include<bits/stdc++.h>
using namespace std;
int n,A,B,k[205],ans[205];
int main()
{
	cin>>n>>A>>B;
	for(int i=1;i<=n;i++)
		cin>>k[i];
	queue<int> q;
	q.push(A);
	while(!q.empty())
	{
		int x=q.front();q.pop();
		int y=x+k[x];
		if(y<=n&&ans[y]==0) ans[y]=ans[x]+1,q.push(y);
		y=x-k[x];
		if(y>=1&&ans[y]==0) ans[y]=ans[x]+1,q.push(y);
	}
	if(ans[B]==0) cout<<-1;
	else cout<<ans[B];
	return 0;
}
