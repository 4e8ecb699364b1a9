// Language models: each group normalises one row, with two tree reductions.
float group_sum(float value, local float *partial)
{
    int me = get_local_id(0);
    partial[me] = value;
    for (int step = get_local_size(0) / 2; step > 0; step >>= 1) {
        barrier(CLK_LOCAL_MEM_FENCE);
        if (me < step)
            partial[me] += partial[me + step];
    }
    barrier(CLK_LOCAL_MEM_FENCE);
    float sum = partial[0];
    barrier(CLK_LOCAL_MEM_FENCE);
    return sum;
}

kernel void layer_norm(global float *out, global const float *in, global const float *gain, int width)
{
    local float partial[128];
    size_t row = get_group_id(0) * width;
    float sum = 0.0f, squares = 0.0f;
    for (int i = get_local_id(0); i < width; i += get_local_size(0))
        sum += in[row + i];
    float mean = group_sum(sum, partial) / width;
    for (int i = get_local_id(0); i < width; i += get_local_size(0))
        squares += (in[row + i] - mean) * (in[row + i] - mean);
    float scale = rsqrt(group_sum(squares, partial) / width + 1e-5f);
    for (int i = get_local_id(0); i < width; i += get_local_size(0))
        out[row + i] = (in[row + i] - mean) * scale * gain[i];
}
