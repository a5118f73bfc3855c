use std::collections::VecDeque;
use std::io::Read;

fn main() {
    let mut s = String::new();
    std::io::stdin().read_to_string(&mut s).unwrap();
    let v: Vec<usize> = s.split_whitespace().map(|x| x.parse().unwrap()).collect();
    let (n, a, b) = (v[0], v[1], v[2]);
    let k = &v[2..];
    let mut d = vec![-1; n + 1];
    let mut q = VecDeque::new();
    d[a] = 0;
    q.push_back(a);
    while let Some(x) = q.pop_front() {
        if x + k[x] <= n && d[x + k[x]] < 0 {
            d[x + k[x]] = d[x] + 1;
            q.push_back(x + k[x]);
        }
        if x >= k[x] && d[x - k[x]] < 0 {
            d[x - k[x]] = d[x] + 1;
            q.push_back(x - k[x]);
        }
    }
    println!("{}", d[b]);
}
