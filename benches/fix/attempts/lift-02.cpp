#include<iostream>
#include<queue>
#include<cstring>
using namespace std;
int n,a,b;
int k[205],step[205];
queue<int> q;
int bfs()
{
    memset(step,-1,sizeof(step));
    step[a]=0;
    q.push(a);
    while(!q.empty())
    {
        int t=q.front();
        q.pop();
        if(t==b) return step[t];
        if(t+k[t]<=n&&step[t+k[t]]==-1)
        {
            step[t+k[t]]=step[t]+1;
            q.push(t+k[t]);
        }
        if(t-k[t]>0&&step[t-k[t]]==-1)
        {
            step[t-k[t]]=step[t]+1;
            q.push(t-k[t]);
        }
    }
    return -1;
}
int main()
{
    while(cin>>n&&n!=0)
    {
        cin>>a>>b;
        for(int i=1;i<=n;i++) cin>>k[i];
        cout<<bfs()<<endl;
    }
    return 0;
}
