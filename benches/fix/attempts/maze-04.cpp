#include<iostream>
using namespace std;
int n,s,t,ans;
int m[12][12];
bool v[12][12];
int dx[4]={0,1,0,-1},dy[4]={1,0,-1,0};
void dfs(int x,int y,int pre,int step){
    if(step>=ans) return;
    if(x==n&&y==n&&(pre+m[x][y])%t==0){
        ans=step;
        return;
    }
    for(int i=0;i<4;i++){
        int a=x+dx[i],b=y+dy[i];
        if(a>0&&a<=n&&b>0&&b<=n&&!v[a][b]&&(pre+m[x][y])%m[a][b]==0){
            v[a][b]=1;
            dfs(a,b,m[x][y],step+1);
            v[a][b]=0;
        }
    }
}
int main(){
    while(cin>>n>>s>>t){
        for(int i=1;i<=n;i++)
            for(int j=1;j<=n;j++)
                cin>>m[i][j];
        ans=1000000;
        v[1][1]=1;
        dfs(1,1,s,2);
        if(ans==1000000) cout<<"Impossible\n";
        else cout<<ans<<"\n";
    }
    return 0;
}
