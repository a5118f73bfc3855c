#include<cstdio>
#include<cstring>
template<typename T> inline void read(T &x){
    x=0;char c=getchar();
    while(c<'0'||c>'9') c=getchar();
    while(c>='0'&&c<='9') x=x*10+c-'0',c=getchar();
}
template<typename T> inline void chkmin(T &x,T y){if(y<x) x=y;}
int n,A,B,f[205][205];
int main(){
    read(n);read(A);read(B);
    memset(f,0x3f,sizeof f);
    for(int i=1,x;i<=n;i++){
        read(x);
        if(i+x<=n) f[i][i+x]=1;
        if(i-x>=1) f[i][i-x]=1;
        f[i][i]=0;
    }
    for(int m=1;m<=n;m++)
        for(int i=1;i<=n;i++)
            for(int j=1;j<=n;j++)
                chkmin(f[i][j],f[i][m]+f[m][j]);
    printf("%d\n",f[A][B]>n?-1:f[A][B]);
    return 0;
}
