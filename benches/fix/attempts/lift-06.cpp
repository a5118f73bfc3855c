#include<iostream>
#include<vector>
#include<queue>
using namespace std;
int main(){
    int n,a,b;
    cin>>n>>a>>b;
    vector<int> k(n+1),d(n+1,-1);
    for(int i=1;i<=n;i++){
        cin>>k[i];
    }
    queue<int> q;
    q.push(a);
    d[a]=0;
    int dir[2]={1,-1};
    while(!q.empty()){
        int cur=q.front();
        q.pop();
        for(int i=0;i<2;i++){
            int nxt=cur+dir[i]*k[cur];
            if(nxt>=1||nxt<=n){
                if(d[nxt]==-1){
                    d[nxt]=d[cur]+1;
                    q.push(nxt);
                }
            }
        }
    }
    cout<<d[b]<<endl;
    return 0;
}
