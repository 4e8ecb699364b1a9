// Retail: a matrix of 4-bit weights times a vector, with a group for each row.
kernel void recommender(global float *scores, global const uchar *weights, global const float *taste, int half_width)
{
    local float partial[64];
    int row = get_group_id(0), me = get_local_id(0);
    float sum = 0.0f;
    for (int k = me; k < half_width; k += 64) {
        uchar pair = weights[row * half_width + k];
        sum += ((pair & 15) - 8) * taste[2 * k] + ((pair >> 4) - 8) * taste[2 * k + 1];
    }
    partial[me] = sum;
    barrier(CLK_LOCAL_MEM_FENCE);
    if (me == 0) {
        for (int k = 1; k < 64; k++)
            sum += partial[k];
        scores[row] = sum;
    }
}
