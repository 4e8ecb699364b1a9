// Inference: a matrix of 4-bit weights times a vector, with a group for each row and a scale for each 64 weights.
kernel void quantised_product(global float *out, global const uint *weights, global const float *scales,
                              global const float *x, int words)
{
    local float partial[64];
    int row = get_group_id(0), id = get_local_id(0);
    float sum = 0.0f;
    for (int w = id; w < words; w += 64) {
        uint packed = weights[row * words + w];
        float own = 0.0f;
        for (int k = 0; k < 8; k++)
            own += ((int)(packed >> 4 * k & 15) - 8) * x[8 * w + k];
        sum += own * scales[(row * words + w) / 8];
    }
    partial[id] = sum;
    for (int reach = 32; reach > 0; reach /= 2) {
        barrier(CLK_LOCAL_MEM_FENCE);
        if (id < reach)
            partial[id] += partial[id + reach];
    }
    if (id == 0)
        out[row] = partial[0];
}
