#include<bits/stdc++.h>
using namespace std;
struct node{int id,step;};
int n,a,b,k[205];
bool vis[205];
int main(){
    cin>>n>>a>>b;
    for(int i=1;i<=n;i++) cin>>k[i];
    queue<node> q;
    q.push({a,0});
    vis[a]=true;
    while(!q.empty()){
        node x=q.front();
        q.pop();
        if(x.id==b){
            cout<<x.step<<endl;
            return 0;
        }
        int up=x.id+k[x.id],down=x.id-k[x.id];
        if(up<=n&&!vis[up]){
            vis[up]=true;
            q.push({up,x.step+1});
        }
        if(down>=1&&!vis[down]){
            vis[down]=true;
            q.push({down,x.step+1});
        }
    }
    cout<<-1<<endl;
    return 0;
}
