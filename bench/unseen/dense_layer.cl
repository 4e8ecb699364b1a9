// Neural networks: a product of matrices with a bias and ReLU. Each work-item keeps 4 by 4 sums.
#define DEPTH 16

kernel void dense_layer(global float4 *out, global const float *in, global const float4 *weights,
                        global const float4 *bias, int n)
{
    local float rows[64][DEPTH + 1];
    local float4 columns[DEPTH][16];
    int x = get_local_id(0), y = get_local_id(1), top = 64 * get_group_id(1), column = get_global_id(0);
    float4 sums[4] = {bias[column], bias[column], bias[column], bias[column]};
    for (int base = 0; base < n; base += DEPTH) {
        for (int r = 0; r < 4; r++)
            rows[y + 16 * r][x] = in[(top + y + 16 * r) * n + base + x];
        columns[y][x] = weights[(base + y) * (n / 4) + column];
        barrier(CLK_LOCAL_MEM_FENCE);
        for (int k = 0; k < DEPTH; k++)
            for (int r = 0; r < 4; r++)
                sums[r] += rows[4 * y + r][k] * columns[k][x];
        barrier(CLK_LOCAL_MEM_FENCE);
    }
    for (int r = 0; r < 4; r++)
        out[(top + 4 * y + r) * (n / 4) + column] = fmax(sums[r], 0.0f);
}
