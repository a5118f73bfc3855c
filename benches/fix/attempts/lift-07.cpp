#include<iostream>
using namespace std;
int k[205];
int main(){
    int n,a,b,cnt=0;
    cin>>n>>a>>b;
    for(int i=1;i<=n;i++) cin>>k[i];
    while(a!=b){
        if(a<b&&a+k[a]<=n) a+=k[a];
        else if(a-k[a]>=1) a-=k[a];
        else break;
        cnt++;
        if(cnt>n) break;
    }
    if(a==b) cout<<cnt;
    else cout<<-1;
    return 0;
}
