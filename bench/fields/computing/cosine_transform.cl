// Video: the 8 by 8 discrete cosine transform of each block, in two passes through local memory.
kernel void cosine_transform(global float *out, global const float *in, constant float *basis, int width)
{
    local float block[8][8], rows[8][8];
    int x = get_local_id(0), y = get_local_id(1);
    int at = get_global_id(1) * width + get_global_id(0);
    block[y][x] = in[at];
    barrier(CLK_LOCAL_MEM_FENCE);
    float sum = 0.0f;
    for (int k = 0; k < 8; k++)
        sum += block[y][k] * basis[x * 8 + k];
    rows[y][x] = sum;
    barrier(CLK_LOCAL_MEM_FENCE);
    sum = 0.0f;
    for (int k = 0; k < 8; k++)
        sum += basis[y * 8 + k] * rows[k][x];
    out[at] = sum;
}
