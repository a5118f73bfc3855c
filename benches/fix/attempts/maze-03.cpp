#include<cstdio>
#include<cstring>
#include<queue>
using namespace std;
struct node{int x,y,d,sum,t;};
int n,s,e,g[11][11],vis[11][11][4];
int fx[4]={-1,0,1,0},fy[4]={0,1,0,-1};
int main(){
    while(scanf("%d%d%d",&n,&s,&e)==3){
        for(int i=0;i<n;i++)for(int j=0;j<n;j++)scanf("%d",&g[i][j]);
        memset(vis,0,sizeof vis);
        queue<node> q;
        q.push({0,0,1,s+g[0][0],1});
        int ans=-1;
        while(!q.empty()){
            node p=q.front();q.pop();
            if(p.x==n-1&&p.y==n-1&&p.sum%e==0){ans=p.t+1;break;}
            for(int i=0;i<4;i++){
                int x=p.x+fx[i],y=p.y+fy[i];
                if(x<0||y<0||x>=n||y>=n||(i+2)%4==p.d)continue;
                if(p.sum%g[x][y]||vis[x][y][i])continue;
                vis[x][y][i]=1;
                q.push({x,y,i,p.sum+g[x][y],p.t+1});
            }
        }
        if(ans==-1)printf("Impossible\n");
        else printf("%d\n",ans);
    }
    return 0;
}
