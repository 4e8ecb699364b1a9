// Operations research: one item's step of the knapsack problem's table. The first has no row before it.
kernel void knapsack(global int *next, global const int *best, int weight, int worth, int is_first)
{
    int room = get_global_id(0);
    int without = is_first ? 0 : best[room];
    if (room < weight)
        next[room] = without;
    else
        next[room] = max(without, worth + (is_first ? 0 : best[room - weight]));
}
