#include<cstdio>
#include<vector>
#include<queue>
using namespace std;
const int INF=0x3f3f3f3f;
struct Item{
    int v,d;
    Item(int v,int d):v(v),d(d){}
};
bool operator<(const Item&p,const Item&q){return p.d>q.d;}
vector<vector<int> > adj(205);
vector<int> dist(205,INF);
priority_queue<Item> heap;
int main(){
    int n,a,b;
    scanf("%d%d%d",&n,&a,&b);
    for(int i=1;i<=n;i++){
        int k;
        scanf("%d",&k);
        if(i+k<=n) adj[i].push_back(i+k);
        if(i-k>0) adj[i].push_back(i-k);
    }
    dist[a]=0;
    heap.push(Item(a,0));
    while(!heap.empty()){
        Item cur=heap.top();heap.pop();
        for(size_t j=0;j<adj[cur.v].size();j++){
            int w=adj[cur.v][j];
            if(dist[w]>cur.d+1){
                dist[w]=cur.d+1;
                heap.push(Item(w,dist[w]));
            }
        }
    }
    printf("%d\n",dist[b]==INF?-1:dist[b]);
    return 0;
}
