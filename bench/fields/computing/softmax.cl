// Machine learning: a group for each row, with strided loops and two reductions.
kernel void softmax(global float *out, global const float *logits, int columns)
{
    local float partial[128];
    int me = get_local_id(0), threads = get_local_size(0);
    global const float *row = logits + get_group_id(0) * columns;
    global float *result = out + get_group_id(0) * columns;

    float largest = -INFINITY;
    for (int i = me; i < columns; i += threads)
        largest = fmax(largest, row[i]);
    partial[me] = largest;
    for (int reach = threads / 2; reach > 0; reach >>= 1) {
        barrier(CLK_LOCAL_MEM_FENCE);
        if (me < reach)
            partial[me] = fmax(partial[me], partial[me + reach]);
    }
    barrier(CLK_LOCAL_MEM_FENCE);
    largest = partial[0];
    barrier(CLK_LOCAL_MEM_FENCE);

    float sum = 0.0f;
    for (int i = me; i < columns; i += threads) {
        float weight = exp(row[i] - largest);
        result[i] = weight;
        sum += weight;
    }
    partial[me] = sum;
    for (int reach = threads / 2; reach > 0; reach >>= 1) {
        barrier(CLK_LOCAL_MEM_FENCE);
        if (me < reach)
            partial[me] += partial[me + reach];
    }
    barrier(CLK_LOCAL_MEM_FENCE);
    for (int i = me; i < columns; i += threads)
        result[i] /= partial[0];
}
