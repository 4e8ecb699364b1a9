// Logistics: one round of the min-plus product of a table of distances with itself.
kernel void shortest_paths(global int *next, global const int *distance, int n)
{
    int to = get_global_id(0), from = get_global_id(1);
    int best = distance[from * n + to];
    for (int via = 0; via < n; via++) {
        int length = distance[from * n + via] + distance[via * n + to];
        if (length < best)
            best = length;
    }
    next[from * n + to] = best;
}
