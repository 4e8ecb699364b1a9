// Advertising: the mean of each bag's rows of a table of half-precision embeddings, with a group for each bag.
kernel void embeddings(global float *means, global const half *table, global const int *rows, global const int *starts)
{
    int feature = get_local_id(0), bag = get_group_id(0), width = get_local_size(0);
    float sum = 0.0f;
    for (int k = starts[bag]; k < starts[bag + 1]; k++)
        sum += vload_half(rows[k] * width + feature, table);
    means[bag * width + feature] = sum / (starts[bag + 1] - starts[bag]);
}
