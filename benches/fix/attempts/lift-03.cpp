#include<iostream>
#include<cstring>
#include<algorithm>
using namespace std;
int f[201][201];
int main(){
    int n,a,b;
    cin>>n>>a>>b;
    memset(f,0x3f,sizeof(f));
    for(int i=1;i<=n;i++){
        int x;
        cin>>x;
        if(i+x<=n) f[i][i+x]=1;
        if(i-x>=1) f[i][i-x]=1;
        f[i][i]=0;
    }
    for(int i=1;i<=n;i++)
        for(int j=1;j<=n;j++)
            for(int k=1;k<=n;k++)
                f[i][j]=min(f[i][j],f[i][k]+f[k][j]);
    if(f[a][b]==0x3f3f3f3f) cout<<-1;
    else cout<<f[a][b];
    return 0;
}
